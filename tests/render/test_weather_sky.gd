extends "res://support/sky_suite.gd"
## Storm clouds, the flash, the rainbow, and a game's own surface.

var weather := DayNightWeather.new()


func before_each():
	super()
	viewport.size = Vector2i(128, 128)
	weather.drop_amount = 0.0
	weather.volume_db = -80.0
	cycle.add_child(weather)


func row_shades(image: Image, y: int) -> Array:
	return range(2, 126).map(func(x): return color_at(image, Vector2(x, y)).g)


func test_a_storm_is_dark_and_has_curtains_under_its_clouds():
	show_sky("2025-03-29 15:00")
	look(toward(10.0, 0.0), 60.0)
	var images := {}
	for kind in [DayNightWeather.OVERCAST, DayNightWeather.STORM]:
		weather.fixed_kind = kind
		images[kind] = await shoot("weather_%d" % kind)
	var storm: Image = images[DayNightWeather.STORM]
	var overcast: Image = images[DayNightWeather.OVERCAST]
	check(light_of(mean_color(storm)) < 0.45 * light_of(mean_color(overcast)))
	var y := roundi(pixel_toward(toward(2.2, 0.0)).y)
	var contrasts := [storm, overcast].map(
		func(it): return row_shades(it, y).max() / row_shades(it, y).min()
	)
	check(contrasts[0] > 1.3 and contrasts[1] < 1.15, str(contrasts))


func test_a_flash_lights_the_clouds_on_its_side_and_the_ground():
	show_sky("2025-03-29 23:00")
	weather.fixed_kind = DayNightWeather.STORM
	look(toward(25.0, 0.0), 90.0)
	var ball := add_mesh(SphereMesh.new(), toward(0.0, 0.0) * 4.0)
	var dark := await shoot("before_flash")
	weather.strike(Vector3(-1200, 0, -1500))
	var lit := await shoot("flash")
	var gain := func(place):
		return light_of(color_at(lit, place, 4)) / light_of(color_at(dark, place, 4))
	check(
		(
			gain.call(Vector2(40, 30)) > 2.0 * gain.call(Vector2(120, 30))
			and gain.call(Vector2(120, 30)) > 1.1
		)
	)
	check(gain.call(camera.unproject_position(ball.position)) > 2.0)
	await frames(60)
	weather.flashes = false
	weather.strike(Vector3(1200, 0, 1500))
	check(levels_apart(mean_color(await shoot("no_flash")), mean_color(dark)) < 1.5)


func test_the_rainbow_is_42_degrees_from_the_point_opposite_the_sun_with_red_outside():
	weather.fixed_kind = DayNightWeather.CLEAR
	show_sky("2025-03-29")
	lower_sun_to(15.0)
	var opposite := cycle.get_sun_azimuth() + 180.0
	look(toward(26.0, opposite), 16.0)
	var plain := await shoot("no_rainbow")
	weather.force(DayNightWeather.RAIN, cycle.total_seconds - 5400.0, 3600.0)
	var bow := await shoot("rainbow")
	var peaks := []
	for channel in 3:
		var gains := range(128).map(
			func(y): return bow.get_pixel(64, y)[channel] - plain.get_pixel(64, y)[channel]
		)
		var ray := camera.project_ray_normal(Vector2(64.0, gains.find(gains.max()) + 0.5))
		peaks.append(rad_to_deg(ray.angle_to(-cycle.get_sun_direction())))
	near(peaks[0], 42.2, 0.4)
	near(peaks[2], 40.6, 0.5)
	check(peaks[0] > peaks[1] and peaks[1] > peaks[2], str(peaks))


func test_the_manuals_shader_gets_wet_and_white():
	var page := FileAccess.get_file_as_string(
		ProjectSettings.globalize_path("res://") + "../docs/weather.md"
	)
	var material := shader_material(page.get_slice("```glsl", 1).get_slice("```", 0))
	cycle.sky_materials = [material]
	show_sky("2025-03-29 12:00")
	add_mesh(PlaneMesh.new(), Vector3.DOWN, material)
	camera.add_to_group("day_night_ignore")
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.rotation_degrees.x = -90.0
	cycle.get_active_sun_light().light_cull_mask = 0
	var shades := []
	for kind in [DayNightWeather.RAIN, DayNightWeather.OVERCAST, DayNightWeather.SNOW]:
		weather.fixed_kind = kind
		shades.append(mean_color(await shoot("own_surface_%d" % kind)).r)
	check(shades[0] < 0.9 * shades[1] and shades[2] > 1.2 * shades[1], str(shades))
