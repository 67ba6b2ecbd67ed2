extends "res://support/clock_suite.gd"
## Clouds, wind, the moon and interiors, as a script sees them without a picture.

const NOON = {scene_mode = DayNightCycle.SCENE_3D, time_of_day = 12.0, cloud_cover = 0.0}
const LONDON = {latitude = 51.5, longitude = -0.1}


func environment() -> Environment:
	return cycle.get_active_world_environment().environment


func ambient_light() -> float:
	return environment().ambient_light_color.srgb_to_linear().get_luminance()


## The sun's visibility over the next hours, which tells one set of clouds from another.
func clouds_ahead() -> Array:
	var start_seconds := cycle.total_seconds
	var seen := []
	for step in 40:
		cycle.total_seconds = start_seconds + 300.0 * step
		seen.append(cycle.get_sun_visibility())
	cycle.total_seconds = start_seconds
	return seen


func test_a_full_moon_lights_the_night_and_a_new_one_leaves_it_playable():
	await start_paused(NOON.merged(LONDON))
	go_to("2025-01-14 00:00")
	near(
		Vector2(cycle.get_moon_altitude(), cycle.get_moon_illumination()),
		Vector2(63.53, 0.999),
		0.01
	)
	check(cycle.get_active_moon_light().visible and not cycle.get_active_sun_light().visible)
	near(cycle.get_illuminance(), 0.25, 0.1)
	go_to("2025-01-30 00:00")
	near(cycle.get_moon_altitude(), -57.11, 0.02)
	near(cycle.get_moon_illumination(), 0.004, 0.001)
	check(not cycle.get_active_moon_light().visible)
	var usual := ambient_light()
	check(usual > 0.04, str(usual))
	cycle.night_brightness = 1.0
	check(ambient_light() > 2.0 * usual)
	cycle.moon_every_night = true
	check(cycle.get_active_moon_light().visible)
	near(cycle.get_moon_direction(), -cycle.get_sun_direction(), 1e-5)


func test_moon_times_have_a_key_for_each_event_that_happens():
	await start_paused(LONDON)
	var key_counts := {}
	for day in range(1, 31):
		cycle.day = day
		var times := cycle.get_moon_times()
		equal([times.always_up, times.always_down], [false, false])
		for event in ["moonrise", "moonset"].filter(func(it): return it in times):
			key_counts[event] = key_counts.get(event, 0) + 1
			cycle.time_of_day = times[event]
			near(cycle.get_moon_altitude(), -0.83, 0.001)
			equal(cycle.get_moon_azimuth() < 180.0, event == "moonrise")
	equal(key_counts, {moonrise = 29, moonset = 29})


func test_an_invented_calendar_has_a_moon_of_its_own_period():
	var calendar := GameCalendar.new()
	calendar.lunar_period_days = 8.0
	await start_paused({calendar = calendar})
	var phase := cycle.get_moon_phase()
	for quarter in range(1, 5):
		cycle.advance(2 * DAY_SECONDS)
		near(wrapf(cycle.get_moon_phase() - phase - 0.25 * quarter, -0.5, 0.5), 0.0, 0.005)


func test_only_one_light_is_ever_on():
	await start_paused(NOON.merged({day = 12}))
	var lit := {}
	for minute in 1440:
		cycle.time_of_day = minute / 60.0
		lit[[cycle.get_active_sun_light().visible, cycle.get_active_moon_light().visible]] = true
	check([true, false] in lit and [false, true] in lit and [true, true] not in lit, str(lit))


func test_light_shadows_and_fog_follow_a_tween_of_cloud_cover():
	await start(NOON)
	var sun := cycle.get_active_sun_light()
	var clear := [sun.light_energy, environment().fog_density, environment().fog_light_color]
	var clear_lux := cycle.get_illuminance()
	equal([cycle.get_sun_visibility(), sun.shadow_opacity], [1.0, 1.0])
	await create_tween().tween_property(cycle, "cloud_cover", 1.0, 1.0).finished
	await ticks(1)
	near(cycle.get_sun_visibility(), 0.0, 0.001)
	near(sun.shadow_opacity, 0.0, 0.01)
	check(sun.light_energy < 0.3 * clear[0] and cycle.get_illuminance() < 0.3 * clear_lux)
	check(environment().fog_density > 1.5 * clear[1])
	check(environment().fog_light_color.s < 0.15 and clear[2].s > 0.15, "from blue to grey")
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	near(cycle.get_sun_visibility(), 0.0, 0.001)


func test_a_cloud_over_the_sun_dims_the_light_by_cloud_dimming_under_any_style():
	await start_paused(NOON.merged({cloud_cover = 0.5}, true))
	for style in [null, load("res://addons/day_night_cycle/styles/storybook.tres")]:
		cycle.sky_style = style
		while cycle.get_sun_visibility() > 0.05 and cycle.cloud_seed < 100:
			cycle.cloud_seed += 1
		var energies := []
		for share in [0.0, 0.5, 1.0]:
			cycle.cloud_dimming = share
			energies.append(cycle.get_active_sun_light().light_energy)
		check(energies[2] < 0.5 * energies[0])
		near(energies[1], (energies[0] + energies[2]) / 2.0, 1e-4)


