extends "res://support/sky_suite.gd"
## The drawn sky against the model, and what stands in it. The log holds the measured figures.

const LONDON = {latitude = 51.5, longitude = -0.1}
## Each renderer within this of the model puts any two within 10% of each other.
const BRIGHTNESS_SHARE = 0.045
const PIXEL_LEVELS = 3.0


func check_matches_model(image: Image, label: String) -> Vector2:
	var worst_levels := 0.0
	var light := Vector2.ZERO
	for cell in 64:
		var pixel := Vector2(cell % 8, cell / 8) * 8.0 + Vector2(4, 4)
		var expected := cycle.get_sky_color(camera.project_ray_normal(pixel))
		var drawn := color_at(image, pixel, 2)
		worst_levels = maxf(worst_levels, levels_apart(drawn, expected))
		light += Vector2(light_of(drawn), light_of(expected))
	near(worst_levels, 0.0, PIXEL_LEVELS, label)
	near(light.x / light.y, 1.0, BRIGHTNESS_SHARE, label)
	return Vector2(worst_levels, absf(light.x / light.y - 1.0))


func test_pixels_match_the_model_from_the_first_frame_on():
	cycle.sky_style.sun_size = 0.0
	cycle.sky_style.moon_size = 0.0
	hide_stars()
	var worst := Vector2.ZERO
	for sun_degrees in [-5.0, 80.0, 0.0, -40.0]:
		lower_sun_to(sun_degrees)
		show_sky(cycle.format("%F %T"))
		for azimuth in [270.0, 90.0]:
			var label := "model_%d_%d" % [sun_degrees, azimuth]
			look(toward(26.0, azimuth), 50.0)
			worst = worst.max(check_matches_model(await shoot(label), label))
	print("model: %.2f levels, %.3f of the mean brightness" % [worst.x, worst.y])


func test_each_preset_is_drawn_as_its_model_says():
	look(toward(26.0, 0.0), 50.0)
	for style in ["storybook", "alien"]:
		show_sky("17:30", {sky_style = load(SHADERS + "../styles/%s.tres" % style)})
		cycle.get_sky_color(Vector3.UP)
		check_matches_model(await shoot(style), style)


func test_late_twilight_has_no_bands_and_no_grain():
	hide_stars()
	show_sky("19:00")
	lower_sun_to(-12.0)
	viewport.size = Vector2i(48, 256)
	look(toward(22.0, 270.0), 20.0)
	var image := await shoot("late_twilight")
	var edge_levels := 0.0
	var squares := 0.0
	var above := mean_color(image, Rect2i(0, 0, 48, 1))
	for y in 256:
		var row := mean_color(image, Rect2i(0, y, 48, 1))
		edge_levels = maxf(edge_levels, levels_apart(row, above))
		above = row
		for x in 48:
			squares += (255.0 * (image.get_pixel(x, y) - row).get_luminance()) ** 2
	var grain_levels := sqrt(squares / (48 * 256))
	print("twilight: edges %.2f levels, grain %.2f levels" % [edge_levels, grain_levels])
	check(edge_levels < 0.75, "the edge of a band would be a whole level")
	check(grain_levels < 1.0)


func test_the_sun_darkens_at_its_limb_then_flattens_and_sinks_behind_the_horizon():
	cycle.sky_style.sun_size = 1.0
	cycle.sky_style.sky_energy = Curve.new()
	cycle.sky_style.sky_energy.add_point(Vector2(0.5, 0.0))
	show_sky("18:00")
	lower_sun_to(0.0)
	look(toward(0.3, cycle.get_sun_azimuth()), 1.28)
	var low := await shoot("sun_low")
	var disc := bright_spot(low, 0.5)
	var lift_degrees := rad_to_deg(asin(camera.project_ray_normal(disc.centre).y))
	near(lift_degrees, 0.48, 0.03, "refraction")
	var across := [Rect2i(0, disc.centre.y, 64, 1), Rect2i(disc.centre.x, 0, 1, 64)].map(
		func(line): return float(bright_spot(low.get_region(line), 0.5).pixels)
	)
	near(across[0] * 0.02, 0.533, 0.04, "degrees wide")
	near(across[1] / across[0], 0.85, 0.05, "flattened")
	check(color_at(low, disc.centre + Vector2(11, 0)).g < 0.9 * color_at(low, disc.centre).g)
	lower_sun_to(-0.57)
	near(bright_spot(await shoot("sun_half"), 0.5).pixels / float(disc.pixels), 0.5, 0.1)
	lower_sun_to(-0.9)
	equal(bright_spot(await shoot("sun_set"), 0.5).pixels, 0)


