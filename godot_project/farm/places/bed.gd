class_name FarmBed
extends FarmSpot
## Passes the time until the next day starts, as a time-lapse with every signal.

const SLEEP_SECONDS: float = 3.0

var _finder := DayNightCycleFinder.new(self)

@onready var _sprite: Sprite2D = $Sprite


func show_sleeper(is_shown: bool) -> void:
	_sprite.frame = int(is_shown)


func describe(_ledger: FarmLedger) -> String:
	return "Sleep until morning" if _finder.get_cycle() else "Morning will never come"


func can_use(_ledger: FarmLedger) -> bool:
	return _finder.get_cycle() != null


func use(_ledger: FarmLedger) -> void:
	var cycle := _finder.get_cycle()
	if not cycle.is_fast_forwarding():
		cycle.fast_forward_to(int(cycle.day_start_hour), 0, SLEEP_SECONDS)
