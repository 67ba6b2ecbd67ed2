extends "res://support/hud_suite.gd"
## The clock HUD's pixels.

const BACKDROP = Color(1.0, 0.0, 1.0)

var viewport := SubViewport.new()
var image: Image
var zoom := 1


func before_each():
	RenderingServer.set_default_clear_color(BACKDROP)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.disable_3d = true
	viewport.size_2d_override = Vector2i(280, 120)
	viewport.size_2d_override_stretch = true
	add_child(viewport)
	await start_paused({latitude = 0.0, month = 3, day = 14, time_of_day = 12.0})
	add_hud({position = Vector2(4, 4), show_pause_button = true}, viewport)


func look(picture_name: String) -> void:
	viewport.size = viewport.size_2d_override * zoom
	image = await picture("hud_" + picture_name, viewport)


## At `share` of the part's rectangle.
func color_at(part_name: String, share := Vector2(0.5, 0.5)) -> Color:
	var rect := part(part_name).get_global_rect()
	return image.get_pixelv((rect.position + rect.size * share) * zoom)


func is_sun(color: Color) -> bool:
	return color.r > 0.95 and color.g > 0.8 and color.b < 0.6


## The middle of the sun's pixels, in the dial's radii from its centre.
func find_sun() -> Vector2:
	var sum := Vector2.ZERO
	var count := 0
	for index in 96 * 48:
		var share := Vector2(index % 96 + 0.5, index / 96 + 0.5) / 96.0
		if share.distance_to(Vector2(0.5, 0.5)) < 0.42 and is_sun(color_at("Dial", share)):
			sum += share * 2.0 - Vector2.ONE
			count += 1
	return sum / count


func test_the_sky_and_the_blocks_through_a_day_from_the_first_frame_after_a_jump():
	for step in [["06:05", 2], ["12:00", 4], ["18:10", 5], ["23:00", 6]]:
		go_to(step[0])
		await look(step[0].left(2) + "h")
		var east := color_at("Dial", Vector2(0.2, 0.47))
		var west := color_at("Dial", Vector2(0.8, 0.47))
		match step[0]:
			"06:05":
				check(east.r > east.b and east.r > west.r, "the east glows")
			"12:00":
				check(west.b > 0.85 and west.b > west.r, "the day is blue")
			"18:10":
				check(west.r > west.b and west.r > east.r, "the west glows")
			_:
				check(west.get_luminance() < 0.3, "the night is dark")
		for block in 6:
			equal(color_at("Blocks", Vector2((block + 0.5) / 6, 0.4)).r > 0.9, block < step[1])
		near(color_at("Dial", Vector2(0.05, 0.05)), BACKDROP, 0.01, "the dial is masked")


# On one renderer.
func test_the_sun_moves_fifteen_degrees_an_hour():
	var suns := []
	for time in ["09:00", "12:00", "15:00"]:
		go_to(time)
		await look("sun")
		suns.append(find_sun())
	near(rad_to_deg((suns[1] - suns[0]).angle_to(suns[2] - suns[1])), 45.0, 3.0)


func test_the_first_quarter_is_lit_on_the_right_in_the_north_only():
	for latitude in [50.0, -35.0]:
		cycle.latitude = latitude
		go_to("2025-01-06 21:00")
		await look("moon")
		equal(color_at("Moon", Vector2(0.75, 0.6)).r > 0.7, latitude > 0.0)
		equal(color_at("Moon", Vector2(0.25, 0.6)).r > 0.7, latitude < 0.0)


## 6 times 640 x 360 is 4K.
func test_edges_are_smooth_and_stay_a_pixel_wide_up_to_4k():
	# That leaves the dark outline, wide enough to tell its edge from what lies behind.
	hud.add_theme_color_override("rim_color", Color.TRANSPARENT)
	for each_zoom in [1, 6]:
		zoom = each_zoom
		await look("zoom_%d" % zoom)
		var rect := part("Dial").get_global_rect()
		var rows := range((rect.position.y + 24) * zoom, (rect.end.y - 24) * zoom)
		var blended := 0
		for y in rows:
			var x := 0
			while image.get_pixel(x, y).b > 0.2:
				blended += int(image.get_pixel(x, y).b < 0.98)
				x += 1
		var per_row := float(blended) / rows.size()
		check(per_row > 0.5 and per_row < 1.5, "%s blended pixels at %d" % [per_row, zoom])


# On one renderer.
func test_theme_items_restyle_each_part():
	var green := StyleBoxFlat.new()
	green.bg_color = Color.GREEN
	green.set_content_margin_all(8)
	hud.theme = Theme.new()
	hud.theme.set_stylebox("panel", "DayNightClock", green)
	hud.theme.set_color("block_unlit_color", "DayNightClock", Color.BLUE)
	var icons := {
		season_0 = stripes([Color.RED]),
		pause = stripes([Color.RED]),
		play = stripes([Color.CYAN]),
		moon_phases = stripes([Color.BLACK, Color.RED, Color.YELLOW, Color.BLUE]),
		dial_wheel = stripes([Color.RED, Color.BLUE]),
		dial_frame = stripes([Color.TRANSPARENT]),
	}
	for item in icons:
		hud.theme.set_icon(item, "DayNightClock", icons[item])
	go_to("18:00")
	await look("themed")
	for sample in [
		["Panel", Vector2(0.99, 0.5), Color.GREEN],
		["Blocks", Vector2(0.92, 0.4), Color.BLUE],
		["Season", Vector2(0.5, 0.5), Color.RED],
		["Pause", Vector2(0.5, 0.5), Color.CYAN],
		["Moon", Vector2(0.5, 0.5), Color.YELLOW],
		["Dial", Vector2(0.5, 0.2), Color.RED],
		["Dial", Vector2(0.5, 0.8), Color.BLUE],
		["Dial", Vector2(0.1, 0.1), BACKDROP],
	]:
		near(color_at(sample[0], sample[1]), sample[2], 0.02, sample[0])
