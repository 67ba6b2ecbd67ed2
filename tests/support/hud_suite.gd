extends "res://support/clock_suite.gd"
## A suite about one clock HUD.

var hud: DayNightClock


func add_hud(properties := {}, parent: Node = self) -> DayNightClock:
	hud = DayNightClock.new()
	for key in properties:
		hud.set(key, properties[key])
	parent.add_child(hud)
	return hud


func part(part_name: String) -> Control:
	return hud.get_node("Face/" + part_name)


func uniform(part_name: String, uniform_name: String) -> Variant:
	return part(part_name).material.get_shader_parameter(uniform_name)


func pass_to(hour: int, minute := 0) -> void:
	cycle.advance_to(hour, minute)
	await frames(1)


## Vertical stripes of equal width.
func stripes(colors: Array, stripe_size := Vector2i(8, 8)) -> ImageTexture:
	var width := stripe_size.x * colors.size()
	var image := Image.create_empty(width, stripe_size.y, false, Image.FORMAT_RGBA8)
	for index in colors.size():
		image.fill_rect(Rect2i(Vector2i(index * stripe_size.x, 0), stripe_size), colors[index])
	return ImageTexture.create_from_image(image)
