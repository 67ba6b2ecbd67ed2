extends "res://support/clock_suite.gd"
## Saved states: through Godot's formats, into nodes at any stage, and damaged.

const TRIPS = 20

var path := "user://state_%d" % OS.get_process_id()


func after_each():
	DirAccess.remove_absolute(path)


func through_json(state: Dictionary) -> Dictionary:
	return JSON.parse_string(JSON.stringify(state))


func through_config_file(state: Dictionary) -> Dictionary:
	var written := ConfigFile.new()
	written.set_value("world", "clock", state)
	written.save(path)
	var read := ConfigFile.new()
	read.load(path)
	return read.get_value("world", "clock")


func through_store_var(state: Dictionary) -> Dictionary:
	FileAccess.open(path, FileAccess.WRITE).store_var(state)
	return FileAccess.open(path, FileAccess.READ).get_var()


func through_var_to_str(state: Dictionary) -> Dictionary:
	return str_to_var(var_to_str(state))


## Gives the cycle every part that a state can have, with numbers that a float would round.
func make_busy() -> void:
	cycle.speed = 1.0 / 3.0
	cycle.advance(0.123457)
	cycle.schedule_in('a "quoted"\n\\ 名前', 4000.000001)
	cycle.schedule_at("123", cycle.year, cycle.month, cycle.day + 1)
	cycle.schedule_every("every", 7000.7)
	cycle.schedule_daily("daily", 2, 30)
	cycle.schedule_weekly("weekly", 3)
	cycle.schedule_yearly("yearly", cycle.month, cycle.day + 2)
	cycle.schedule_solar("solar", "sunset", -1.0 / 7.0)
	cycle.hold("bed")
	cycle.fast_forward_to(6, 0, 0.7)
	cycle.release("bed")


func refuses_state(fragment: String, state: Variant) -> void:
	refuses(fragment, cycle.load_state.bind(state), ERR_INVALID_DATA)


func test_a_state_survives_each_format_many_times():
	var formats := [through_json, through_config_file, through_store_var, through_var_to_str]
	for settings in [{year = 9997}, {year = -9998}, {calendar = preset("four_seasons")}]:
		await start_paused(settings)
		make_busy()
		var original := cycle.save_state()
		for through in formats:
			var state := original
			for _trip in TRIPS:
				state = through.call(state)
			var loaded := make(settings)
			equal(loaded.load_state(state), OK)
			equal(loaded.save_state(), original)
			equal(loaded.get_alarms(), cycle.get_alarms())
			loaded.free()
		cycle.free()


func test_a_game_saved_and_loaded_on_every_tick_is_the_same_game():
	var histories := []
	for reloads in [false, true]:
		await start({day_length_minutes = 0.01})
		make_busy()
		heard.clear()
		for _tick in 900:
			await ticks(1)
			if reloads:
				cycle.load_state(through_json(cycle.save_state()))
		histories.append(heard.filter(func(it): return it[0] != "time_jumped"))
		check(heard_of("alarm_fired").size() > 7)
		cycle.free()
	equal(histories[1], histories[0])


func test_a_fast_forward_goes_on_in_a_new_node_loaded_before_or_after_ready():
	await start({time_of_day = 22.0})
	cycle.schedule_daily("owl", 1)
	cycle.fast_forward_to(6, 0, 2.0)
	await ticks(60)
	var state := through_json(through_json(cycle.save_state()))
	for loads_before_ready in [true, false]:
		cycle.free()
		heard.clear()
		cycle = make({scene_mode = DayNightCycle.SCENE_3D})
		listen(cycle)
		if not loads_before_ready:
			add_child(cycle)
		equal(cycle.load_state(state), OK)
		if loads_before_ready:
			add_child(cycle)
		equal(reading(), "2025-04-09 02:00:00")
		equal(cycle.get_active_sun_light().visible, false)
		await ticks(1)
		equal(heard_of("hour_changed")[0], ["hour_changed", 2])
		equal(passage_heard(), [])
		equal(await cycle.fast_forward_finished, true)
		equal([cycle.time_of_day, heard_of("alarm_fired")], [6.0, []])
		await ticks(1)
		near(await seconds_in(60), 30.0, 0.001)


func test_an_autosave_in_a_handler_neither_loses_nor_repeats_a_signal():
	await start_paused()
	cycle.schedule_daily("rent", 0)
	var saves := []
	cycle.day_started.connect(func(_day): saves.append(cycle.save_state()))
	cycle.advance_to(1)
	heard.clear()
	cycle.load_state(through_json(saves[0]))
	equal([clock(), passage_heard()], ["00:00:00", []])
	cycle.advance(60)
	equal(passage_heard(), [["alarm_fired", "rent"]])


func test_a_load_replaces_speed_pause_and_alarms_and_nothing_else():
	await start_paused({speed = -2.0, latitude = 50.0, night_speed = 3.0})
	cycle.schedule_daily("saved", 1)
	cycle.hold("saved")
	var state := cycle.save_state()
	await start()
	cycle.schedule_daily("present", 1)
	cycle.hold("present")
	equal(cycle.load_state(state.merged({"gold": 12, "home": Vector2.ONE})), OK)
	equal([cycle.speed, cycle.paused, cycle.latitude, cycle.night_speed], [-2.0, true, 30.0, 1.0])
	equal([cycle.has_alarm("saved"), cycle.has_alarm("present")], [true, false])
	equal(cycle.get_holds(), PackedStringArray(["present"]))


func test_a_missing_or_mistyped_field_is_refused_by_name():
	await start({save_and_sync_clouds = false})
	make_busy()
	var state := cycle.save_state()
	cycle.advance(HOUR_SECONDS)
	for field in state:
		var truncated := state.duplicate()
		truncated.erase(field)
		# A state holds a setting only if the game has changed it.
		if field not in cycle or field == "calendar":
			refuses_state(field, truncated)
		for value in [null, Vector2.ONE, NAN, "soon", {"a": 1}]:
			refuses_state(field, state.merged({field: value}, true))


func test_a_damaged_part_is_refused_by_its_path():
	await start()
	make_busy()
	var state := cycle.save_state()
	cycle.advance(HOUR_SECONDS)
	var damaged := state.duplicate(true)
	damaged.alarms[2].rule.every.period_micros = "0"
	refuses_state("alarms[2]: period_micros", damaged)
	damaged = state.duplicate(true)
	damaged.alarms[3].rule.daily.erase("time_micros")
	refuses_state("alarms[3].rule.daily: missing field `time_micros`", damaged)
	damaged = state.duplicate(true)
	damaged.alarms.append(damaged.alarms[0])
	refuses_state("alarms[7]: id", damaged)
	damaged = state.duplicate(true)
	damaged.fast_forward.running.target_micros = "0"
	refuses_state("fast_forward: target_micros", damaged)
	refuses_state("instant_micros", state.merged({"instant_micros": "9" + "0".repeat(18)}, true))
	refuses_state("speed", state.merged({"speed": "1e12"}, true))


func test_what_is_no_state_is_refused():
	await start()
	for value in [null, "", 7, [], JSON.stringify(cycle.save_state()), self]:
		refuses_state("must be a Dictionary", value)
	refuses_state("version", {})
	var loop := cycle.save_state()
	loop.alarms = [loop, loop]
	refuses_state("nested", loop)
	loop.clear()


func test_a_newer_state_is_refused():
	await start()
	refuses_state("newer", {"version": cycle.save_state().version + 1})
