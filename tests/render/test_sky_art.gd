extends "res://support/sky_suite.gd"
## What a style and `sky_quality` do to the picture: its lower half, its effects and its textures.

const NOON = "2025-03-29 11:00"
const MOONLESS = "2025-03-29 00:00"
const FULL_MOON = "2025-04-12 21:00"


func lights(image: Image) -> Array:
	var all := []
	for y in image.get_height():
		for x in image.get_width():
			all.append(image.get_pixel(x, y).get_luminance())
	return all


func spread(image: Image) -> float:
	var sorted := lights(image)
	sorted.sort()
	return sorted[int(0.95 * sorted.size())] - sorted[int(0.05 * sorted.size())]


## The mean difference between pixels that are `apart` in a row. It is low for a blur.
func detail(image: Image, apart := 1) -> float:
	var shifted := image.get_region(Rect2i(apart, 0, image.get_width() - apart, image.get_height()))
	return difference(image.get_region(Rect2i(Vector2i.ZERO, shifted.get_size())), shifted)


func difference(one: Image, other: Image) -> float:
	var ones := lights(one)
	var others := lights(other)
	var sum := 0.0
	for index in ones.size():
		sum += absf(ones[index] - others[index])
	return sum / ones.size()


func plain_texture(color: Color) -> ImageTexture:
	var image := Image.create_empty(8, 8, false, Image.FORMAT_RGB8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## The green of each pixel, as linear light, from the darkest to the brightest.
func sorted_light(image: Image) -> Array:
	var lights := []
	for y in image.get_height():
		for x in image.get_width():
			lights.append(image.get_pixel(x, y).srgb_to_linear().g)
	lights.sort()
	return lights


## How far the brightest hundredth of the picture stands out from the sky.
func starlight(image: Image) -> float:
	var lights := sorted_light(image)
	var sky: float = lights[lights.size() >> 1]
	return lights.slice(-41).reduce(func(sum, it): return sum + it - sky, 0.0)


## For each block of 8 by 8 pixels, how much its green varies.
func block_contrasts(image: Image) -> Array:
	var contrasts := []
	for y in range(0, 64, 8):
		for x in range(0, 64, 8):
			var lights := sorted_light(image.get_region(Rect2i(x, y, 8, 8)))
			contrasts.append(lights[-4] / lights[3] - 1.0)
	return contrasts


func test_a_sea_of_clouds_is_white_with_relief_and_an_open_sky_mirrors_the_one_above():
	cycle.sky_style.below_horizon = SkyStyle.BELOW_CLOUDS
	show_sky(NOON)
	look(toward(-35.0, 0.0), 50.0)
	var sea := await shoot("cloud_sea")
	check(mean_color(sea).r > 0.65 and spread(sea) > 0.08, str([mean_color(sea), spread(sea)]))

	cycle.sky_style.below_horizon = SkyStyle.BELOW_SKY
	var below := mean_color(await shoot("sky_below"))
	look(toward(35.0, 0.0), 50.0)
	near(below, mean_color(await shoot("sky_above")), 0.03)
	show_sky(MOONLESS)
	look(toward(-35.0, 0.0), 20.0)
	check(lights(await shoot("stars_below")).max() > 0.4, "it has stars")


func test_clouds_shift_with_the_camera_as_the_wind_would_move_them():
	show_sky(NOON, {cloud_cover = 0.4})
	look(toward(60.0, 0.0), 50.0)
	var at_origin := await shoot("clouds_at_origin")
	camera.position.x = 300.0
	await ticks(2)
	check(difference(at_origin, await shoot("clouds_kept")) < 0.002, "they stay by default")
	cycle.cloud_parallax = 1.0
	var shifted := await shoot("clouds_shifted")
	check(difference(at_origin, shifted) > 0.03)
	cycle.cloud_parallax = 10.0
	await ticks(2)
	camera.position.x = 30.0
	await ticks(2)
	check(difference(shifted, await shoot("clouds_shifted_tenfold")) < 0.002)


func test_the_sun_has_a_glare_that_a_style_can_turn_off():
	show_sky("2025-03-29 15:00")
	look(cycle.get_sun_direction(), 30.0)
	var glaring := color_at(await shoot("glare"), Vector2(38, 32))
	cycle.sky_style.sun_glare = 0.0
	var plain := color_at(await shoot("no_glare"), Vector2(38, 32))
	check(glaring.r > 0.88 and glaring.r > plain.r + 0.08, "%s and %s" % [glaring, plain])


func test_shafts_fan_out_from_a_low_sun_among_clouds_and_only_then():
	var changes := []
	for sky in [[6.0, 0.3], [6.0, 0.0], [50.0, 0.3]]:
		show_sky(NOON, {cloud_cover = sky[1]})
		lower_sun_to(sky[0])
		look(toward(sky[0] + 18.0, cycle.get_sun_azimuth()), 40.0)
		cycle.sky_style.light_shafts = 1.0
		var with_shafts := await shoot("shafts_%s_%s" % sky)
		cycle.sky_style.light_shafts = 0.0
		changes.append(difference(with_shafts, await shoot("no_shafts")))
	check(changes[0] > 0.008, str(changes))
	equal(changes.slice(1), [0.0, 0.0])


func test_a_closed_deck_has_relief():
	show_sky(NOON, {cloud_cover = 1.0})
	look(toward(35.0, 0.0), 50.0)
	var image := await shoot("closed_deck")
	check(spread(image) > 0.1 and detail(image, 2) > 0.012, str([spread(image), detail(image, 2)]))


func test_a_moonless_night_tells_the_floor_from_each_wall():
	var box := add_mesh(BoxMesh.new(), Vector3.ZERO)
	box.material_override = StandardMaterial3D.new()
	show_sky(MOONLESS)
	camera.fov = 30.0
	camera.look_at_from_position(Vector3(2, 2, -2), Vector3.ZERO)
	await frames(12)
	var image := await shoot("moonless_box")
	var faces := [Vector3.UP, Vector3.RIGHT, Vector3.FORWARD].map(
		func(normal): return light_of(color_at(image, camera.unproject_position(normal / 2.0), 3))
	)
	check(faces[0] > 1.15 * faces[1] and faces[1] > 1.15 * faces[2], str(faces))


func test_a_narrow_view_resolves_the_milky_way_and_the_edges_of_clouds():
	cycle.sky_style.star_brightness = 0.0
	show_sky("2025-06-25 20:00", {latitude = -25.0})
	# The pixels are as large as at 12 degrees and 720 rows.
	look(toward(36.0, 106.0), 12.0 * 64.0 / 720.0)
	var grain := detail(await shoot("zoomed_milky_way"))
	cycle.sky_style.milky_way_brightness = 0.0
	var dither := detail(await shoot("zoomed_night"))
	check(grain > dither + 0.005, str([grain, dither]))

	show_sky(NOON, {cloud_cover = 0.4})
	viewport.size = Vector2i(8, 720)
	var steepest := 0.0
	for azimuth in [0.0, 40.0, 80.0]:
		look(toward(30.0, azimuth), 12.0)
		var image := await shoot("zoomed_clouds_%d" % azimuth)
		for y in 716:
			steepest = maxf(steepest, absf(image.get_pixel(4, y).r - image.get_pixel(4, y + 4).r))
	check(steepest > 0.12, "the most that red changes in 4 pixels: %s" % steepest)


func test_the_authors_moon_and_night_sky_are_drawn_until_they_are_taken_away():
	cycle.sky_style.star_brightness = 0.0
	show_sky(FULL_MOON)
	look(cycle.get_moon_direction(), 8.0)
	var own := color_at(await shoot("earths_moon"), Vector2(32, 32), 4)
	cycle.sky_style.moon_texture = plain_texture(Color.GREEN)
	var moon := color_at(await shoot("authors_moon"), Vector2(32, 32), 4)
	check(moon.g > 0.7 and moon.r < 0.4, str(moon))
	cycle.sky_style.moon_texture = null
	near(color_at(await shoot("earths_moon"), Vector2(32, 32), 4), own, 0.005)

	var layer := SkyStyle.new()
	layer.night_sky_texture = plain_texture(Color(0.5, 0.0, 0.0))
	cycle.set_style_layer("nebula", layer, 1.0)
	show_sky(MOONLESS)
	look(toward(60.0, 0.0), 30.0)
	var night := mean_color(await shoot("authors_night"))
	check(night.r > 0.35 and night.g < 0.15, str(night))
	show_sky(NOON)
	check(mean_color(await shoot("authors_night_by_day")).r < 0.55, "it doesn't show by day")
	cycle.remove_style_layer("nebula")
	show_sky(MOONLESS)
	check(mean_color(await shoot("earths_night")).r < 0.15)


func test_dawn_and_dusk_each_take_their_own_tint_and_noon_neither():
	look(toward(20.0, 0.0), 30.0)
	var plain := SkyStyle.new()
	var tinted := SkyStyle.new()
	tinted.dawn_color = Color(0.6, 1.0, 1.0)
	tinted.dusk_color = Color(1.0, 1.0, 0.6)
	var losses := []
	for time in ["06:05", "12:00", "18:05"]:
		show_sky("2025-03-29 " + time, {sky_style = plain})
		var before := mean_color(await shoot("untinted"))
		cycle.sky_style = tinted
		losses.append(before - mean_color(await shoot("tinted_" + time.left(2))))
	check(losses[0].r > 0.1 and absf(losses[0].b) < 0.02, "dawn: %s" % losses[0])
	near(losses[1], Color(0, 0, 0, 0), 0.002)
	check(losses[2].b > 0.1 and absf(losses[2].r) < 0.02, "dusk: %s" % losses[2])


func test_an_aurora_hangs_toward_the_nearer_pole_only_when_asked_for():
	hide_stars()
	for latitude in [60.0, -60.0]:
		show_sky(MOONLESS, {latitude = latitude})
		var greens := []
		for view in [[0.0, 0.0], [1.0, 0.0], [1.0, 180.0]]:
			cycle.sky_style.aurora_brightness = view[0]
			look(toward(22.0, view[1] + (0.0 if latitude > 0.0 else 180.0)), 40.0)
			greens.append(mean_color(await shoot("aurora_%s_%s" % view)).g)
		check(greens[1] > greens[0] + 0.06 and greens[2] < greens[0] + 0.02, str(greens))


func test_shooting_stars_cross_the_night_only_when_asked_for():
	hide_stars()
	show_sky(MOONLESS, {paused = false})
	camera.rotation_degrees.x = 90.0
	camera.fov = 150.0
	var brightest := []
	for per_minute in [0.0, 60.0]:
		cycle.sky_style.shooting_stars_per_minute = per_minute
		var most := 0.0
		for _look in 12:
			await ticks(9)
			most = maxf(most, lights(await shoot("shooting_stars_%d" % per_minute)).max())
		brightest.append(most)
	check(brightest[0] < 0.3 and brightest[1] > 0.45, str(brightest))


func test_low_quality_draws_the_same_sky_with_plainer_clouds():
	look(toward(30.0, 250.0), 60.0)
	for time in [NOON, "2025-03-29 17:50", FULL_MOON]:
		show_sky(time, {cloud_cover = 0.35, sky_quality = DayNightCycle.QUALITY_HIGH})
		var high := await shoot("high_" + time.right(5).left(2))
		cycle.sky_quality = DayNightCycle.QUALITY_LOW
		var low := await shoot("low_" + time.right(5).left(2))
		near(mean_color(low), mean_color(high), 0.03, time)
		check(difference(low, high) > 0.001, time)
		check(spread(low) > 0.7 * spread(high), "%s: it still has clouds" % time)


func test_stars_are_as_bright_with_taa_where_there_is_any_even_as_the_camera_turns():
	var has_taa := RenderingServer.get_current_rendering_method() == "forward_plus"
	show_sky(MOONLESS)
	look(toward(40.0, 0.0), 12.0)
	var plain := starlight(await shoot("stars_without_taa"))
	check(plain > 0.3, str(plain))
	viewport.use_taa = has_taa
	look(toward(40.0, 0.0), 12.01)
	await ticks(notice_ticks)
	for degrees_per_frame in [0.0, 0.05] if has_taa else []:
		for frames_left in range(23, -1, -1):
			look(toward(40.0, frames_left * degrees_per_frame), 12.01)
			await frames(1)
		near(starlight(await shoot("stars_with_taa")) / plain, 1.0, 0.25, str(degrees_per_frame))


# On one renderer.
func test_a_gap_in_an_overcast_sky_is_no_flat_hole():
	cycle.sky_style.sun_glare = 0.0
	look(toward(89.0, 0.0), 90.0)
	for day in range(10, 16):
		show_sky("2025-03-%d 08:00" % day, {cloud_cover = 0.94})
		var flattest: float = block_contrasts(await shoot("overcast_above_%d" % day)).min()
		check(flattest > 0.03, "day %d: %s" % [day, flattest])


# On one renderer.
func test_the_land_behind_a_town_that_is_seen_from_above_is_calm():
	show_sky(NOON)
	look(toward(-35.0, 45.0), 20.0)
	var roughest: float = block_contrasts(await shoot("behind_a_town")).max()
	check(roughest < 0.06, str(roughest))
