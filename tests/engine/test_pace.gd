extends "res://support/clock_suite.gd"
## The speed of twilight, time away from the game, and the day's length.


func test_twilight_has_a_speed_of_its_own():
	await start({twilight_speed = 0.25, night_speed = 2.0})
	var sunset: float = cycle.get_sun_times().sunset
	for step in [[-1.0, 30.0], [-0.2, 7.5], [0.2, 15.0], [1.0, 60.0]]:
		cycle.time_of_day = sunset + step[0]
		near(await seconds_in(60), step[1], 1e-3, clock())
	refuses_value("twilight_speed", -1.0)


func test_three_real_days_away_pass_the_same_from_a_save_by_day_or_by_night():
	await start_paused({night_speed = 3.0, latitude = 0.0})
	ignore_minutes()
	for saved in ["2025-04-08 12:00", "2025-04-08 23:00"]:
		go_to(saved)
		var end := cycle.total_seconds + cycle.get_game_seconds_in(3 * DAY_SECONDS)
		equal(cycle.advance_real_seconds(3 * DAY_SECONDS), OK)
		near(cycle.total_seconds, end, 1e-3)
		# A game day takes 24 real minutes by day and 8 by night.
		near(heard_of("day_started").size(), 3 * 24 * 60 / 32.0, 1.0, saved)
	refuses("real_seconds", cycle.advance_real_seconds.bind(-1.0))


func test_the_days_length_where_the_sun_sets_after_midnight():
	await start_paused({latitude = 64.15, longitude = -21.94, time_zone = "Atlantic/Reykjavik"})
	go_to("2019-06-21")
	check(cycle.get_sun_times().sunset < cycle.get_sun_times().sunrise)
	near(cycle.get_daylight_hours(), 21.14, 0.05)
