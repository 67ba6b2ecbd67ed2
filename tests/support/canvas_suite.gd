extends "res://support/cycle_suite.gd"
## A suite that looks at a 2D scene: a plain ground, in a viewport of its own.

## The sun rises due east at 06:00, and climbs 15 degrees an hour.
const EQUATOR = {
	scene_mode = DayNightCycle.SCENE_2D,
	latitude = 0.0,
	cloud_cover = 0.0,
	time_of_day = 12.0,
	paused = true
}
const VIEW_PIXELS = 320
const CENTRE = Vector2(160, 160)
const GROUND_COLOR = Color(0.8, 0.7, 0.6)

var viewport := SubViewport.new()


func before_each():
	viewport.size = Vector2i(VIEW_PIXELS, VIEW_PIXELS)
	viewport.disable_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)
	add_patch(viewport, Rect2(Vector2.ZERO, viewport.size)).z_index = -2


func add_cycle(properties := {}) -> void:
	var calendar := preset("four_seasons").duplicate()
	calendar.axial_tilt = 0.0
	cycle = make({calendar = calendar}.merged(EQUATOR).merged(properties, true))
	viewport.add_child(cycle)


func add_patch(parent: Node, area: Rect2) -> ColorRect:
	var patch := ColorRect.new()
	patch.color = GROUND_COLOR
	patch.position = area.position
	patch.size = area.size
	parent.add_child(patch)
	return patch


## Clear, but for `filled`.
func texture_of(size: Vector2i, filled := Rect2i(Vector2i.ZERO, size)) -> Texture2D:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill_rect(filled, Color.WHITE)
	return ImageTexture.create_from_image(image)
