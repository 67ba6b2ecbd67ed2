extends "res://support/cycle_suite.gd"
## The sun's and the moon's lights.

const EQUATOR_MORNING = {latitude = 0.0, month = 3, day = 20, time_of_day = 7.0, paused = true}


func add_light(light_name := "DirectionalLight3D", parent: Node = self) -> DirectionalLight3D:
	var light := DirectionalLight3D.new()
	light.name = light_name
	parent.add_child(light)
	return light


func degrees_off_sun(light: DirectionalLight3D) -> float:
	return rad_to_deg(light.global_basis.z.angle_to(cycle.get_sun_direction()))


func look_of(light: DirectionalLight3D) -> Array:
	return [light.transform, light.light_energy, light.light_color, light.visible, light.sky_mode]


func test_an_empty_scene_gets_an_unsaved_sun_whose_shadows_fall_away_from_it():
	await start(EQUATOR_MORNING)
	near(cycle.get_sun_altitude(), 13.14, 0.01)
	near(cycle.get_sun_azimuth(), 90.03, 0.01)
	var sun := cycle.get_active_sun_light()
	check(sun.visible and sun.shadow_enabled)
	check(-sun.global_basis.z.x < -0.9, "light travels toward -X")
	near(degrees_off_sun(sun), 0.07, 0.02, "refraction alone")
	equal([sun.owner, cycle.sun_light], [null, null])


func test_the_light_never_spins_at_the_zenith_or_the_poles():
	for latitude in [0.0, 90.0, -90.0]:
		await start({latitude = latitude, month = 3, day = 20, time_of_day = 11.9, speed = 10.0})
		var sun := cycle.get_active_sun_light()
		var largest_degrees := 0.0
		for _tick in 400:
			var before := sun.global_basis
			await ticks(1)
			check(sun.global_basis.is_finite())
			largest_degrees = maxf(largest_degrees, rad_to_deg(before.x.angle_to(sun.basis.x)))
		near(largest_degrees, 5.0 / 240.0, 0.002, "as fast as the Earth turns")
		cycle.free()


func test_the_scenes_own_light_is_right_under_a_turned_and_scaled_parent():
	var parent := Node3D.new()
	add_child(parent)
	parent.transform = Transform3D(Basis.from_euler(Vector3(1, 2, 3)).scaled(Vector3(1, 2, 3)))
	var light := add_light("Key", parent)
	await start({time_of_day = 12.0, paused = true})
	equal(cycle.get_active_sun_light(), light)
	near(degrees_off_sun(light), 0.0, 0.02)
	parent.rotate_y(1.0)
	await ticks(1)
	near(degrees_off_sun(light), 0.0, 0.02)
	parent.scale = Vector3.ZERO
	await ticks(1)
	check(light.basis.is_finite())


func test_north_degrees_turns_sun_and_moon_in_the_scene_alone():
	await start({latitude = 59.91, longitude = 10.75, utc_offset = 2.0, paused = true})
	cycle.set_datetime(2020, 6, 21, 12, 0, 0)
	var moon := cycle.get_moon_direction()
	var times := cycle.get_sun_times()
	cycle.north_degrees = 42.0
	var sun := cycle.get_sun_direction()
	near(fposmod(rad_to_deg(atan2(sun.x, -sun.z)), 360.0), 192.53, 0.01)
	near(cycle.get_sun_altitude(), 51.00, 0.01)
	near(cycle.get_sun_azimuth(), 150.53, 0.01)
	equal(cycle.get_sun_times(), times)
	near(cycle.get_moon_direction(), moon.rotated(Vector3.UP, deg_to_rad(-42.0)), 1e-6)
	near(degrees_off_sun(cycle.get_active_sun_light()), 0.0, 0.02)


