extends "res://support/sky_suite.gd"
## The water in a gale, in rain, in a frost and in volumetric fog.

var water: ShaderMaterial = WATER.duplicate()


func before_each():
	super()
	water.set_shader_parameter("wave_speed", 0.0)
	add_mesh(PlaneMesh.new(), Vector3.ZERO, water).mesh.size = Vector2(400, 400)
	camera.rotation_degrees.x = -90.0


func add_weather(kind: int) -> void:
	var weather := DayNightWeather.new()
	weather.fixed_kind = kind
	weather.volume_db = -80.0
	weather.drop_amount = 0.0
	cycle.add_child(weather)


func lights_of(image: Image) -> Array:
	return range(64 * 64).map(func(it): return light_of(image.get_pixel(it % 64, it >> 6)))


## The share of the pixels that are far lighter than the darkest.
func pale_share(picture_name: String) -> float:
	var lights := lights_of(await shoot(picture_name))
	var darkest: float = lights.min()
	return lights.filter(func(it): return it > 3.0 * darkest).size() / float(lights.size())


# On one renderer.
func test_a_storm_brings_whitecaps():
	add_weather(DayNightWeather.STORM)
	camera.position.y = 20.0
	show_sky("12:00")
	var share := await pale_share("water_gale")
	check(share > 0.02 and share < 0.5, str(share))
	water.set_shader_parameter("gale_roughness", 0.0)
	equal(await pale_share("water_sheltered"), 0.0)


# On one renderer.
func test_rain_makes_rings_but_not_indoors():
	add_weather(DayNightWeather.RAIN)
	water.set_shader_parameter("wave_steepness", 0.0)
	camera.position.y = 1.0
	show_sky("12:00")
	check(await pale_share("water_rings") > 0.005)
	cycle.indoor_blend = 1.0
	equal(await pale_share("water_indoors"), 0.0)


# On one renderer.
func test_a_lasting_frost_freezes_a_lake_and_not_a_sea():
	add_weather(DayNightWeather.SNOW)
	camera.position.y = 20.0
	show_sky("12:00")
	var ice := lights_of(await shoot("water_frozen"))
	check(ice.max() > 1.5 * ice.min(), "snow lies on parts of it")
	water.set_shader_parameter("freezes", false)
	var sea := light_of(mean_color(await shoot("water_open")))
	check(ice.min() > 2.0 * sea, "%s and %s" % [ice.min(), sea])


func test_it_is_fogged_like_the_shore():
	var environment := Environment.new()
	# Only Forward+ has volumetric fog, so the others get the plain kind.
	if RenderingServer.get_current_rendering_method() == "forward_plus":
		RenderingServer.environment_set_volumetric_fog_volume_size(16, 16)
		environment.volumetric_fog_enabled = true
		environment.volumetric_fog_density = 0.4
		environment.volumetric_fog_albedo = Color.ORANGE
		environment.volumetric_fog_temporal_reprojection_enabled = false
	else:
		environment.fog_enabled = true
		environment.fog_density = 0.4
		environment.fog_light_color = Color.ORANGE
	var holder := WorldEnvironment.new()
	holder.environment = environment
	add_child(holder)
	add_mesh(PlaneMesh.new(), Vector3(50, 0.1, 0)).mesh.size = Vector2(100, 100)
	camera.position.y = 20.0
	show_sky("12:00")
	await frames(2)
	var image := await shoot("water_fogged")
	var shore := color_at(image, Vector2(36, 32))
	check(shore.r > shore.b + 0.05, "the fog shows")
	near(color_at(image, Vector2(28, 32)), shore, 0.03)
