extends "res://support/canvas_suite.gd"
## Volumes and rooms in 2D, as they are drawn.

const INDOOR_COLOR = Color(0.3, 0.25, 0.2)
const INSIDE = Vector2i(100, 160)
const OUTSIDE = Vector2i(240, 160)


func add_room() -> DayNightVolume2D:
	var room := DayNightVolume2D.new()
	room.position = INSIDE
	room.size = Vector2(120, 200)
	room.indoors = true
	viewport.add_child(room)
	cycle.sky_style = SkyStyle.new()
	cycle.sky_style.indoor_color = INDOOR_COLOR
	return room


func add_lamp(place: Vector2) -> PointLight2D:
	var lamp := PointLight2D.new()
	lamp.texture = texture_of(Vector2i(16, 16))
	lamp.energy = 0.5
	lamp.position = place
	viewport.add_child(lamp)
	return lamp


func shoot(picture_name: String) -> Image:
	await ticks(2)
	return await picture(picture_name, viewport)


func test_a_room_has_its_indoor_colour_and_the_ground_outside_is_sunlit():
	add_cycle()
	var room := add_room()
	room.indoor_edge_pixels = 40.0
	var image := await shoot("room_2d")
	near(image.get_pixelv(INSIDE), GROUND_COLOR * INDOOR_COLOR, 0.015)
	near(image.get_pixelv(OUTSIDE), GROUND_COLOR, 0.015)
	near(image.get_pixel(180, 160), GROUND_COLOR * INDOOR_COLOR.lerp(Color.WHITE, 0.5), 0.04)
	room.rotation_degrees = 90.0
	room.indoor_edge_pixels = 0.0
	image = await shoot("room_2d_turned")
	near(image.get_pixel(197, 160), GROUND_COLOR * INDOOR_COLOR, 0.015)
	near(image.get_pixel(203, 160), GROUND_COLOR, 0.015)
	near(image.get_pixel(100, 230), GROUND_COLOR, 0.015)


func test_it_has_that_colour_with_hdr_2d_too():
	viewport.use_hdr_2d = true
	add_cycle()
	add_room()
	var color := (await shoot("room_2d_hdr")).get_pixelv(INSIDE)
	var is_linear := RenderingServer.get_current_rendering_method() != "gl_compatibility"
	near(color.linear_to_srgb() if is_linear else color, GROUND_COLOR * INDOOR_COLOR, 0.04)


func test_lamps_shine_in_a_room_from_their_first_frame_whenever_they_come():
	add_cycle()
	var lamps := [add_lamp(Vector2(60, 100)), add_lamp(Vector2(80, 100))]
	add_room()
	add_room()
	await ticks(2)
	lamps.append(add_lamp(Vector2(100, 100)))
	lamps.pop_front().free()
	var image := await picture("room_2d_lamps", viewport)
	for lamp in lamps:
		near(image.get_pixelv(lamp.position).r, GROUND_COLOR.r * (INDOOR_COLOR.r + 0.5), 0.015)


func test_a_room_never_glows_at_night_and_goes_with_the_cycle():
	add_cycle({time_of_day = 0.0, night_brightness = 0.0})
	add_room()
	var image := await shoot("room_2d_night")
	check(
		image.get_pixelv(INSIDE).get_luminance() < 1.2 * image.get_pixelv(OUTSIDE).get_luminance()
	)
	cycle.free()
	near((await shoot("room_2d_no_cycle")).get_pixelv(INSIDE), GROUND_COLOR, 0.005)


func test_a_style_tints_the_screen_while_its_middle_is_in_the_volume():
	add_cycle({time_of_day = 0.0})
	var volume := DayNightVolume2D.new()
	volume.style = SkyStyle.new()
	volume.style.night_color = Color.GREEN
	volume.position = CENTRE
	viewport.add_child(volume)
	var inside := (await shoot("volume_2d")).get_pixelv(OUTSIDE)
	volume.position.x += 300.0
	var outside := (await shoot("volume_2d_left")).get_pixelv(OUTSIDE)
	check(inside.g > 1.5 * inside.b and outside.b > outside.g, "%s and %s" % [inside, outside])
