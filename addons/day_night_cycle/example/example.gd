extends Node3D
## Run this scene with F6. A game needs nothing in this folder, so you may delete it.

@export var cycle: DayNightCycle
@export var news: Label


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X
	cycle.sun_set.connect(_tell.bind("The sun sets, and the lamp comes on"))
	cycle.sun_rose.connect(_tell.bind("The sun rises, and the lamp goes out"))
	cycle.alarm_fired.connect(_tell)
	cycle.schedule_daily("The keeper has lunch", 12, 0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		cycle.fast_forward_to((cycle.hour + 3) % 24, 0, 1.5)


func _tell(event: String) -> void:
	news.text = "%s  %s" % [cycle.format("%H:%M"), event]
