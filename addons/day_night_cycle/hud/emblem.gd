@tool
extends Control
## A small picture: a theme's icon if there is one, or else a shape that a shader draws.

enum EmblemShape {
	BLOSSOM, SUNFLOWER, LEAF, SNOWFLAKE, YEAR_WHEEL, MOON, PAUSE, PLAY, SPEED, WEATHER
}

const SHADER := preload("emblem.gdshader")

var _paint := ShaderMaterial.new()
var _uniforms: Dictionary = {}
var _icon: Texture2D
var _icon_region: Rect2


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	_paint.shader = SHADER


func _draw() -> void:
	if _icon == null:
		draw_rect(Rect2(Vector2.ZERO, size), Color.WHITE)
		return
	var fit := size / _icon_region.size
	var icon_size := _icon_region.size * minf(fit.x, fit.y)
	draw_texture_rect_region(_icon, Rect2((size - icon_size) / 2.0, icon_size), _icon_region)


## [param details] holds any further uniforms of the shader.
func show_shape(shape: EmblemShape, color: Color, details: Dictionary = {}) -> void:
	_set_icon(null, Rect2())
	var uniforms := details.merged({"shape": shape, "main_color": color})
	if uniforms != _uniforms:
		_uniforms = uniforms
		for uniform: String in uniforms:
			_paint.set_shader_parameter(uniform, uniforms[uniform])


## Shows one of [param frame_count] pictures that lie side by side in [param icon].
func show_icon(icon: Texture2D, frame: int = 0, frame_count: int = 1) -> void:
	var frame_size := icon.get_size() / Vector2(frame_count, 1.0)
	_set_icon(icon, Rect2(Vector2(frame * frame_size.x, 0.0), frame_size))


func _set_icon(icon: Texture2D, region: Rect2) -> void:
	var wanted: Material = null if icon else _paint
	if icon != _icon or region != _icon_region or material != wanted:
		_icon = icon
		_icon_region = region
		material = wanted
		queue_redraw()
