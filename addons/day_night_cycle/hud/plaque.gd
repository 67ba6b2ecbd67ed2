@tool
extends StyleBox
## The built-in look of the panel and the buttons: an enamel plate in a brass rim, like the dial's.

## The layer that makes the plate's edge.
var outline: StyleBoxFlat

var _layers: Array[StyleBoxFlat] = []
var _radius: int


func _draw(canvas_item: RID, rect: Rect2) -> void:
	for layer: StyleBoxFlat in _layers:
		layer.draw(canvas_item, rect)


func build(fill: Color, rim: Color, outline_color: Color, radius: int, line: int) -> void:
	_radius = radius
	outline = _add_ring(outline_color, 0, line + 1)
	_add_ring(fill, line, 0).draw_center = true

	var sheen := _add_ring((fill * Color(1.6, 1.6, 1.5)).clamp(), 2 * line, 0)
	sheen.bg_color = Color(sheen.border_color, 0.0)
	sheen.border_width_top = maxi(radius - 2 * line, 0)
	sheen.border_blend = true

	_add_ring(rim * Color(0.74, 0.62, 0.5), line, 2 * line)
	_add_ring(rim.lightened(0.15), line, line)


## The layers are rings, so that nothing is drawn behind a transparent fill.
func _add_ring(color: Color, inset: int, width: int) -> StyleBoxFlat:
	var layer := StyleBoxFlat.new()
	layer.draw_center = false
	layer.bg_color = color
	layer.border_color = color
	layer.corner_detail = 16
	layer.set_border_width_all(width)
	layer.set_expand_margin_all(-inset)
	layer.set_corner_radius_all(maxi(_radius - inset, 0))
	_layers.append(layer)
	return layer