# On one renderer.
func test_the_disc_moves_smoothly_while_the_light_turns_in_steps():
	cycle.sky_style.sun_size = 1.0
	show_sky("09:00", {day_length_minutes = 20.0, light_step_degrees = 0.25, paused = false})
	look(cycle.get_sun_direction(), 1.0)
	var before: Vector2 = bright_spot(await shoot("moving_disc"), 0.99).centre
	for _frame in 8:
		var now: Vector2 = bright_spot(await shoot("moving_disc"), 0.99).centre
		near(now.distance_to(before) / 64.0, 0.005, 0.002, "degrees in a frame")
		before = now


# On one renderer.
func test_the_moon_is_lit_on_the_suns_side_in_both_hemispheres():
	var sydney := {latitude = -33.87, longitude = 151.21, utc_offset = 11.0}
	for view in [["18:00", LONDON, 0.47, 1.0], ["21:00", sydney, 0.43, -1.0]]:
		show_sky("2025-01-06 " + view[0], view[1])
		hide_stars()
		look(cycle.get_moon_direction(), 3.2)
		var image := await shoot("half_moon_%d" % view[3])
		var lit := bright_spot(image, 0.22)
		near(lit.pixels / (PI * (5 * 0.273 / 0.05) ** 2), view[2], 0.04)
		var offset: Vector2 = lit.centre - Vector2(32, 32)
		equal(signf(offset.x), view[3])
		var sun := camera.basis.inverse() * cycle.get_sun_direction()
		near(rad_to_deg(offset.angle_to(Vector2(sun.x, -sun.y))), 0.0, 12.0)


# On one renderer.
func test_the_moons_face_keeps_its_north_through_a_night_overhead():
	var faces := []
	for time in ["2025-01-13 21:00", "2025-01-13 23:59", "2025-01-14 00:20", "2025-01-14 03:00"]:
		show_sky(time, {latitude = 25.6})
		camera.basis = Basis.looking_at(cycle.get_moon_direction(), toward(25.6, 0.0))
		camera.fov = 3.0
		faces.append(await shoot("moon_face_%d" % faces.size()))
	for face in faces.slice(1):
		near(face.compute_image_metrics(faces[0], true).root_mean_squared, 0.0, 12.0)
	# North is up, so the Sea of Showers is at the top left and the highlands at the bottom.
	var sea := light_of(color_at(faces[0], Vector2(25, 17), 2))
	check(sea < 0.6 * light_of(color_at(faces[0], Vector2(33, 50), 2)))


func test_a_new_moon_hides_the_stars_and_has_earthshine_but_no_rim():
	# A moon that is truly new is up only by day, so a young one crosses the Pleiades first.
	show_sky("2025-04-01 21:00", LONDON)
	look(cycle.get_moon_direction(), 1.2)
	var moon := await shoot("young_moon")
	hide_stars()
	equal((await shoot("young_moon_no_stars")).compute_image_metrics(moon, true).max, 0.0)
	cycle.sky_style.moon_size = 0.0
	var empty := await shoot("young_moon_gone")
	check(light_of(mean_color(moon)) > 1.3 * light_of(mean_color(empty)), "earthshine")
	cycle.sky_style.star_brightness = 1.0
	check((await shoot("young_moon_stars")).compute_image_metrics(empty, true).max > 40.0)
	cycle.sky_style.sun_size = 0.0
	cycle.sky_style.moon_size = 5.0
	show_sky("2025-01-29 12:36")
	look(cycle.get_moon_direction(), 3.2)
	var new := await shoot("new_moon_exact")
	cycle.sky_style.moon_size = 0.0
	check(new.compute_image_metrics(await shoot("new_moon_none"), true).max < 6.0, "no rim")


func test_sirius_is_sharp_and_in_its_place_at_any_zoom_and_turns_with_north():
	show_sky("2025-01-15 22:00", {latitude = 30.0})
	for view in [[0.0, 1.0], [0.0, 4.0], [42.0, 4.0]]:
		cycle.north_degrees = view[0]
		var expected := toward(40.79, 159.64 + view[0])
		look(expected, view[1])
		var star := bright_spot(await shoot("sirius_%d_%d" % view), 0.6)
		var drawn := camera.project_ray_normal(star.centre)
		print("Sirius: %.3f degrees" % rad_to_deg(drawn.distance_to(expected)))
		near(rad_to_deg(drawn.distance_to(expected)), 0.0, 0.1)
		check(star.pixels < 20, "%d pixels" % star.pixels)
	look(cycle.get_moon_direction(), 6.0)
	near(bright_spot(await shoot("moon_turned"), 0.4).centre, Vector2(32, 32), 3.0)


