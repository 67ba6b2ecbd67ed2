extends "res://support/canvas_suite.gd"
## Backdrop layers, and the sky of DayNightSky2D.

const LAYER_PIXEL = Vector2i(10, 10)
const HUD_PIXEL = Vector2i(50, 10)
const SKY = {latitude = 45.0, time_of_day = 12.0}


func add_layer(layer: CanvasLayer, x_pixels: float) -> CanvasLayer:
	add_patch(layer, Rect2(x_pixels, 0, 30, 30))
	viewport.add_child(layer)
	return layer


func add_sky(properties := {}) -> DayNightSky2D:
	viewport.get_child(0).hide()
	add_cycle(SKY.merged(properties, true))
	var sky := DayNightSky2D.new()
	viewport.add_child(sky)
	return sky


func color_at(pixel: Vector2i, picture_name: String) -> Color:
	return (await picture("side_" + picture_name, viewport)).get_pixelv(pixel)


## The middle of all that is brighter than `least`.
func bright_centre(image: Image, least: float) -> Vector2:
	var sum := Vector3.ZERO
	for y in range(0, VIEW_PIXELS, 2):
		for x in range(0, VIEW_PIXELS, 2):
			if image.get_pixel(x, y).g > least:
				sum += Vector3(x, y, 1)
	return Vector2(sum.x, sum.y) / sum.z


func test_a_backdrop_is_tinted_with_the_switch_and_the_hud_never():
	viewport.get_child(0).hide()
	add_cycle({time_of_day = 23.99, tint_backdrops = false})
	var backdrop := add_layer(ParallaxBackground.new(), 0)
	add_layer(CanvasLayer.new(), 40)
	near(await color_at(LAYER_PIXEL, "untinted"), GROUND_COLOR, 0.01)
	cycle.tint_backdrops = true
	var night := await color_at(LAYER_PIXEL, "tinted")
	check(night.v < 0.25 and night.v > 0.05, str(night))
	near(await color_at(HUD_PIXEL, "hud"), GROUND_COLOR, 0.01)
	backdrop.add_to_group("day_night_ignore")
	await ticks(notice_ticks)
	near(await color_at(LAYER_PIXEL, "ignored"), GROUND_COLOR, 0.01)
	var late := add_layer(ParallaxBackground.new(), 80)
	near(await color_at(Vector2i(90, 10), "late"), night, 0.01)
	var own_tint := CanvasModulate.new()
	own_tint.color = Color(1, 0, 1)
	late.add_child(own_tint)
	near(await color_at(Vector2i(90, 10), "own_tint"), night * Color(1, 0, 1), 0.01)
	cycle.free()
	near(await color_at(Vector2i(90, 10), "given_back"), GROUND_COLOR * Color(1, 0, 1), 0.01)


func test_the_windows_clear_colour_is_a_backdrop_too():
	var authored := RenderingServer.get_default_clear_color()
	await start({scene_mode = DayNightCycle.SCENE_2D, time_of_day = 0.0, tint_backdrops = true})
	check((await picture("side_clear")).get_pixel(600, 300).v < authored.v / 2.0)
	cycle.free()
	equal(RenderingServer.get_default_clear_color(), authored)


# On one renderer.
func test_the_sun_crosses_from_left_to_right_and_the_other_way_in_the_south():
	var sky := add_sky()
	sky.disc_scale = 12.0
	var centres := []
	for hours in [8.0, 12.0, 16.0]:
		cycle.time_of_day = hours
		centres.append(bright_centre(await picture("side_sun_%d" % hours, viewport), 0.98))
	# 45 degrees up is tan(22.5) of the way to the zenith.
	near(centres[1], Vector2(160, 240 - 0.85 * VIEW_PIXELS * 0.414), 3.0)
	near(centres[0], Vector2(VIEW_PIXELS - centres[2].x, centres[2].y), 4.0)
	check(centres[0].x < 100.0 and centres[0].y > centres[1].y + 20.0, str(centres))
	cycle.latitude = -45.0
	near(bright_centre(await picture("side_sun_south", viewport), 0.98), centres[0], 4.0)


func test_the_night_has_a_moon_and_stars_and_takes_no_tint():
	add_sky({time_of_day = 0.0, moon_every_night = true, tint_backdrops = false}).disc_scale = 10.0
	var untinted := await picture("side_night", viewport)
	near(bright_centre(untinted, 0.6).x, 160.0, 5.0, "the full moon stands in the south")
	cycle.tint_backdrops = true
	equal((await picture("side_night_tinted", viewport)).get_data(), untinted.get_data())
	cycle.sky_style = SkyStyle.new()
	cycle.sky_style.star_brightness = 0.0
	var starless := await picture("side_starless", viewport)
	check(starless.compute_image_metrics(untinted, false).max > 30.0)


# On one renderer.
func test_the_horizon_is_where_it_is_put_and_follows_the_camera_by_the_parallax():
	var sky := add_sky({time_of_day = 17.0, cloud_cover = 0.4})
	var first := await picture("side_horizon", viewport)
	sky.horizon = 0.5
	sky.parallax = Vector2(0.0, 0.5)
	equal(sky.get_horizon_pixels(), 160.0)
	viewport.canvas_transform.origin = Vector2(-500, 160)
	equal(sky.get_horizon_pixels(), 240.0)
	equal((await picture("side_followed", viewport)).get_data(), first.get_data())
	sky.parallax.x = 0.1
	check((await picture("side_shifted", viewport)).compute_image_metrics(first, false).mean > 2.0)


func test_pixel_size_draws_even_squares():
	add_sky({cloud_cover = 0.4}).pixel_size = 4
	var image := await picture("side_pixels", viewport)
	var squares := image.duplicate()
	squares.resize(VIEW_PIXELS / 4, VIEW_PIXELS / 4, Image.INTERPOLATE_NEAREST)
	check(squares.get_pixel(0, 0) != squares.get_pixel(0, 50))
	squares.resize(VIEW_PIXELS, VIEW_PIXELS, Image.INTERPOLATE_NEAREST)
	equal(squares.get_data(), image.get_data())


func test_the_sky_is_the_same_under_hdr_2d_and_is_gone_without_a_cycle():
	var sky := add_sky()
	var plain := await color_at(Vector2i(30, 100), "plain")
	viewport.use_hdr_2d = true
	var hdr := await color_at(Vector2i(30, 100), "hdr")
	var is_linear := OS.get_environment("TEST_RENDERER") != "gl_compatibility"
	near(hdr.linear_to_srgb() if is_linear else hdr, plain, 0.02)
	viewport.use_hdr_2d = false
	equal(cycle.sky_materials, [])
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	near(
		await color_at(Vector2i(30, 100), "unfed"), RenderingServer.get_default_clear_color(), 0.01
	)
	for property in ["horizon", "pixel_size", "field_of_view_degrees", "disc_scale"]:
		var before: Variant = sky.get(property)
		expect_error(property)
		sky.set(property, 0 if property == "pixel_size" else NAN)
		equal(sky.get(property), before)
