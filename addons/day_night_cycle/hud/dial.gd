@tool
extends Control
## The round window in which the sun and the moon go by.

const DayNightReading := preload("clock_reading.gd")
const DayNightHudStyle := preload("clock_style.gd")

const SHADER := preload("dial.gdshader")
const EASE_SECONDS: float = 1.0
const COLORS: Array[StringName] = [
	&"rim_color",
	&"outline_color",
	&"day_sky_color",
	&"night_sky_color",
	&"dawn_color",
	&"dusk_color",
	&"sun_color",
	&"moon_color",
	&"land_color",
	&"autumn_color",
	&"winter_color",
]

## Not limited to 0 to 360, so that a tween can cross midnight.
var turn_degrees: float = 180.0:
	set(value):
		turn_degrees = value
		_paint.set_shader_parameter(&"turn_degrees", fposmod(value, 360.0))

var _paint := ShaderMaterial.new()
var _target_degrees: float = 180.0
var _ease: Tween


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	_paint.shader = SHADER
	material = _paint


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color.WHITE)


func restyle(style: DayNightHudStyle) -> void:
	for item: StringName in COLORS:
		_paint.set_shader_parameter(item, style.get_color(item))
	for layer: String in ["wheel", "frame"]:
		var icon := style.get_icon("dial_" + layer)
		_paint.set_shader_parameter(layer, icon)
		_paint.set_shader_parameter("has_" + layer, icon != null)


func show_reading(reading: DayNightReading, eases: bool) -> void:
	_paint.set_shader_parameter(&"noon_degrees", reading.noon_degrees)
	_paint.set_shader_parameter(&"sunset_cosine", reading.sunset_cosine)
	_paint.set_shader_parameter(&"moon_phase", reading.moon_phase)
	_paint.set_shader_parameter(&"moon_mirrored", reading.is_southern)
	_paint.set_shader_parameter(&"earth_season", reading.earth_season)
	# Measure from the last target, not from the shown angle. Otherwise a dial that is half a turn
	# behind a fast clock would turn backwards.
	var change_degrees := wrapf(reading.dial_degrees - _target_degrees, -180.0, 180.0)
	if eases and is_zero_approx(change_degrees):
		return
	if _ease:
		_ease.kill()
	if not eases or not is_visible_in_tree():
		_target_degrees = reading.dial_degrees
		turn_degrees = _target_degrees
		return
	_target_degrees += change_degrees
	_ease = create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS).set_ignore_time_scale()
	# Ease out only. A tween that starts slowly would hardly move if a new minute restarted it on
	# every frame.
	_ease.set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	_ease.tween_property(self, ^"turn_degrees", _target_degrees, EASE_SECONDS)
