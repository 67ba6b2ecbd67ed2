@tool
@icon("../icons/day_night_sky_2d.svg")
class_name DayNightSky2D
extends CanvasLayer
## Draws the cycle's sky, with its sun, moon, stars and clouds, behind a side view.
##
## It fills the screen, on a [member CanvasLayer.layer] behind any [ParallaxBackground]. The view
## faces the equator, so at a northern latitude the sun rises on the left and sets on the right.

const _DayNightGuard := preload("setter_guard.gd")
const _SHADER: Shader = preload("../shaders/sky_2d.gdshader")
const _BACKMOST_LAYER: int = -128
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
## How far the sky moves for each pixel that the camera moves. X moves the clouds, and near clouds
## move most. Y moves the horizon, which is at [member horizon] while the screen's top is at Y = 0.
@export var parallax := Vector2(0.1, 0.0):
	set(value):
		if _guard.accepts("parallax", value, value.is_finite(), "finite"):
			parallax = value
## Above 1, the sky is drawn in squares that are this many pixels wide, to match pixel art.
@export_range(1, 16, 1, "or_greater", "suffix:px") var pixel_size: int = 1:
	set(value):
		if _guard.accepts("pixel_size", value, value >= 1, "1 or more"):
			pixel_size = value
## How many degrees of the horizon fit in the screen's width. At 180 or more, both east and west are
## on the screen.
@export_range(30.0, 300.0, 1.0, "degrees") var field_of_view_degrees: float = 220.0:
	set(value):
		var is_valid := value >= 30.0 and value <= 300.0
		if _guard.accepts("field_of_view_degrees", value, is_valid, "from 30 to 300"):
			field_of_view_degrees = value
## Multiplies the style's [code]sun_size[/code] and [code]moon_size[/code]. Without this, the sun
## and the moon would look small in such a wide view.
@export_range(0.1, 20.0, 0.1, "suffix:×") var disc_scale: float = 6.0:
	set(value):
		if _guard.accepts("disc_scale", value, value >= 0.1 and value <= 20.0, "from 0.1 to 20"):
			disc_scale = value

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
var _picture := ColorRect.new()
var _material := ShaderMaterial.new()
var _uniforms: Dictionary[StringName, Variant] = {}
## The cycle that sets the uniforms of [member _material].
var _feeder: DayNightCycle


func _init() -> void:
	# When a scene loads, Godot sets the saved layer before it attaches this script.
	if layer == _ENGINE_DEFAULT_LAYER:
		layer = _BACKMOST_LAYER
	# The sky already shows the time of day, so tint_backdrops must not tint it again.
	add_to_group(&"day_night_ignore")
	_material.shader = _SHADER
	_picture.material = _material
	_picture.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_picture.hide()
	add_child(_picture, false, INTERNAL_MODE_FRONT)
	_finder.cycle_changed.connect(_follow_cycle)


func _notification(what: int) -> void:
	# Unlike _process, this comes after the camera has moved, and in a paused tree too.
	match what:
		NOTIFICATION_ENTER_TREE:
			RenderingServer.frame_pre_draw.connect(_follow_view)
			if Engine.is_editor_hint():
				# An idle editor draws nothing until something has changed.
				get_tree().process_frame.connect(_follow_view)
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_follow_view)
			if Engine.is_editor_hint():
				get_tree().process_frame.disconnect(_follow_view)


func _get_configuration_warnings() -> PackedStringArray:
	if _feeder and _feeder.scene_mode == DayNightCycle.SCENE_NONE:
		return ["The cycle draws no sky. Set its Scene Mode to 2D."]
	return []


## The height on the screen, in pixels, at which the horizon is drawn now.
func get_horizon_pixels() -> float:
	if not is_inside_tree():
		return 0.0
	return _snap(horizon * _get_screen_size().y + _get_camera_shift().y * parallax.y)


func _follow_cycle(followed: DayNightCycle) -> void:
	if is_instance_valid(_feeder):
		_feeder.call(&"_attach_material", _material, false)
	_feeder = followed
	update_configuration_warnings()
	if followed:
		followed.call(&"_attach_material", _material, true)
	_follow_view()


func _follow_view() -> void:
	var is_fed := is_instance_valid(_feeder) and _feeder.scene_mode != DayNightCycle.SCENE_NONE
	if _picture.visible != is_fed:
		_picture.visible = is_fed
		update_configuration_warnings()
	if not is_fed or not visible:
		return
	var size := _get_screen_size()
	if _picture.size != size:
		_picture.size = size
	var bearing := deg_to_rad(_feeder.north_degrees + (180.0 if _feeder.latitude >= 0.0 else 0.0))
	var is_compatibility := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	_set_uniform(&"size_pixels", size)
	_set_uniform(&"horizon_pixels", get_horizon_pixels())
	_set_uniform(&"cloud_shift_pixels", -_get_camera_shift().x * parallax.x)
	_set_uniform(&"facing", Vector2(sin(bearing), -cos(bearing)))
	_set_uniform(&"pixel_size", float(pixel_size))
	_set_uniform(&"field_of_view_radians", deg_to_rad(field_of_view_degrees))
	_set_uniform(&"disc_scale", disc_scale)
	_set_uniform(&"is_linear", get_viewport().use_hdr_2d and not is_compatibility)


func _get_screen_size() -> Vector2:
	var edited := get_tree().edited_scene_root
	if edited == null or edited.get_viewport() != get_viewport():
		return get_viewport().get_visible_rect().size
	return Vector2(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)


## How far the camera has moved the world on the screen.
func _get_camera_shift() -> Vector2:
	return get_viewport().canvas_transform.origin


func _snap(pixels: float) -> float:
	return snappedf(pixels, pixel_size) if pixel_size > 1 else pixels


## Skips unchanged values, because setting a uniform makes the editor redraw.
func _set_uniform(uniform: StringName, value: Variant) -> void:
	if _uniforms.get(uniform) != value:
		_uniforms[uniform] = value
		_material.set_shader_parameter(uniform, value)