func test_the_sun_warms_fades_and_gives_way_to_the_moon():
	await start({month = 1, day = 14, time_of_day = 12.0, cloud_cover = 0.0, paused = true})
	var sun := cycle.get_active_sun_light()
	var moon := cycle.get_active_moon_light()
	var noon := [sun.light_energy, sun.light_color.b]
	check(not moon.visible)
	cycle.time_of_day = cycle.get_sun_times().sunset - 0.25
	await frames(1)
	check(sun.light_energy < noon[0] * 0.8 and sun.light_color.b < noon[1] * 0.7)
	cycle.time_of_day = 23.0
	await frames(1)
	check(moon.visible and not sun.visible)
	near(moon.global_basis.z, cycle.get_moon_direction(), 0.001)


func test_the_scene_follows_by_the_next_frame_while_the_tree_is_paused():
	await start()
	var sun := cycle.get_active_sun_light()
	get_tree().paused = true
	cycle.time_of_day = 15.0
	await frames(1)
	near(degrees_off_sun(sun), 0.0, 0.05)


func test_the_authors_energy_and_colour_scale_the_sun_and_come_back():
	var light := add_light()
	light.rotation = Vector3(-1.0, 0.5, 0.0)
	light.light_color = Color(1.0, 0.5, 1.0)
	await start({paused = true})
	var energy := light.light_energy
	check(light.light_color.g < 0.5)
	light.light_energy = 3.0
	await ticks(notice_ticks)
	near(light.light_energy, 3.0 * energy, 1e-5)
	cycle.time_of_day = 0.0
	await ticks(1)
	cycle.free()
	var turned := Transform3D(Basis.from_euler(Vector3(-1.0, 0.5, 0.0)))
	equal(look_of(light), [turned, 3.0, Color(1.0, 0.5, 1.0), true, 0])


func test_lights_are_picked_by_name_and_an_assignment_wins():
	var fill := add_light("Fill")
	var untouched := look_of(fill)
	var moon := add_light("MoonLight")
	var sun := add_light("Sun")
	await start()
	equal([cycle.get_active_sun_light(), cycle.get_active_moon_light()], [sun, moon])
	equal(look_of(fill), untouched)
	cycle.sun_light = fill
	equal(cycle.get_active_sun_light(), fill)
	equal(look_of(sun), untouched)
	expect_error("two different lights")
	cycle.moon_light = fill
	equal(cycle.moon_light, null)


func test_a_freed_light_is_one_error_and_the_day_goes_on():
	var light := add_light()
	await start({sun_light = light})
	expect_error("sun_light was freed")
	light.free()
	equal(cycle.sun_light, null)
	await ticks(120)
	equal(cycle.minute, 1)
	near(degrees_off_sun(cycle.get_active_sun_light()), 0.0, 0.05)


func test_light_steps_hold_the_shadows_still():
	await start({day_length_minutes = 20.0, light_step_degrees = 0.25})
	var sun := cycle.get_active_sun_light()
	var turns := 0
	for _tick in 600:
		var before := sun.basis
		await ticks(1)
		turns += int(sun.basis != before)
		check(degrees_off_sun(sun) < 0.3)
	near(turns, 12, 1)


func test_a_jump_is_not_smoothed_by_physics_interpolation():
	get_tree().physics_interpolation = true
	await start()
	var sun := cycle.get_active_sun_light()
	sun.get_global_transform_interpolated()
	await ticks(2)
	cycle.time_of_day = 16.0
	await frames(1)
	near(sun.get_global_transform_interpolated().basis.z, cycle.get_sun_direction(), 0.001)
	get_tree().physics_interpolation = false


func test_other_scene_modes_leave_the_world_alone():
	var light := add_light()
	var authored := look_of(light)
	await start()
	for mode in [DayNightCycle.SCENE_NONE, DayNightCycle.SCENE_2D]:
		cycle.scene_mode = DayNightCycle.SCENE_3D
		await frames(1)
		check(look_of(light) != authored)
		cycle.scene_mode = mode
		await frames(1)
		equal(look_of(light), authored)
		equal([cycle.get_active_sun_light(), get_viewport().world_3d.environment], [null, null])
		equal(cycle.find_children("*", "Light3D", true, false), [])