func test_stars_have_their_colours_and_twinkle_only_while_time_runs():
	show_sky("2025-01-28 21:00", {latitude = 30.0})
	# At full strength, the middle of a bright star clips to white.
	cycle.sky_style.star_brightness = 0.4
	var blueness := []
	for star in [[88.79, 7.41], [78.63, -8.2]]:
		look(star_direction(star[0], star[1]), 2.0)
		var image := await shoot("star_%d" % star[0])
		var color := color_at(image, bright_spot(image, 0.3).centre).srgb_to_linear()
		blueness.append(color.b / color.r)
	check(blueness[0] < 0.85 and blueness[1] > 1.0, "Betelgeuse and Rigel: %s" % [blueness])
	for twinkle in [1.0, 0.0]:
		cycle.sky_style.star_twinkle = twinkle
		show_sky("21:00", {paused = false, speed = 1e-4})
		var first := await shoot("twinkle")
		await frames(5)
		var change: float = (await shoot("twinkle")).compute_image_metrics(first, true).max
		equal(change > 4.0, twinkle > 0.0, "%d levels" % change)


## From J2000 coordinates, with the textbook's sidereal time and precession in right ascension.
func star_direction(ascension_degrees: float, declination_degrees: float) -> Vector3:
	var days := cycle.total_seconds / 86400.0 - 10957.5
	var hour_angle := 280.4606 + 360.98564737 * days - 0.0128 * days / 365.25 - ascension_degrees
	var on_meridian := toward(90.0 - cycle.latitude + declination_degrees, 180.0)
	return on_meridian.rotated(toward(cycle.latitude, 0.0), -deg_to_rad(fmod(hour_angle, 360.0)))


# On one renderer.
func test_jupiter_and_the_milky_way_are_drawn_where_they_are():
	# A row of the reference table.
	show_sky("2001-10-10 15:56:25", {latitude = 46.449, longitude = 162.808})
	look(toward(46.73634, 107.9895), 1.0)
	near(bright_spot(await shoot("jupiter"), 0.7).centre, Vector2(32, 32), 0.1 * 64)
	show_sky("2025-06-25 22:00", {latitude = -25.0, longitude = 0.0})
	cycle.sky_style.star_brightness = 0.0
	var glows := []
	for place in [[271.0, -29.0], [320.0, -29.0], [222.0, -25.0]]:
		look(star_direction(place[0], place[1]), 6.0)
		glows.append(light_of(mean_color(await shoot("milky_way_%d" % place[0]))))
	check(glows[0] > 3.0 * maxf(glows[1], glows[2]), "Sagittarius, and each side: %s" % [glows])


func test_a_total_eclipse_shows_a_dark_moon_in_a_corona():
	show_sky("2024-04-08 17:20", {latitude = 32.78, longitude = -96.8})
	look(cycle.get_sun_direction(), 6.0)
	var full := await shoot("eclipse_before")
	var radius_pixels := sqrt(bright_spot(full, 0.99).pixels / PI)
	near(radius_pixels, 3 * 0.266 * 64 / 6.0, 0.75, "a whole disc, with its soft edge")
	show_sky("18:42:40")
	look(cycle.get_sun_direction(), 6.0)
	var total := await shoot("eclipse_total")
	var sky := light_of(color_at(total, Vector2(3, 3)))
	check(sky < 0.15 * light_of(color_at(full, Vector2(3, 3))), "twilight")
	check(light_of(color_at(total, Vector2(32, 32), 3)) <= sky, "the moon")
	check(light_of(color_at(total, Vector2(42, 32))) > 4.0 * sky, "the corona")


func test_an_eclipsed_moon_is_dim_and_red():
	var moons := []
	for time in ["03:00", "06:59"]:
		show_sky("2025-03-14 " + time, {latitude = 40.7, longitude = -74.0})
		look(cycle.get_moon_direction(), 4.0)
		moons.append(color_at(await shoot("red_moon_" + time.left(2)), Vector2(32, 32), 12))
	check(light_of(moons[1]) < 0.2 * light_of(moons[0]), str(moons))
	check(moons[1].r > 1.5 * moons[1].g and moons[1].r > 1.5 * moons[1].b, str(moons))


func test_no_style_at_the_ends_of_its_ranges_draws_a_black_pixel():
	viewport.size = Vector2i(24, 24)
	for end in [0, 1]:
		cycle.sky_style = SkyStyle.new()
		for property in ClassDB.class_get_property_list("SkyStyle", true):
			if property.hint == PROPERTY_HINT_RANGE:
				cycle.sky_style.set(property.name, float(property.hint_string.get_slice(",", end)))
		cycle.get_sky_color(Vector3.UP)
		for view in [["12:05", 0.5], ["18:05", 1.0], ["18:05", 0.3], ["23:00", 0.3]]:
			show_sky("2025-04-12 " + view[0], {cloud_cover = view[1]})
			look(
				cycle.get_moon_direction() if cycle.hour == 23 else cycle.get_sun_direction(), 90.0
			)
			var image := await shoot("extreme_%d_%d_%d" % [end, cycle.hour, 10 * view[1]])
			var darkest := 1.0
			for index in 24 * 24:
				darkest = minf(darkest, image.get_pixel(index % 24, index / 24).v)
			check(darkest > 0.02, "%s at end %d: %f" % [view, end, darkest])
