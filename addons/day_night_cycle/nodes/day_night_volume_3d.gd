@tool
@icon("../icons/day_night_volume_3d.svg")
class_name DayNightVolume3D
extends Node3D
## A box that gives a place its own sky, fog and light, or makes it dark indoors.
##
## Its [member style] lies over the cycle's while a camera is in it. It works with whichever cycle
## lights its world, and needs no physics body. Hide it to turn it off.

const _DayNightGuard := preload("setter_guard.gd")

## The box's size. The node's scale multiplies it.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(10.0, 10.0, 10.0):
	set(value):
		var is_valid := value.is_finite() and value == value.abs()
		if _guard.accepts("size", value, is_valid, "0 or more along each axis, and finite"):
			size = value
			_update()
## What a camera in the box sees. Only the properties that have been set in it apply.
@export var style: SkyStyle:
	set(value):
		style = value
		_update()
## How far outside the box the [member style] starts to fade in.
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:m") var edge_metres: float = 5.0:
	set(value):
		if _guard.accepts_amount("edge_metres", value):
			edge_metres = value
			_update()
## Where volumes overlap, the higher style lies on top. Among equals, the smaller box does.
@export var priority: int = 0:
	set(value):
		priority = value
		_update()
## Replaces the ambient light in the box with the style's [code]indoor_color[/code], wherever the
## camera is. Sunlight still comes in at doors and windows, so the sun must cast shadows.
@export var indoors: bool = false:
	set(value):
		indoors = value
		_update()
## How far outside the box the darkness of [member indoors] fades. Keep it thinner than the walls.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var indoor_edge_metres: float = 0.1:
	set(value):
		if _guard.accepts_amount("indoor_edge_metres", value):
			indoor_edge_metres = value
			_update()

## Keeps rain and snow out of the box, and muffles them there. [member indoors] does so too.
@export var shelter: bool = false:
	set(value):
		shelter = value
		_update()

## The climate in the box, if the cycle has a [DayNightWeather]. It fades as the style does.
@export var climate: DayNightClimate:
	set(value):
		if _core.set_climate(value):
			climate = value
			_redraw()

var _guard := _DayNightGuard.new("DayNightVolume3D")
var _core := DayNightVolumeCore.create(self)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_WORLD:
			set_notify_transform(true)
			set_notify_local_transform(true)
			_update()
			_core.enter_space()
		NOTIFICATION_EXIT_WORLD:
			_core.exit_space()
		NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			# This one comes at once, whereas the engine defers the one below.
			_core.follow_node()
		NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			_core.follow_node()
			_redraw()


func _get_configuration_warnings() -> PackedStringArray:
	return _core.get_warnings()


func _update() -> void:
	_core.set_properties(size, style, edge_metres, priority, indoors, indoor_edge_metres, shelter)
	_redraw()


func _redraw() -> void:
	if Engine.is_editor_hint() and is_inside_tree():
		update_gizmos()
		update_configuration_warnings()


func _refill_core() -> void:
	_update()
	_core.set_climate(climate)
	_core.enter_space()
