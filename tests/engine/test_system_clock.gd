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
	refuses_value("calendar", preset("four_seasons"), "follow_system_clock")
	cycle.follow_system_clock = false
	near(await seconds_in(60), 30.0, 0.001)


func test_the_system_clock_passes_the_time_since_a_save_and_jumps_back_from_the_future():
	for away_days in [3.5, -3.5]:
		var earlier := make()
		earlier.total_seconds = Time.get_unix_time_from_system() - away_days * DAY_SECONDS
		earlier.schedule_every("feed", DAY_SECONDS)
		await start({follow_system_clock = true})
		equal(cycle.load_state(earlier.save_state()), OK)
		earlier.free()
		heard.clear()
		await ticks(1)
		equal(heard_of("alarm_fired").size(), 3 if away_days > 0 else 0)
		equal(heard_of("time_jumped").size(), 0 if away_days > 0 else 1)
		cycle.free()
