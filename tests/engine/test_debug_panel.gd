extends "res://support/clock_suite.gd"
## DayNightDebugPanel.

var panel: DayNightDebugPanel


func before_each():
	await start_paused()
	panel = DayNightDebugPanel.new()
	add_child(panel)
	await frames(1)


func part(part_name: String) -> Control:
	return panel.find_child(part_name, true, false)


func shown_text() -> String:
	panel.refresh()
	return part("Readout").text


func press(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.pressed = true
	get_viewport().push_input(event)


func test_a_saved_layer_and_process_mode_are_kept():
	equal([panel.layer, panel.process_mode], [128, PROCESS_MODE_ALWAYS])
	panel.layer = 7
	panel.process_mode = PROCESS_MODE_PAUSABLE
	var scene := PackedScene.new()
	scene.pack(panel)
	var loaded := scene.instantiate()
	equal([loaded.layer, loaded.process_mode], [7, PROCESS_MODE_PAUSABLE])
	loaded.free()


func test_looking_changes_nothing():
	cycle.speed = 3.0
	cycle.calendar = preset("french_republican")
	var before := observe()
	check("Speed 3.0×" in shown_text(), shown_text())
	equal(observe(), before)


func test_it_scrubs_the_time_the_day_and_the_speed():
	part("Time").value = 13 * 60 + 5
	part("Day").value = 31
	part("Speed").value = 9
	equal([reading(), cycle.speed, passage_heard()], ["2025-02-01 13:05:00", 16.0, []])
	part("+1 day").pressed.emit()
	part("Pause").pressed.emit()
	equal([cycle.day, cycle.paused, heard_of("sun_rose").size()], [2, false, 1])


func test_an_hour_is_that_of_the_last_valid_calendar():
	var calendar := GameCalendar.new()
	calendar.seconds_per_minute = 10
	cycle.calendar = calendar
	cycle.set_datetime(1, 1, 1, 8, 0, 0)
	cycle.schedule_daily("shop", 11, 0)
	expect_error("seconds_per_minute")
	calendar.seconds_per_minute = 0
	panel.refresh()
	part("+1 hour").pressed.emit()
	equal([cycle.hour, cycle.minute], [9, 0])
	check("in 2.0 hours" in shown_text(), shown_text())


func test_it_lists_alarms_and_holds_and_passes_to_the_next_alarm():
	cycle.schedule_daily("shop", 9, 30)
	cycle.hold("dialogue")
	check("shop (daily): in 1.5 hours" in shown_text() and "dialogue" in shown_text(), shown_text())
	part("Next alarm").pressed.emit()
	equal(heard_of("alarm_fired"), [["alarm_fired", "shop"]])


func test_it_sets_the_weather_if_there_is_any():
	check(not part("Snow").is_visible_in_tree())
	var weather := DayNightWeather.new()
	weather.volume_db = -80.0
	cycle.add_child(weather)
	panel.refresh()
	part("Snow").pressed.emit()
	equal([weather.fixed_kind, weather.get_kind()], [DayNightWeather.SNOW, DayNightWeather.SNOW])
	check("Snow, " in shown_text())
	part("Auto").pressed.emit()
	equal(weather.fixed_kind, DayNightWeather.NONE)


func test_its_key_hides_it_also_while_the_tree_is_paused():
	get_tree().paused = true
	press(KEY_F4)
	check(panel.visible)
	press(KEY_F3)
	equal([panel.visible, panel.is_processing_internal()], [false, false])
	press(KEY_F3)
	check(panel.visible)
	get_tree().paused = false


func test_a_client_can_only_look():
	var server := make()
	add_child(server)
	await ticks(1)
	cycle.apply_sync_snapshot(server.get_sync_snapshot())
	check("The server controls this clock" in shown_text())
	check(not part("Time").is_visible_in_tree())
