extends "res://support/cycle_suite.gd"
## An author's ProceduralSkyMaterial or PhysicalSkyMaterial through the day, facing the sunset.

## The sun sets due west, and the night has no moon.
const EQUATOR = {latitude = 0.0, month = 3, day = 29, paused = true, replace_sky = false}
const VIEW_PIXELS = Vector2i(128, 96)
const HIGH_SKY = Rect2i(0, 0, 128, 24)
const LOW_SKY = Rect2i(48, 38, 32, 8)
const GROUND = Rect2i(0, 84, 128, 12)
## The sky's light on the ground lags behind a jump by up to two bakes.
const BAKE_FRAMES = 16

var viewport := SubViewport.new()
var camera := Camera3D.new()


func before_each():
	viewport.size = VIEW_PIXELS
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)
	camera.fov = 60.0
	camera.position.y = 1.0
	camera.rotation_degrees.y = 90.0
	viewport.add_child(camera)
	# It ends well short of the horizon, so that a disc drawn under that would show.
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(6.0, 6.0)
	add_child(ground)
	var overhead := DirectionalLight3D.new()
	overhead.rotation_degrees.x = -90.0
	add_child(overhead)


func add_sky(material: Material) -> void:
	var node := WorldEnvironment.new()
	node.environment = Environment.new()
	node.environment.background_mode = Environment.BG_SKY
	node.environment.sky = Sky.new()
	node.environment.sky.sky_material = material
	node.environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	add_child(node)


func picture_at(hours: float, picture_name: String) -> Image:
	cycle.time_of_day = hours
	await frames(BAKE_FRAMES)
	return await picture(picture_name, viewport)


func luminance(image: Image, area: Rect2i) -> float:
	var sum := 0.0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			sum += image.get_pixel(x, y).get_luminance()
	return sum / area.get_area()


func check_no_dark_disc(image: Image) -> void:
	var sun := Vector2i(camera.unproject_position(camera.position + cycle.get_sun_direction()))
	var at_sun := luminance(image, Rect2i(sun - Vector2i.ONE, Vector2i(2, 2)))
	for offset in [Vector2i(-7, -1), Vector2i(5, -1)]:
		var beside := luminance(image, Rect2i(sun + offset, Vector2i(2, 2)))
		check(at_sun > beside - 0.02, "%.2f at the sun, %.2f beside it" % [at_sun, beside])


func check_follows_the_day(material: Material, label: String) -> void:
	add_sky(material)
	# The engine draws its physical sky far darker on Compatibility, so each is its own measure.
	var authored := luminance(await picture(label + "_0_authored", viewport), HIGH_SKY)
	await start(EQUATOR)
	var times := cycle.get_sun_times()
	var noon := await picture_at(12.0, label + "_1_noon")
	check_no_dark_disc(await picture_at(times.sunset - 0.1, label + "_2_sunset"))
	var twilight := await picture_at((times.sunset + times.civil_dusk) / 2.0, label + "_3_twilight")
	check_no_dark_disc(twilight)
	var night := await picture_at(23.0, label + "_4_night")
	var skies := [noon, twilight, night].map(luminance.bind(HIGH_SKY))
	var glows := [twilight, night].map(luminance.bind(LOW_SKY))
	var grounds := [noon, twilight, night].map(luminance.bind(GROUND))
	near(skies[0] / authored, 1.0, 0.05, "as bright by day as under the author's own sun")
	check(skies[0] > skies[1] and skies[1] > skies[2], "dimming: %s" % [skies])
	check(skies[2] < authored / 4.0, "dark at night: %s" % [skies])
	check(glows[0] > authored / 2.0, "a glow at twilight: %s" % [glows])
	check(glows[0] > 2.0 * glows[1], "no glow at night: %s" % [glows])
	check(grounds[2] > 0.06, "readable at night: %s" % [grounds])
	check(grounds[0] > 2.0 * grounds[1] and grounds[1] > grounds[2], "dimming: %s" % [grounds])


func test_a_procedural_sky_follows_the_day():
	await check_follows_the_day(ProceduralSkyMaterial.new(), "procedural")


func test_a_physical_sky_follows_the_day():
	await check_follows_the_day(PhysicalSkyMaterial.new(), "physical")
