extends "res://support/switch_suite.gd"
## When a switch is on.


func is_lit_after_advance(light: Light3D, hour: int, minute: int) -> bool:
	cycle.advance_to(hour, minute)
	await frames(1)
	return light.visible


func test_by_default_it_is_on_from_sunset_to_sunrise():
	var light := lamp({fade_seconds = 0.0})
	var seen := {}
	for _step in 24 * 6:
		cycle.advance(600)
		await frames(1)
		seen[cycle.get_day_phase()] = true
		equal(light.visible, not cycle.is_day(), clock())
	equal(seen.size(), 4)


func test_each_flag_is_its_phase():
	var times := {
		DayNightSwitch.NIGHT: "01:00",
		DayNightSwitch.DAWN: "05:30",
		DayNightSwitch.DAY: "12:00",
		DayNightSwitch.DUSK: "18:35",
	}
	for flag in times:
		var light := lamp({phases = flag})
		for other in times:
			go_to(times[other])
			equal(light.visible, flag == other, "%s at %s" % [flag, other])


func test_hours_hold_to_the_minute_and_past_midnight():
	var light := lamp(BY_HOURS.merged({on_hour = 22.1, off_hour = 2.5, fade_seconds = 0.0}))
	for step in [[22, 5, false], [22, 6, true], [0, 0, true], [2, 29, true], [2, 30, false]]:
		equal(await is_lit_after_advance(light, step[0], step[1]), step[2], clock())
	cycle.advance(-1)
	await frames(1)
	check(light.visible, "backwards too")


func test_hours_within_a_day_all_day_and_never():
	for hours in [[9, 17, true, false], [0, 24, true, true], [12, 12, false, false]]:
		var light := lamp(BY_HOURS.merged({on_hour = hours[0], off_hour = hours[1]}))
		go_to("12:00")
		equal(light.visible, hours[2], str(hours))
		go_to("23:59")
		equal(light.visible, hours[3], str(hours))


func test_hours_are_the_calendars_own():
	var calendar := GameCalendar.new()
	calendar.hours_per_day = 30
	calendar.minutes_per_hour = 100
	cycle.calendar = calendar
	var light := lamp(BY_HOURS.merged({on_hour = 27.5, off_hour = 1.0, fade_seconds = 0.0}))
	for step in [[27, 49, false], [27, 50, true], [0, 99, true], [1, 0, false]]:
		equal(await is_lit_after_advance(light, step[0], step[1]), step[2], clock())
	expect_warning("The day has 30 hours")
	switch.on_hour = 31.0
	cycle.advance(10 * DAY_SECONDS)


func test_a_night_save_loaded_at_noon_lights_the_lamp_at_once():
	go_to("23:00")
	var night := cycle.save_state()
	go_to("12:00")
	var light := lamp({fade_seconds = 5.0, stagger_seconds = 5.0})
	check(not light.visible)
	cycle.load_state(night)
	equal([light.visible, light.light_energy, switch.is_on()], [true, 2.0, true])
	await frames(2)
	equal([light.visible, light.light_energy], [true, 2.0])


func test_a_load_while_the_scene_gets_ready_needs_no_frame():
	go_to("23:00")
	var level := Node.new()
	var light := OmniLight3D.new()
	level.add_child(light)
	switched(light)
	var own := make({time_of_day = 12.0})
	level.add_child(own)
	level.ready.connect(func(): own.load_state(cycle.save_state()))
	add_child(level)
	equal([light.visible, switch.get_level()], [true, 1.0])


func test_a_jump_ends_a_fade():
	var light := lamp()
	cycle.advance_to(23)
	await frames(30)
	near(light.light_energy, 1.0, 1e-4)
	go_to("23:30")
	equal(light.light_energy, 2.0)


func test_a_change_of_place_or_calendar_switches_at_once():
	var light := lamp({stagger_seconds = 5.0})
	cycle.longitude = 180.0
	equal([switch.is_on(), light.visible, switch.get_level()], [true, true, 1.0])
	cycle.longitude = 0.0
	equal([switch.is_on(), light.visible, switch.get_level()], [false, false, 0.0])
	cycle.longitude = 180.0
	# An invented world has no longitude, so it is noon again.
	cycle.calendar = GameCalendar.new()
	equal([switch.is_on(), light.visible, switch.get_level()], [false, false, 0.0])


func test_a_setting_that_leaves_the_answer_alone_leaves_the_fade_alone():
	var light := lamp(BY_HOURS)
	cycle.advance_to(18)
	cycle.speed = 2.0
	await frames(15)
	cycle.latitude = 40.0
	await frames(15)
	near(light.light_energy, 1.0, 1e-4)


func test_a_fade_turns_back_from_where_it_is():
	var light := lamp()
	cycle.advance_to(23)
	await frames(30)
	cycle.advance_to(12)
	await frames(15)
	near(light.light_energy, 0.5, 1e-4)
	await frames(16)
	equal([light.visible, light.light_energy], [false, 2.0])
	light.show()
	await frames(2)
	equal([light.visible, light.get_meta_list()], [true, []], "and then it rests")


func test_the_signal_comes_once_for_each_change_that_shows():
	var plain := Node.new()
	var changes := []
	switch = DayNightSwitch.new()
	switch.switched.connect(changes.append)
	plain.add_child(switch)
	add_child(plain)
	cycle.advance(3 * DAY_SECONDS)
	await frames(2)
	cycle.advance_to(23)
	await frames(2)
	for time in ["23:30", "12:00"]:
		go_to(time)
	equal(changes, [false, true, false])


