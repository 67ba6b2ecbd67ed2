@tool
@icon("../icons/day_night_volume_2d.svg")
class_name DayNightVolume2D
extends Node2D
## A rectangle that gives a place its own light and sky, or makes it dark indoors.
##
## Its [member style] lies over the cycle's while the middle of the screen is in it. It works with
## whichever cycle lights its canvas, and needs no physics body. Hide it to turn it off.

const _DayNightGuard := preload("setter_guard.gd")
const _OUTLINE_COLOR := Color("ffca5f")

## The rectangle's size, with the node at its centre. The node's scale multiplies it.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size := Vector2(256.0, 256.0):
	set(value):
		var is_valid := value.is_finite() and value == value.abs()
		if _guard.accepts("size", value, is_valid, "0 or more along each axis, and finite"):
			size = value
			_update()
## What the screen shows while its middle is in the rectangle. Only the properties that have been
## set in it apply.
@export var style: SkyStyle:
	set(value):
		style = value
		_update()
## How far outside the rectangle the [member style] starts to fade in.
@export_range(0.0, 1000.0, 1.0, "or_greater", "suffix:px") var edge_pixels: float = 128.0:
	set(value):
		if _guard.accepts_amount("edge_pixels", value):
			edge_pixels = value
			_update()
## Where volumes overlap, the higher style lies on top. Among equals, the smaller one does.
@export var priority: int = 0:
	set(value):
		priority = value
		_update()
## Replaces the daylight in the rectangle with the style's [code]indoor_color[/code], wherever the
## camera is. Your own lights still shine there.
@export var indoors: bool = false:
	set(value):
		indoors = value
		_update()
## How far outside the rectangle the darkness of [member indoors] fades.
@export_range(0.0, 200.0, 1.0, "or_greater", "suffix:px") var indoor_edge_pixels: float = 8.0:
	set(value):
		if _guard.accepts_amount("indoor_edge_pixels", value):
			indoor_edge_pixels = value
			_update()

## Keeps rain and snow out of the rectangle, and muffles them there. [member indoors] does so too.
@export var shelter: bool = false:
	set(value):
		shelter = value
		_update()

## The climate in the rectangle, if the cycle has a [DayNightWeather]. It fades as the style does.
@export var climate: DayNightClimate:
	set(value):
		if _core.set_climate(value):
			climate = value
			_redraw()

var _guard := _DayNightGuard.new("DayNightVolume2D")
var _core := DayNightVolumeCore.create(self)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_CANVAS:
			set_notify_transform(true)
			set_notify_local_transform(true)
			_update()
			_core.enter_space()
		NOTIFICATION_EXIT_CANVAS:
			_core.exit_space()
		NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			# This one comes at once, whereas the engine defers the one below.
			_core.follow_node()
		NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			_core.follow_node()
			_redraw()
		NOTIFICATION_DRAW when Engine.is_editor_hint():
			_draw_outlines()


func _get_configuration_warnings() -> PackedStringArray:
	return _core.get_warnings()


func _update() -> void:
	_core.set_properties(
		Vector3(size.x, size.y, 0.0),
		style,
		edge_pixels,
		priority,
		indoors,
		indoor_edge_pixels,
		shelter
	)
	_redraw()


func _redraw() -> void:
	if Engine.is_editor_hint() and is_inside_tree():
		queue_redraw()
		update_configuration_warnings()


func _refill_core() -> void:
	_update()
	_core.set_climate(climate)
	_core.enter_space()


func _draw_outlines() -> void:
	draw_rect(Rect2(-size / 2.0, size), _OUTLINE_COLOR, false)
	if style or climate:
		var outer := size + Vector2.ONE * 2.0 * edge_pixels / global_scale.abs().maxf(1e-6)
		draw_rect(Rect2(-outer / 2.0, outer), Color(_OUTLINE_COLOR, 0.35), false)
