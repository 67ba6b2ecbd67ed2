@tool
extends RefCounted
## Tells the clock when to read its cycle again, and is idle in between.

## [param eases] is false when time did not pass, but jumped.
signal due(eases: bool)

var _finder: DayNightCycleFinder


func _init(finder: DayNightCycleFinder) -> void:
	_finder = finder
	finder.cycle_changed.connect(_on_cycle_changed)
	finder.listen(&"time_jumped", _on_time_jumped)
	finder.listen(&"minute_changed", _on_minute_changed)
	finder.listen(&"settings_changed", _on_settings_changed)
	finder.listen(&"weather_changed", _on_weather_changed)


func _on_cycle_changed(_cycle: DayNightCycle) -> void:
	due.emit(false)


func _on_time_jumped(_from_seconds: float, _to_seconds: float) -> void:
	due.emit(false)


func _on_settings_changed() -> void:
	due.emit(true)


func _on_weather_changed(_kind: int) -> void:
	_catch_up_later()


func _on_minute_changed(_hour: int, _minute: int) -> void:
	_catch_up_later()


## Disconnects until the end of the frame, so that a long advance causes only one update.
func _catch_up_later() -> void:
	_finder.stop_listening(&"minute_changed")
	_finder.stop_listening(&"weather_changed")
	_catch_up.call_deferred()


func _catch_up() -> void:
	_finder.listen(&"minute_changed", _on_minute_changed)
	_finder.listen(&"weather_changed", _on_weather_changed)
	due.emit(true)
