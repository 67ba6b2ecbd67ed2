@tool
extends RefCounted
## The shadow of one sprite. It is a child canvas item of the sprite, so the renderer moves and
## hides it with the sprite. This script runs only when the sprite is redrawn, for example for a new
## animation frame or a flip.

const DEPTH_META: StringName = &"shadow_depth"
## A solid object's shadow is cast by a grid of upright flat pictures, called cards. These are the
## approximate distance between cards, and the most cards in each direction.
const _CARD_SPACING_PIXELS: float = 8.0
const _MOST_CARDS: int = 24

var _sprite: Node2D
var _settings: Settings
var _item: RID = RenderingServer.canvas_item_create()
var _has_refused_depth: bool = false


## What all the shadows of one node share.
class Settings:
	var card_material := ShaderMaterial.new()
	var solid_material := ShaderMaterial.new()
	var z_index: int
	var max_length_pixels: float
	var stands_on_origin: bool


func _init(sprite: Node2D, settings: Settings) -> void:
	_sprite = sprite
	_settings = settings
	RenderingServer.canvas_item_set_parent(_item, sprite.get_canvas_item())
	RenderingServer.canvas_item_set_z_as_relative_to_parent(_item, false)
	sprite.draw.connect(redraw)
	redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_item)


func redraw() -> void:
	RenderingServer.canvas_item_clear(_item)
	var texture := _get_texture()
	if texture == null:
		return
	var source := _get_source(texture)
	var area := Rect2(_sprite.get(&"offset"), source.size)
	if _sprite.get(&"centered"):
		area.position -= area.size / 2.0
	var sunk_pixels := maxf(area.end.y, 0.0) if _settings.stands_on_origin else 0.0
	if sunk_pixels >= area.size.y:
		return
	area.size.y -= sunk_pixels
	source.size.y -= sunk_pixels
	if _sprite.get(&"flip_v"):
		source.position.y += sunk_pixels
	var foot := Vector2(area.get_center().x, 0.0 if _settings.stands_on_origin else area.end.y)
	var depth_pixels := _get_depth_pixels()
	_configure(area, depth_pixels)
	area.position -= foot
	if depth_pixels > 0.0:
		_draw_solid(texture, source, area, foot, depth_pixels)
	else:
		_draw_card(texture, source, area, Transform2D(0.0, foot))


func _get_texture() -> Texture2D:
	if _sprite is Sprite2D:
		return (_sprite as Sprite2D).texture
	var animated := _sprite as AnimatedSprite2D
	var frames := animated.sprite_frames
	if frames == null or not frames.has_animation(animated.animation):
		return null
	return frames.get_frame_texture(animated.animation, animated.frame)


func _get_source(texture: Texture2D) -> Rect2:
	var whole := Rect2(Vector2.ZERO, texture.get_size())
	var sheet := _sprite as Sprite2D
	if sheet == null:
		return whole
	if sheet.region_enabled:
		whole = sheet.region_rect
	var frame_size := whole.size / Vector2(sheet.hframes, sheet.vframes)
	return Rect2(whole.position + frame_size * Vector2(sheet.frame_coords), frame_size)


func _get_depth_pixels() -> float:
	var depth: Variant = _sprite.get_meta(DEPTH_META, 0.0)
	if (depth is float or depth is int) and is_finite(depth) and depth >= 0:
		return depth
	if not _has_refused_depth:
		_has_refused_depth = true
		var complaint := "DayNightShadows2D: %s of %s must be a number of 0 or more, not %s."
		push_error(complaint % [DEPTH_META, _sprite.name, var_to_str(depth)])
	return 0.0


func _configure(area: Rect2, depth_pixels: float) -> void:
	var material := _settings.solid_material if depth_pixels > 0.0 else _settings.card_material
	RenderingServer.canvas_item_set_material(_item, material.get_rid())
	RenderingServer.canvas_item_set_z_index(_item, _settings.z_index)
	RenderingServer.canvas_item_set_default_texture_filter(_item, _get_filter())
	# The renderer must not cull a shadow whose sprite is off screen. The reach is doubled, in case
	# the sprite shrinks without a redraw.
	var scale := _sprite.global_scale.abs()
	var reach := 2.0 * _settings.max_length_pixels / maxf(minf(scale.x, scale.y), 0.001)
	var bounds := area.grow(reach + depth_pixels + area.size.x)
	RenderingServer.canvas_item_set_custom_rect(_item, true, bounds)


func _get_filter() -> RenderingServer.CanvasItemTextureFilter:
	var item: CanvasItem = _sprite
	while item.texture_filter == CanvasItem.TEXTURE_FILTER_PARENT_NODE:
		item = item.get_parent() as CanvasItem
		if item == null:
			return RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_DEFAULT
	return item.texture_filter as int as RenderingServer.CanvasItemTextureFilter


## Draws the whole sprite as cards from front to back. Then draws single columns of its pixels as
## cards at right angles to those.
func _draw_solid(
	texture: Texture2D, source: Rect2, area: Rect2, foot: Vector2, depth_pixels: float
) -> void:
	for share: float in _spread(depth_pixels):
		_draw_card(texture, source, area, Transform2D(0.0, foot - Vector2(0, depth_pixels * share)))
	var side := Rect2(0.0, area.position.y, depth_pixels, area.size.y)
	for share: float in _spread(area.size.x):
		var x_pixels := area.size.x * share
		var column := Rect2(source.position, Vector2(0.001, source.size.y))
		column.position.x += clampf(x_pixels, 0.5, area.size.x - 0.5)
		var from_foot := (area.position.x + x_pixels) * (-1.0 if _sprite.get(&"flip_h") else 1.0)
		var place := Transform2D(Vector2.UP, Vector2.DOWN, foot + Vector2(from_foot, 0.0))
		_draw_card(texture, column, side, place)


## Evenly spaced fractions from 0 to 1, one for each card over that length.
func _spread(length_pixels: float) -> PackedFloat64Array:
	var gap_count := clampi(ceili(length_pixels / _CARD_SPACING_PIXELS), 1, _MOST_CARDS - 1)
	var shares := PackedFloat64Array()
	for index: int in gap_count + 1:
		shares.append(float(index) / gap_count)
	return shares


func _draw_card(texture: Texture2D, source: Rect2, area: Rect2, place: Transform2D) -> void:
	# A negative size flips the picture in place.
	area.size *= Vector2(-1 if _sprite.get(&"flip_h") else 1, -1 if _sprite.get(&"flip_v") else 1)
	RenderingServer.canvas_item_add_set_transform(_item, place)
	texture.draw_rect_region(_item, area, source, Color.WHITE, false, false)
