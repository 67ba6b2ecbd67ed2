@tool
extends BaseButton
## A button with an emblem and perhaps a caption, which reacts only inside its drawn shape.

const DayNightDrawnShape := preload("drawn_shape.gd")
const DayNightEmblem := preload("emblem.gd")
const DayNightHudStyle := preload("clock_style.gd")
const DayNightThemeItems := preload("theme_items.gd")

const ICON_NAMES: Dictionary[int, StringName] = {
	DayNightEmblem.EmblemShape.PAUSE: &"pause",
	DayNightEmblem.EmblemShape.PLAY: &"play",
	DayNightEmblem.EmblemShape.SPEED: &"speed"
}
## The emblem's share of the button's height.
const EMBLEM_SHARE: float = 0.46
const DISABLED_ALPHA: float = 0.35

var caption: String = ""

var _emblem := DayNightEmblem.new()
var _style: DayNightHudStyle
var _boxes: Dictionary[StringName, StyleBox] = {}
var _shape := DayNightEmblem.EmblemShape.PAUSE
var _is_lit: bool = false


func _init() -> void:
	# If the button had the focus, a game's jump key would press it again.
	focus_mode = Control.FOCUS_NONE
	add_child(_emblem)


func _has_point(point: Vector2) -> bool:
	if _style == null:
		return false
	return DayNightDrawnShape.has_point(_boxes[&"button_normal"], Rect2(Vector2.ZERO, size), point)


func _draw() -> void:
	if _style == null:
		return
	var state := &"button_hover" if is_hovered() and not disabled else &"button_normal"
	if _is_lit or get_draw_mode() == DRAW_PRESSED:
		state = &"button_pressed"
	draw_style_box(_boxes[state], Rect2(Vector2.ZERO, size))
	if has_focus():
		draw_style_box(_boxes[&"button_focus"], Rect2(Vector2.ZERO, size))
	var font := _style.get_font(&"button_font")
	var font_size := _style.get_font_size(&"button_font_size")
	var baseline := (size.y + font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	var start := Vector2(_emblem.get_rect().end.x + 2.0 * _style.scale, baseline).round()
	var color := _style.get_color(&"button_color") * _emblem.modulate
	draw_string(font, start, caption, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size, color)


func restyle(style: DayNightHudStyle) -> void:
	_style = style
	for item: StringName in DayNightThemeItems.STYLEBOXES:
		if item.begins_with("button"):
			_boxes[item] = style.get_stylebox(item)
	_rebuild()


func show_state(
	shape: DayNightEmblem.EmblemShape, text: String, is_lit: bool, is_usable: bool
) -> void:
	if [shape, text, is_lit, is_usable] != [_shape, caption, _is_lit, not disabled]:
		_shape = shape
		caption = text
		_is_lit = is_lit
		disabled = not is_usable
		_rebuild()


func _rebuild() -> void:
	var icon := _style.get_icon(ICON_NAMES[_shape])
	if icon:
		_emblem.show_icon(icon)
	else:
		_emblem.show_shape(_shape, _style.get_color(&"button_color"))
	_emblem.modulate.a = DISABLED_ALPHA if disabled else 1.0
	var height := _style.get_pixels(&"button_size")
	_emblem.size = Vector2.ONE * height * EMBLEM_SHARE
	_emblem.position = (Vector2(height, height) - _emblem.size) / 2.0
	var width := height
	if caption:
		var font_size := _style.get_font_size(&"button_font_size")
		var font := _style.get_font(&"button_font")
		_emblem.position.x += _style.scale
		width += font.get_string_size(caption, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size).x
		width += 5.0 * _style.scale
	size = Vector2(roundf(width), height)
	queue_redraw()
