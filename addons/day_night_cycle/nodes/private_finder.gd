@tool
extends DayNightCycleFinder
## A finder that only its own node listens to. That connects before the first signal, so the frame's
## end need not look for late listeners, which would add up in a level with thousands of such nodes.


func _emit_cycle_changed(cycle: DayNightCycle) -> void:
	cycle_changed.emit(cycle)
