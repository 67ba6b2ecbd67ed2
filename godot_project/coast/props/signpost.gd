@tool
class_name CoastSignpost
extends Node3D
## A signpost whose board gives today's sunrise and sunset.

var _finder := DayNightCycleFinder.new(self)

@onready var _notice: Label3D = %Notice


func _ready() -> void:
	_finder.cycle_changed.connect(_write_notice.unbind(1))
	_finder.listen(&"date_changed", _write_notice.unbind(3))
	_finder.listen(&"settings_changed", _write_notice)


func _write_notice() -> void:
	var cycle := _finder.get_cycle()
	if cycle == null:
		return
	var times := cycle.get_sun_times()
	var lines := PackedStringArray()
	for event: String in ["sunrise", "sunset"]:
		if event in times:
			lines.append(event.capitalize() + cycle.format_time(" %H:%M", times[event]))
	if lines.is_empty():
		lines.append("Midnight sun" if times["always_up"] else "Polar night")
	_notice.text = "\n".join(lines)
