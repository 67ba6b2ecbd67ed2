extends "coast_suite.gd"
## Coast's panel, and all that follows it: the HUD, lamps, trees, the signpost and the sundial.

const PLACES := ["Lofoten", "Big Sur", "Galápagos", "Cape Town", "Tasmania", "Brittany"]


func clock() -> DayNightClock:
	return scene.get_node("%Clock")


func pause() -> void:
	click(point_on(clock().get_pause_button()))
	require(cycle.paused)


func test_the_time_slider_holds_the_clock_and_lights_the_lamps():
	equal([clock().get_time_text(), control("TimeText").text], ["18:30", "18:30"])
	var lamp: Light3D = scene.get_node("Shore/Lamp1/Light")
	var beacon: Node3D = scene.get_node("Shore/Islet/Lighthouse/Lamp")
	equal([lamp.visible, beacon.visible], [false, false])
	var middle := point_on(control("Time"))
	set_button(MOUSE_BUTTON_LEFT, true, middle)
	var chosen := cycle.time_of_day
	near(chosen, 12.0, 0.1)
	await ticks(10)
	equal(cycle.time_of_day, chosen)
	set_button(MOUSE_BUTTON_LEFT, false, middle)
	await ticks(10)
	check(cycle.time_of_day > chosen)
	slide("Time", 1.1)
	await ticks(1)
	equal([clock().get_time_text(), clock().get_date_text()], ["23:59", "Sat, April 12"])
	equal([lamp.visible, beacon.visible], [true, true])


func test_date_speed_clouds_and_style():
	slide("Date", 1.1)
	equal([cycle.format("%F %H:%M"), control("DateText").text], ["2025-12-31 18:30", "31 Dec"])
	cycle.year = 2028
	equal([control("Date").value, control("Date").max_value], [366.0, 366.0])
	cycle.advance_to(12, 0)
	equal([cycle.format("%F"), control("Date").max_value], ["2029-01-01", 365.0])
	slide("Clouds", 1.1)
	equal([cycle.cloud_cover, control("CloudsText").text], [1.0, "100%"])
	slide("Speed", -0.1)
	equal(control("SpeedText").text, "-20×")
	var before := cycle.time_of_day
	await ticks(45)
	near(cycle.time_of_day, before - 0.5, 0.001)
	await choose("Style", "Alien")
	equal([cycle.sky_style.resource_name, cycle.cloud_shadows], ["Alien", true])
	click(point_on(scene.get_node("%PanelButton")))
	check(not scene.get_node("%Panel").visible)


func test_the_panel_picks_the_climate_and_the_weather():
	equal(clock().get_weather_text(), "")
	await choose("Climate", "Arctic")
	var weather: DayNightWeather = cycle.get_child(-1)
	equal([weather.climate.resource_name, control("Clouds").editable], ["Arctic", false])
	await choose("Weather", "Storm")
	cycle.advance(1800.0)
	await ticks(2)
	check(clock().get_weather_text().begins_with("Storm"))
	slide("Date", -0.1)
	await ticks(2)
	check(clock().get_weather_text().begins_with("Storm"), "on any date")
	await choose("Weather", "No weather")
	await ticks(2)
	equal([clock().get_weather_text(), control("Clouds").editable], ["", true])


func test_the_drawn_path_and_the_signpost_follow_the_place():
	pause()
	var path: CoastSunPath = scene.get_node("%SunPath")
	var notice: Label3D = scene.get_node("Shore/Signpost/%Notice")
	var beads: MultiMesh = path.get_node("%Beads").multimesh
	check(not path.visible)
	click(point_on(control("ShowPath")))
	check(path.visible)
	for place in PLACES:
		await choose("Place", place)
		for hour in [9, 13, 16]:
			cycle.time_of_day = hour
			var bead := beads.get_instance_transform(hour * CoastSunPath.SAMPLES_PER_HOUR)
			near(bead.origin.normalized(), cycle.get_sun_direction(), 1e-4, place)
		cycle.time_of_day = cycle.get_sun_times()["sunset"]
		check(notice.text.ends_with(cycle.format("Sunset %H:%M")), notice.text)
		var far_out := cycle.get_sun_direction() * 40.0
		var land: float = scene.get_node("Shore/Terrain").get_floor_height(far_out)
		check(land < CoastTerrain.SEA_LEVEL_METRES, "the sun sets over the sea in " + place)
	slide("Latitude", 1.1)
	equal([cycle.latitude, notice.text], [90.0, "Midnight sun"])
	slide("Latitude", -0.1)
	equal([control("LatitudeText").text, notice.text], ["90° S", "Polar night"])


