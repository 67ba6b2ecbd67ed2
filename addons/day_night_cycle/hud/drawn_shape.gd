@tool
extends RefCounted
## Tells whether a point lies on what a stylebox draws, and not just inside its rectangle.

const DayNightPlaque := preload("plaque.gd")

const SOLID_ALPHA: float = 0.5


static func has_point(box: StyleBox, rect: Rect2, point: Vector2) -> bool:
	if not rect.has_point(point):
		return false
	if box is DayNightPlaque:
		box = (box as DayNightPlaque).outline
	if box is StyleBoxFlat:
		return _is_within_corners(box, rect.size, point - rect.position)
	if box is StyleBoxTexture:
		return _is_on_texture(box, rect.size, point - rect.position)
	return true


static func _is_within_corners(box: StyleBoxFlat, size: Vector2, point: Vector2) -> bool:
	var corner := CORNER_TOP_LEFT if point.x < size.x / 2.0 else CORNER_TOP_RIGHT
	if point.y >= size.y / 2.0:
		corner = CORNER_BOTTOM_LEFT if point.x < size.x / 2.0 else CORNER_BOTTOM_RIGHT
	var radius := minf(box.get_corner_radius(corner), minf(size.x, size.y) / 2.0)
	var from_edges := point.min(size - point)
	return (Vector2(radius, radius) - from_edges).maxf(0.0).length() <= radius


static func _is_on_texture(box: StyleBoxTexture, size: Vector2, point: Vector2) -> bool:
	var image := box.texture.get_image() if box.texture else null
	if image == null or image.is_compressed() and image.decompress() != OK:
		return true
	var region := box.region_rect
	if not region.has_area():
		region = Rect2(Vector2.ZERO, image.get_size())
	var starts := Vector2(box.texture_margin_left, box.texture_margin_top)
	var ends := Vector2(box.texture_margin_right, box.texture_margin_bottom)
	var texel := region.position
	for axis: int in 2:
		# The margins keep their size, and the middle stretches.
		var middle_end := size[axis] - ends[axis]
		var texture_end := region.size[axis] - ends[axis]
		if point[axis] <= starts[axis]:
			texel[axis] += point[axis]
		elif point[axis] >= middle_end:
			texel[axis] += texture_end + point[axis] - middle_end
		else:
			texel[axis] += remap(point[axis], starts[axis], middle_end, starts[axis], texture_end)
	var pixel := Vector2i(texel).clamp(Vector2i.ZERO, image.get_size() - Vector2i.ONE)
	return image.get_pixelv(pixel).a >= SOLID_ALPHA
