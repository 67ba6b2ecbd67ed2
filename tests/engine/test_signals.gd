extends "res://support/clock_suite.gd"
## Which signals come, and in what order, when time passes, is set or is loaded.


func test_the_order_at_one_instant():
	var calendar := preset("four_seasons")
	await start_paused({calendar = calendar, fixed_daylight = true, fixed_sunrise_hour = 0.0})
	cycle.set_datetime(1, 4, 28, 23, 59)
	cycle.schedule_daily("first", 0)
	cycle.schedule_in("second", 60)
	cycle.create_timer(60).timeout.connect(func(): heard.append(["timeout"]))
	heard.clear()
	cycle.advance(60)
	var expected := [
		["year_changed", 2],
		["season_changed", 0],
		["date_changed", 2, 1, 1],
		["hour_changed", 0],
		["minute_changed", 0, 0],
		["day_phase_changed", cycle.PHASE_DAY],
		["day_started", 113],
		["sun_rose"],
		["alarm_fired", "first"],
		["alarm_fired", "second"],
		["timeout"],
	]
	equal(heard, expected)


func test_a_jump_or_a_load_emits_each_difference_once_and_no_passage():
	await start_paused()
	cycle.schedule_daily("lunch", 12)
	var from := cycle.total_seconds
	var morning := cycle.save_state()
	cycle.set_datetime(2026, 12, 24, 23, 30)
	var to := cycle.total_seconds
	var expected := [
		["year_changed", 2026],
		["season_changed", 3],
		["date_changed", 2026, 12, 24],
		["hour_changed", 23],
		["minute_changed", 23, 30],
		["day_phase_changed", cycle.PHASE_NIGHT],
		["time_jumped", from, to],
	]
	equal(heard, expected)
	var evening := cycle.save_state()
	cycle.load_state(morning)
	heard.clear()
	cycle.load_state(evening)
	equal(heard, expected)


func test_a_jump_emits_only_what_differs():
	await start_paused()
	var jumps := {
		"08:00:30": [],
		"08:01": ["minute_changed"],
		"09:01": ["hour_changed", "minute_changed"],
		"2025-04-09": ["date_changed", "hour_changed", "minute_changed"],
	}
	for text in jumps:
		heard.clear()
		cycle.set_datetime_string(text)
		equal(names_heard(), jumps[text] + ["time_jumped"], text)


func test_every_way_of_setting_the_time_is_one_jump():
	await start_paused()
	cycle.schedule_every("often", 60)
	cycle.year = 2026
	cycle.month = 5
	cycle.day = 20
	cycle.time_of_day = 23.0
	cycle.total_seconds += DAY_SECONDS
	cycle.set_datetime(2027, 1, 1)
	cycle.set_datetime_dict({month = 2})
	cycle.set_datetime_string("noon")
	equal(heard_of("time_jumped").size(), 8)
	equal(passage_heard(), [])
	equal(reading(), "2027-02-01 12:00:00")


func test_nothing_is_emitted_before_the_node_enters_the_tree():
	cycle = make({paused = true})
	listen(cycle)
	cycle.set_datetime(2030, 7, 1, 21)
	equal(heard, [])
	add_child(cycle)
	await ticks(1)
	equal(heard_of("date_changed"), [["date_changed", 2030, 7, 1]])
	equal(heard.size(), 6)


func test_a_handler_reads_its_events_own_moment():
	await start_paused({time_of_day = 22.0})
	var seen := []
	cycle.hour_changed.connect(func(hour): seen.append([hour, cycle.time_of_day, cycle.day]))
	cycle.advance(3.5 * HOUR_SECONDS)
	equal(seen, [[23, 23.0, 8], [0, 0.0, 9], [1, 1.0, 9]])
	equal(clock(), "01:30:00")


func test_ticks_and_one_advance_give_the_same_signals():
	await start({day_length_minutes = 0.01})
	cycle.schedule_every("feed", 5000)
	var origin := cycle.save_state()
	var passed_seconds := await seconds_in(100)
	var ticked := heard.duplicate()
	cycle.load_state(origin)
	heard.clear()
	cycle.advance(passed_seconds)
	equal(heard_of("minute_changed").size(), 4000)
	equal(heard, ticked)


func test_a_listener_connected_in_the_middle_of_an_advance_misses_nothing():
	cycle = make({paused = true})
	add_child(cycle)
	await ticks(1)
	var minutes := []
	var note := func(_hour, minute): minutes.append(minute)
	cycle.alarm_fired.connect(func(_id): cycle.minute_changed.connect(note))
	cycle.schedule_daily("listen", 9, 57)
	cycle.advance_to(10, 1)
	equal(minutes, [58, 59, 0, 1])


func test_a_signal_can_be_awaited():
	await start({day_length_minutes = 0.1})
	await cycle.sun_set
	near(cycle.time_of_day, cycle.get_sun_times().sunset, 1e-9)
	equal(await cycle.date_changed, [2025, 4, 9])
	equal(clock(), "00:00:00")


func test_a_new_physics_priority_reorders_two_running_cycles():
	var order := []
	for label in ["first", "second"]:
		cycle = make({day_length_minutes = 0.4})
		cycle.minute_changed.connect(func(_hour, _minute): order.append(label))
		add_child(cycle)
	await ticks(5)
	equal(order.slice(-2), ["first", "second"])
	cycle.process_physics_priority = -1
	await ticks(60)
	equal(order.slice(-2), ["second", "first"])