func test_with_parallax_the_light_follows_the_cloud_over_the_camera_and_queries_do_not():
	var camera := Camera3D.new()
	add_child(camera)
	await start_paused(NOON.merged({cloud_cover = 0.5, cloud_parallax = 10.0}, true))
	var sun := cycle.get_active_sun_light()
	var visibility := cycle.get_sun_visibility()
	var energies := []
	for step in 20:
		camera.position.x = 40.0 * step
		await ticks(1)
		energies.append(sun.light_energy)
	check(energies.min() < 0.5 * energies.max(), str(energies))
	equal(cycle.get_sun_visibility(), visibility)
	cycle.cloud_parallax = 0.0
	await ticks(1)
	equal(sun.light_energy, energies[0])


func test_indoors_has_one_light_at_any_hour_and_the_clock_carries_on():
	await start(NOON.merged({indoor_blend = 1.0, day = 12}))
	var seen := []
	for hours in [12.0, 0.0]:
		cycle.time_of_day = hours
		near(await seconds_in(60), 30.0, 1e-3)
		seen.append([environment().ambient_light_color, environment().fog_light_color])
		equal([environment().ambient_light_sky_contribution, environment().fog_density], [0.0, 0.0])
		check(
			not cycle.get_active_sun_light().visible and not cycle.get_active_moon_light().visible
		)
	equal(seen[0], seen[1])
	near(seen[0][0], SkyStyle.new().indoor_color, 1e-4)
	cycle.time_of_day = 12.0
	cycle.indoor_blend = 0.5
	var halfway := cycle.get_active_sun_light().light_energy
	cycle.indoor_blend = 0.0
	near(halfway / cycle.get_active_sun_light().light_energy, 0.5, 1e-3)


func test_wind_and_its_clouds_come_back_through_json_and_cover_does_not():
	await start_paused({cloud_cover = 0.5, save_and_sync_clouds = false})
	cycle.advance(HOUR_SECONDS)
	var before := cycle.get_sun_visibility()
	cycle.wind = Vector2(-31.5, 7.25)
	near(cycle.get_sun_visibility(), before, 1e-4)
	var clouds := clouds_ahead()
	var saved := JSON.stringify(JSON.parse_string(JSON.stringify(cycle.save_state())))
	await start_paused()
	equal(cycle.load_state(JSON.parse_string(saved)), OK)
	equal([cycle.wind, cycle.cloud_cover], [Vector2(-31.5, 7.25), 0.3])
	cycle.cloud_cover = 0.5
	equal(clouds_ahead(), clouds)
	cycle.cloud_seed = 1
	check(clouds_ahead() != clouds)


func test_bad_weather_is_refused():
	await start_paused()
	for property in ["cloud_cover", "cloud_dimming", "night_brightness", "indoor_blend"]:
		for value in [-0.1, 1.1, NAN, INF]:
			refuses_value(property, value)
	for value in [-0.1, 101.0, NAN]:
		refuses_value("cloud_parallax", value)
	for value in [-1, 2]:
		refuses_value("sky_quality", value)
	refuses_value("wind", Vector2(NAN, 0))
	refuses_value("wind", Vector2(0, 1001))
	for direction in [Vector3.ZERO, Vector3(NAN, 0, 0), Vector3.INF]:
		refuses("direction", cycle.get_sky_color.bind(direction), Color.BLACK)


func test_the_skys_colour_needs_no_scene_and_turns_with_north():
	await start_paused({time_of_day = 18.3, cloud_cover = 0.0})
	var west := cycle.get_sky_color(Vector3(-50, 1, 0))
	check(west.r > 1.5 * west.b and cycle.get_sky_color(Vector3.UP).b > 0.4)
	near(cycle.get_sky_color(Vector3(-1, -1, 0)), cycle.get_sky_color(Vector3.LEFT), 1e-4)
	cycle.north_degrees = 90.0
	near(cycle.get_sky_color(Vector3(0, 1, -50)), west, 1e-4)


func test_sky_materials_takes_any_array_of_shader_materials():
	await start_paused(NOON)
	var material := ShaderMaterial.new()
	cycle.set("sky_materials", [material, null])
	cycle.sky_materials.append(material)
	await ticks(1)
	equal(cycle.sky_materials, [material, null, material])
	equal(cycle.sky_materials.get_typed_class_name(), &"ShaderMaterial")
	refuses_value("sky_materials", [StandardMaterial3D.new()])
	refuses_value("sky_materials", [material, 3])
	var listed := cycle.get_property_list().filter(func(it): return it.name == "sky_materials")
	check(listed[0].hint_string.ends_with("ShaderMaterial"), "the inspector offers only those")
