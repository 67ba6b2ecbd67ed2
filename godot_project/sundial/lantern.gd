extends OmniLight3D
## A lamp that burns from sunset to sunrise.

@export var cycle: DayNightCycle


func _ready() -> void:
	# Unlike `sun_set`, this also comes when the time is set or loaded.
	cycle.day_phase_changed.connect(_on_day_phase_changed)


func _on_day_phase_changed(phase: int) -> void:
	visible = phase != DayNightCycle.PHASE_DAY