func test_a_visit_to_three_moons_ends_at_the_time_that_it_began():
	pause()
	var before := cycle.format("%F %T %Z")
	await choose("Place", "Three moons")
	equal(control("DateText").text, "14 Gre")
	equal(cycle.get_moons().map(func(it): return it.direction.y > 0.1), [true, true, true])
	await choose("Place", "Brittany")
	equal(cycle.format("%F %T %Z"), before)


func test_everything_follows_a_place_that_a_script_sets():
	pause()
	cycle.latitude = 90.0
	equal(control("LatitudeText").text, "90° N")
	equal(scene.get_node("Shore/Signpost/%Notice").text, "Midnight sun")
	near(scene.get_node("Shore/Sundial/%Rod").basis.y, Vector3.UP, 1e-4)
	check(scene.get_node("%SunPath").directions[0].y > 0.0, "the sun is up at midnight")
	equal(cycle.sky_materials[0].get_shader_parameter("tropical"), 0.0)


## Casts the rod's shadow with the scene's light. Returns how many hours could be read.
func read_sundial(context: String) -> int:
	var rod: Node3D = scene.get_node("Shore/Sundial/%Rod")
	var plate: Node3D = scene.get_node("Shore/Sundial/%Plate")
	var readings := 0
	for hour in 24:
		cycle.time_of_day = hour
		# Nearer the horizon, refraction bends the light and the shadow leaves the plate.
		if cycle.get_sun_altitude() < 15.0:
			continue
		await frames(1)
		var mark: Node3D = plate.get_node("Hour%d" % hour)
		var where := "%s at %d:00" % [context, hour]
		if not mark.visible:
			check(cycle.get_sun_altitude() < 20.0, where + " has no line")
			continue
		equal(mark.get_node("Numeral").text, str(hour))
		var sunward := cycle.get_active_sun_light().global_basis.z
		var shadow := Plane(rod.global_basis.y.cross(sunward).normalized(), rod.global_position)
		var line: Node3D = mark.get_node("Line")
		for end in [Vector3.FORWARD / 2.0, Vector3.BACK / 2.0]:
			# Half the line's width: two minutes at the rim.
			near(shadow.distance_to(line.global_transform * end), 0.0, 0.0125, where)
		var from_rod := (line.global_position - rod.global_position).slide(rod.global_basis.y)
		check(from_rod.dot(sunward) < 0.0, where + " is on the shaded side")
		readings += 1
	return readings


func test_the_sundial_tells_the_clocks_time_at_every_place():
	pause()
	for place in PLACES:
		await choose("Place", place)
		var readings := await read_sundial(place)
		# The equation of time's two extremes, a solstice, and a change to summer time.
		for date in ["2025-02-11", "2025-11-03", "2025-06-21", "2025-03-30"]:
			cycle.set_datetime_string(date)
			readings += await read_sundial(place + " " + date)
		check(readings >= 20, "%s: %d readings" % [place, readings])
	for step in 9:
		cycle.set_datetime_string("2025-12-21" if step < 4 else "2025-06-21")
		slide("Latitude", lerpf(-0.01, 1.01, step / 8.0))
		check(await read_sundial("latitude %s" % cycle.latitude) >= 8)


## The mean colour of a square in the cherry tree's crown.
func crown_color(picture_name: String) -> Color:
	RenderingServer.render_loop_enabled = true
	var image := await picture(picture_name)
	RenderingServer.render_loop_enabled = false
	var crown: Vector3 = scene.get_node("Shore/Cherry1").position + Vector3.UP * 4.4
	var middle := get_viewport().get_camera_3d().unproject_position(crown)
	var square := image.get_region(Rect2i(Vector2i(middle) - Vector2i(16, 16), Vector2i(32, 32)))
	square.generate_mipmaps()
	square.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return square.get_pixel(0, 0)


func test_the_date_slider_takes_the_trees_through_the_seasons():
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	get_viewport().scaling_3d_scale = 0.5
	slide("Time", 0.52)
	slide("Clouds", -0.1)
	var colors := {}
	var shares := {"spring": 0.3, "summer": 0.53, "autumn": 0.76, "winter": 0.08}
	for season in shares:
		scene.get_node("%Panel").show()
		slide("Date", shares[season])
		scene.get_node("%Panel").hide()
		colors[season] = await crown_color("coast_" + season)
	check(colors.spring.r > colors.spring.g and colors.spring.s < 0.4, "pink: %s" % colors)
	near(colors.summer.h * 360.0, 110.0, 30.0, "green")
	near(colors.autumn.h * 360.0, 20.0, 20.0, "orange")
	check(colors.autumn.s > 0.5, "vivid: %s" % colors)
	check(colors.winter.b > colors.winter.r, "the sea shows through: %s" % colors)
