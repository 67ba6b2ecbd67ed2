@tool
@icon("../icons/day_night_sky_2d.svg")
class_name DayNightSky2D
extends CanvasLayer
## Draws the cycle's sky, with its sun, moon, stars and clouds, behind a side view.
##
## It fills the screen, on a [member CanvasLayer.layer] behind any [ParallaxBackground]. The view
## faces the equator, so at a northern latitude the sun rises on the left and sets on the right.

const _DayNightGuard := preload("setter_guard.gd")
const _MATERIAL: Material = preload("../materials/sky_2d.tres")
const _ENGINE_DEFAULT_LAYER: int = 1

## The cycle to follow. If empty, the nearest cycle in the tree is used.
@export var cycle: DayNightCycle:
	get:
		return _finder.assigned_cycle
	set(value):
		_finder.assigned_cycle = value
## Where the horizon lies, from 0 at the top of the screen to 1 at its bottom.
@export_range(0.0, 1.0, 0.01, "or_greater", "or_less") var horizon: float = 0.75:
	set(value):
		if _guard.accepts("horizon", value, is_finite(value), "finite"):
			horizon = value
			_update()
## How far the sky moves for each pixel that the camera moves. X moves the clouds, and near clouds
## move most. Y moves the horizon, which is at [member horizon] while the screen's top is at Y = 0.
@export var parallax := Vector2(0.1, 0.0):
	set(value):
		if _guard.accepts("parallax", value, value.is_finite(), "finite"):
			parallax = value
			_update()
## Above 1, the sky is drawn in squares that are this many pixels wide, to match pixel art.
@export_range(1, 16, 1, "or_greater", "suffix:px") var pixel_size: int = 1:
	set(value):
		if _guard.accepts("pixel_size", value, value >= 1, "1 or more"):
			pixel_size = value
			_update()
## How many degrees of the horizon fit in the screen's width. At 180 or more, both east and west are
## on the screen.
@export_range(30.0, 300.0, 1.0, "degrees") var field_of_view_degrees: float = 220.0:
	set(value):
		var is_valid := value >= 30.0 and value <= 300.0
		if _guard.accepts("field_of_view_degrees", value, is_valid, "from 30 to 300"):
			field_of_view_degrees = value
			_update()
## Multiplies the style's [code]sun_size[/code] and [code]moon_size[/code]. Without this, the sun
## and the moon would look small in such a wide view.
@export_range(0.1, 20.0, 0.1, "suffix:×") var disc_scale: float = 6.0:
	set(value):
		if _guard.accepts("disc_scale", value, value >= 0.1 and value <= 20.0, "from 0.1 to 20"):
			disc_scale = value
			_update()

# Godot doesn't save `layer` when it has the engine's default value. Without this flag, such a scene
# would load with _BACKMOST_LAYER.
@export_storage var _is_on_default_layer: bool:
	get:
		return layer == _ENGINE_DEFAULT_LAYER
	set(value):
		if value:
			layer = _ENGINE_DEFAULT_LAYER

var _guard := _DayNightGuard.new("DayNightSky2D")
var _finder := DayNightCycleFinder.new(self)
var _core := DayNightSky2DCore.create(self)


func _init() -> void:
	# When a scene loads, Godot sets the saved layer before it attaches this script.
	if layer == _ENGINE_DEFAULT_LAYER:
		layer = DayNightFacts.SKY_2D_LAYER
	# The sky already shows the time of day, so tint_backdrops must not tint it again.
	add_to_group(DayNightFacts.get_ignore_group())
	_finder.cycle_changed.connect(_core.set_cycle)
	_core.add_picture(_MATERIAL)
	_update()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE or what == NOTIFICATION_EXIT_TREE:
		_core.set_in_tree(what == NOTIFICATION_ENTER_TREE)


func _get_configuration_warnings() -> PackedStringArray:
	return _core.get_warnings()


## The height on the screen, in pixels, at which the horizon is drawn now.
func get_horizon_pixels() -> float:
	return _core.get_horizon_pixels()


func _update() -> void:
	_core.set_properties(horizon, parallax, pixel_size, field_of_view_degrees, disc_scale)


func _refill_core() -> void:
	_core.add_picture(_MATERIAL)
	_update()
	_core.set_in_tree(is_inside_tree())
	_core.set_cycle(_finder.get_cycle())