func test_a_stagger_spreads_lamps_over_its_time_alike_each_night():
	var lights := range(20).map(func(_it): return lamp({fade_seconds = 0, stagger_seconds = 1}))
	var nights := []
	for _night in 2:
		go_to("12:00")
		cycle.advance_to(23)
		var lit_at := {}
		for frame in 61:
			await frames(1)
			for light in lights.filter(func(it): return it.visible):
				lit_at.get_or_add(light, frame)
		nights.append(lights.map(func(it): return lit_at.get(it)))
	equal(nights[0], nights[1])
	check(null not in nights[0] and nights[0].max() - nights[0].min() > 30, str(nights[0]))


func test_a_new_schedule_takes_effect():
	var light := lamp({fade_seconds = 0.0})
	switch.phases = DayNightSwitch.DAY
	await frames(1)
	check(light.visible)


func test_without_a_cycle_the_parent_stays_as_it_is_until_one_comes():
	var light := lamp()
	expect_warning("There is no DayNightCycle")
	cycle.free()
	switch.phases = DayNightSwitch.NIGHT
	await frames(3)
	check(not light.visible)
	add_child(make({time_of_day = 23.0}))
	equal([light.visible, light.light_energy], [true, 2.0])


func test_bad_values_are_refused():
	lamp()
	var bad := {
		switch_by = 2,
		phases = 16,
		on_hour = -1.0,
		off_hour = NAN,
		fade_seconds = INF,
		stagger_seconds = -0.5,
	}
	for property in bad:
		var before = switch.get(property)
		expect_error("DayNightSwitch: %s must be" % property)
		switch.set(property, bad[property])
		equal(switch.get(property), before)


func test_a_thousand_switches_add_no_handler_to_an_advance_and_all_end_right():
	var count_handlers := func():
		var passing := SIGNALS.filter(func(it): return it != "time_jumped")
		return passing.map(func(it): return cycle.get_signal_connection_list(it).size())
	lamp(BY_HOURS)
	var handlers_for_one: Array = count_handlers.call()
	var lights := []
	for index in 1000:
		var hours := {on_hour = index / 60.0, off_hour = fmod(index / 60.0 + 12.0, 24.0)}
		lights.append(lamp(BY_HOURS.merged(hours).merged({fade_seconds = 0.0})))
	equal(count_handlers.call(), handlers_for_one)
	for minutes in [30 * 1440, 1, 719, 721, -300, 1439, 1440 + 500]:
		cycle.advance(minutes * 60)
		await frames(1)
		var now := cycle.hour * 60 + cycle.minute
		var is_wrong := func(index):
			return lights[index].visible != (posmod(now - index, 1440) < 720)
		equal(range(1000).filter(is_wrong), [], clock())


func test_a_jump_and_an_advance_back_to_the_same_hour_in_one_frame():
	for properties in [{}, BY_HOURS]:
		var light := lamp(properties.merged({fade_seconds = 0.0}))
		await frames(1)
		go_to("23:00")
		check(light.visible)
		cycle.advance_to(12)
		await frames(1)
		check(not light.visible)


func test_a_place_that_changes_on_every_frame_leaves_the_fade_alone():
	var lights := [lamp(), lamp(BY_HOURS)]
	await frames(1)
	cycle.advance_to(18, 45)
	for _frame in 30:
		cycle.latitude += 0.001
		await frames(1)
	for light in lights:
		near(light.light_energy, 1.0, 1e-4)


func test_a_fade_waits_while_its_switch_is_paused():
	var light := lamp()
	cycle.advance_to(23)
	await frames(15)
	light.process_mode = PROCESS_MODE_DISABLED
	await frames(10)
	light.process_mode = PROCESS_MODE_INHERIT
	await frames(15)
	near(light.light_energy, 1.0, 1e-4)


func test_a_fade_ends_when_its_cycle_goes():
	var light := lamp()
	cycle.advance_to(23)
	await frames(15)
	expect_warning("There is no DayNightCycle")
	cycle.free()
	await frames(2)
	equal([light.visible, light.light_energy, light.get_meta_list()], [true, 2.0, []])


func test_a_handler_of_the_parent_may_jump_or_remove_the_switch():
	var light := lamp()
	light.visibility_changed.connect(go_to.bind("12:00"), CONNECT_ONE_SHOT)
	cycle.advance_to(23)
	await frames(2)
	equal([light.visible, light.light_energy, switch.is_on()], [false, 2.0, false])
	light.visibility_changed.connect(func(): switch.free(), CONNECT_ONE_SHOT)
	cycle.advance_to(23)
	await frames(2)
	equal([light.visible, light.light_energy, light.get_child_count()], [true, 2.0, 0])


func test_a_lamp_that_a_script_sets_in_each_frame_still_fades():
	var light := lamp()
	var flicker := Flicker.new()
	light.add_child(flicker)
	cycle.advance_to(23)
	await frames(30)
	near(light.light_energy, flicker.energy / 2.0, 1e-4)
	await frames(31)
	equal(light.light_energy, flicker.energy)


class Flicker:
	extends Node

	var energy := 4.0

	func _process(_delta):
		energy = 9.0 - energy
		get_parent().light_energy = energy
