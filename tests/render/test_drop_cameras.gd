extends "res://support/drops_3d_suite.gd"
## Drops and bolts through any camera, with any anti-aliasing, and near lamps.


func light_in(image: Image) -> float:
	var sum := 0.0
	for index in PIXELS * PIXELS:
		sum += light_of(image.get_pixel(index % PIXELS, index / PIXELS))
	return sum


func test_rain_and_snow_fill_an_orthographic_picture_evenly():
	camera.position = Vector3(0, 60, 60)
	for row in [
		[20.0, -45.0, DayNightWeather.RAIN],
		[60.0, -90.0, DayNightWeather.RAIN],
		[60.0, -30.0, DayNightWeather.SNOW]
	]:
		camera.set_orthogonal(row[0], 0.05, 500.0)
		camera.rotation_degrees.x = row[1]
		weather.fixed_kind = row[2]
		await frames(2)
		var image := await shoot("orthographic_%d_%d" % [row[0], row[2]])
		var shares := range(9).map(
			func(it): return drop_share(image, Rect2i(it % 3 * 53, it / 3 * 53, 53, 53))
		)
		check(shares.min() > 0.03 and shares.min() > 0.5 * shares.max(), "%s: %s" % [row, shares])


func test_rain_survives_taa():
	# So few that they don't overlap, as on a large screen.
	weather.drop_amount = 0.12
	await frames(2)
	var plain := light_in(await shoot("rain_without_taa"))
	# The other renderers warn that they lack it, and are to draw the rain as before.
	viewport.use_taa = RenderingServer.get_current_rendering_method() == "forward_plus"
	await frames(18)
	var blurred := light_in(await shoot("rain_with_taa"))
	check(blurred > 0.75 * plain and blurred < 2.0 * plain, "%s, %s" % [plain, blurred])


func test_rain_and_bolts_leave_no_dark_specks_with_msaa():
	backdrop.background_color = Color(0.3, 0.3, 0.3)
	viewport.msaa_3d = Viewport.MSAA_4X
	weather.flashes = false
	await frames(2)
	weather.strike(Vector3(0, 0, -300))
	var image := await shoot("msaa")
	var greens := range(PIXELS * PIXELS).map(
		func(it): return image.get_pixel(it % PIXELS, it / PIXELS).g
	)
	check(greens.min() > 0.28 and greens.max() > 0.8, "%s to %s" % [greens.min(), greens.max()])


func test_a_lamp_makes_night_rain_warm():
	cycle.time_of_day = 0.0
	camera.far = 5.0
	var unlit := mean_color(await shoot("rain_unlit"))
	var lamp := OmniLight3D.new()
	lamp.position = camera.position + Vector3.FORWARD * 3.0
	lamp.light_color = Color.ORANGE
	add_child(lamp)
	await frames(2)
	var lit := mean_color(await shoot("rain_by_a_lamp"))
	check(unlit.r < unlit.b and lit.r > 1.2 * lit.b and lit.r > 1.5 * unlit.r, str([unlit, lit]))


func test_a_strike_20_metres_away_forks_and_glows_at_the_ground():
	weather.drop_amount = 0.0
	camera.rotation_degrees.x = 20.0
	var foot := Vector3(0, 0, -20)
	weather.strike(foot)
	var image := await shoot("near_bolt")
	var forked_rows := 0
	var lefts := []
	for y in range(0, 90):
		var is_bright := func(x): return image.get_pixel(x, y).g > 0.4
		var starts := range(1, PIXELS).filter(
			func(x): return is_bright.call(x) and not is_bright.call(x - 1)
		)
		forked_rows += int(starts.size() > 1)
		lefts.append_array(starts)
	check(forked_rows > 15 and lefts.max() - lefts.min() > 12, str([forked_rows, lefts]))
	var beside := camera.unproject_position(foot + Vector3(1.5, -0.5, 0))
	check(color_at(image, beside).g > 0.15, str(color_at(image, beside)))
