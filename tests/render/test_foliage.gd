extends "res://support/sky_suite.gd"
## The wind that a shader reads, and the foliage that sways in it and turns with the seasons.

const FOLIAGE = preload("res://addons/day_night_cycle/materials/foliage.tres")
## Shows the wind over 100 m of a canvas: red for its X and green for its Y, of 20 m/s.
const WIND_MAP = """shader_type canvas_item;
render_mode unshaded;
#include "%swind.gdshaderinc"
void fragment() {
	COLOR = vec4(0.5 + dnc_wind_2d(100.0 * UV) / 40.0, 0.0, 1.0);
}"""

var foliage: ShaderMaterial = FOLIAGE.duplicate()


func before_each():
	super()
	cycle.latitude = 45.0
	cycle.wind = Vector2.ZERO
	viewport.transparent_bg = true
	camera.position = Vector3(0, 2, 4)


## One instance of a card that is 4 m high, away from its multimesh's origin.
func add_plant(width_metres: float) -> void:
	var card := QuadMesh.new()
	card.size = Vector2(width_metres, 4)
	card.center_offset.y = 2.0
	var plants := MultiMeshInstance3D.new()
	plants.multimesh = MultiMesh.new()
	plants.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	plants.multimesh.mesh = card
	plants.multimesh.instance_count = 1
	plants.multimesh.set_instance_transform(0, Transform3D(Basis(), Vector3.UP * 9.0))
	plants.position.y = -9.0
	plants.material_override = foliage
	add_child(plants)


func add_wind_map() -> void:
	var map := ColorRect.new()
	map.size = viewport.size
	map.material = shader_material(WIND_MAP % SHADERS)
	viewport.add_child(map)
	viewport.disable_3d = true
	cycle.sky_materials = [map.material]


## The middle of what is drawn in a row of pixels.
func middle_of_row(image: Image, y: int) -> float:
	var row := image.get_region(Rect2i(0, y, image.get_width(), 1))
	return Rect2(row.get_used_rect()).get_center().x


func wind_along_row(image: Image) -> Array:
	return range(64).map(func(x): return 40.0 * (image.get_pixel(x, 32).r - 0.5))


func color_on(date: String) -> Color:
	show_sky(date + " 12:00")
	return mean_color(await shoot("foliage_" + date), Rect2i(22, 22, 20, 20))


# On one renderer.
func test_gusts_of_the_cycles_wind_travel_downwind_while_the_clock_is_paused():
	add_wind_map()
	show_sky("12:00", {wind = Vector2(6, 0)})
	var image := await shoot("wind")
	near(mean_color(image), Color(0.75, 0.5, 0.0), 0.02, "10 m/s along X")
	var before := wind_along_row(image)
	check(before.max() > 12.0 and before.min() < 8.0, "it has gusts")
	await frames(30)
	var after := wind_along_row(await shoot("wind_later"))
	var misfits := [-2, 0, 2].map(
		func(shift):
			return range(2, 62).reduce(
				func(sum, x): return sum + absf(after[x + shift] - before[x]), 0
			)
	)
	check(misfits[2] < 0.5 * misfits[1] and misfits[1] < misfits[0], str(misfits))


# On one renderer.
func test_a_new_wind_comes_tick_by_tick():
	add_wind_map()
	show_sky("12:00", {wind = Vector2(6, 0)})
	var former := mean_color(await shoot("wind_turning")).r
	cycle.wind = Vector2(-6, 0)
	for _frame in 24:
		var red := mean_color(await shoot("wind_turning")).r
		check(red < former and red > former - 0.03, "%s after %s" % [red, former])
		former = red


# On one renderer.
func test_a_plant_leans_downwind_from_its_foot():
	add_plant(0.4)
	foliage.set_shader_parameter("flexibility", 2.0)
	show_sky("2025-07-15 12:00")
	near(middle_of_row(await shoot("foliage_still"), 14), 32.0, 0.6)
	cycle.wind = Vector2(-20, 0)
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await ticks(90)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var image := await shoot("foliage_bent")
	check(middle_of_row(image, 14) < 30.0, str(middle_of_row(image, 14)))
	near(middle_of_row(image, 51), 32.0, 1.0, "its foot")


func test_leaves_turn_and_fall_but_bark_and_evergreens_stay():
	add_plant(4.0)
	var summer := await color_on("2025-07-15")
	check(summer.g > 1.2 * summer.r and summer.a == 1.0, str(summer))
	var autumn := await color_on("2025-10-15")
	check(autumn.r > 1.1 * autumn.g and autumn.a > 0.95, str(autumn))
	equal((await color_on("2025-01-15")).a, 0.0)
	foliage.set_shader_parameter("plant", 1)
	var evergreen := await color_on("2025-01-15")
	check(evergreen.g > 1.2 * evergreen.r and evergreen.a == 1.0, str(evergreen))
	foliage.set_shader_parameter("plant", 0)
	foliage.set_shader_parameter("color", Color.SADDLE_BROWN)
	equal((await color_on("2025-01-15")).a, 1.0, "bark")


# On one renderer.
func test_a_texture_cuts_leaves_out_of_the_plant_and_of_its_shadow():
	var image := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, 8, 16), Color.FOREST_GREEN)
	foliage.set_shader_parameter("albedo_texture", ImageTexture.create_from_image(image))
	add_mesh(PlaneMesh.new(), Vector3.UP * 3.0, foliage).mesh.size = Vector2(4, 4)
	add_mesh(PlaneMesh.new(), Vector3.ZERO).mesh.size = Vector2(20, 20)
	camera.rotation_degrees.x = -90.0
	camera.position = Vector3.UP * 2.0
	show_sky("2025-03-21 12:00", {latitude = 0.0})
	var ground := await shoot("foliage_shadow")
	var lights := [16, 48].map(func(x): return light_of(color_at(ground, Vector2(x, 32))))
	check(lights.min() < 0.6 * lights.max(), str(lights))
