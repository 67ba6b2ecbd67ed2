extends "res://support/clock_suite.gd"
## `follow_system_clock`. These tests hold at any date, and however slowly they run.


func test_the_system_clock_takes_charge_with_one_jump():
	await start({time_zone = "Asia/Tokyo"})
	var earliest := Time.get_unix_time_from_system()
	cycle.follow_system_clock = true
	await ticks(5)
	var shown := cycle.total_seconds
	check(earliest - 0.001 <= shown and shown <= Time.get_unix_time_from_system() + 0.001)
	equal(cycle.format("%FT%T"), Time.get_datetime_string_from_unix_time(int(shown) + 9 * 3600))
	equal([heard_of("time_jumped").size(), cycle.get_rate()], [1, 1.0])
	refuses("follow_system_clock", cycle.advance.bind(60), ERR_UNAUTHORIZED)
	refuses_value("time_of_day", 3.0, "follow_system_clock")
	cycle.follow_system_clock = false
	near(await seconds_in(60), 30.0, 0.001)


func test_the_system_clock_passes_the_time_since_a_save_and_jumps_back_from_the_future():
	for away_days in [3.5, -3.5]:
		var earlier := make()
		earlier.total_seconds = Time.get_unix_time_from_system() - away_days * DAY_SECONDS
		earlier.schedule_every("feed", DAY_SECONDS)
		await start({follow_system_clock = true})
		ignore_minutes()
		equal(cycle.load_state(earlier.save_state()), OK)
		earlier.free()
		heard.clear()
		await ticks(1)
		equal(heard_of("alarm_fired").size(), 3 if away_days > 0 else 0)
		equal(heard_of("time_jumped").size(), 0 if away_days > 0 else 1)
		cycle.free()


func test_a_long_absence_is_spread_over_frames_and_loses_nothing():
	var earlier := make()
	var left_seconds := floorf(Time.get_unix_time_from_system()) - 360 * DAY_SECONDS
	earlier.total_seconds = left_seconds
	earlier.schedule_every("feed", 600)
	cycle = make({follow_system_clock = true})
	add_child(cycle)
	cycle.load_state(earlier.save_state())
	earlier.free()
	var counts := [0, 0]
	cycle.minute_changed.connect(func(_hour, _minute): counts[0] += 1)
	cycle.alarm_fired.connect(func(_id): counts[1] += 1)
	var frame_count := 0
	while cycle.is_catching_up():
		await frames(1)
		frame_count += 1
	check(frame_count > 2, str(frame_count))
	var minutes := floori(cycle.total_seconds / 60.0) - floori(left_seconds / 60.0)
	check(minutes >= 360 * 1440)
	# The first tick tells the minute once more.
	equal(counts, [minutes + 1, floori((cycle.total_seconds - left_seconds) / 600.0)])


func test_more_firings_than_one_tick_allows_are_no_endless_loop():
	var earlier := make()
	earlier.total_seconds = Time.get_unix_time_from_system() - 120 * DAY_SECONDS
	earlier.schedule_every("second", 1)
	cycle = make({follow_system_clock = true})
	add_child(cycle)
	cycle.load_state(earlier.save_state())
	earlier.free()
	var started_seconds := Time.get_unix_time_from_system()
	while cycle.is_catching_up():
		await frames(1)
	check(cycle.total_seconds > started_seconds - 5.0)
