extends "res://support/clock_suite.gd"
## `follow_system_clock` in the zone that the TZ variable gives the process.

const Rerun = preload("res://support/rerun.gd")


func after_each():
	OS.unset_environment("TZ")


## The clock must show the time that is so many hours ahead of UTC, with noon near 12:00.
func shows(offset_hours: float) -> void:
	var local_seconds := int(cycle.total_seconds + offset_hours * HOUR_SECONDS)
	equal(cycle.format("%FT%T"), Time.get_datetime_string_from_unix_time(local_seconds))
	near(cycle.total_seconds, Time.get_unix_time_from_system(), 5.0)
	var times := cycle.get_sun_times()
	near((times.sunrise + times.sunset) / 2.0, 12.0, 0.3)


func shows_tokyos_time():
	cycle = make({follow_system_clock = true})
	add_child(cycle)
	shows(9.0)
	await ticks(2)
	shows(9.0)
	equal([cycle.time_zone, cycle.utc_offset, cycle.longitude], ["", 0.0, 0.0], "as authored")


func test_a_game_that_starts_in_a_named_zone_or_with_a_bare_offset():
	for zone in ["Asia/Tokyo", "JST-9"]:
		equal(Rerun.problems_of(shows_tokyos_time, ["--headless"], {TZ = zone}), [], zone)


func test_a_change_of_zone_is_followed_and_utc_can_be_asked_for():
	OS.set_environment("TZ", "Asia/Kolkata")
	await start({follow_system_clock = true})
	shows(5.5)
	OS.set_environment("TZ", "America/Lima")
	OS.delay_msec(1100)
	await ticks(2)
	shows(-5.0)
	equal(heard_of("time_jumped"), [])
	cycle.time_zone = "UTC"
	shows(0.0)


func test_an_invented_day_takes_one_local_day():
	OS.set_environment("TZ", "Asia/Tokyo")
	await start({calendar = preset("french_republican"), follow_system_clock = true})
	var local_days := Time.get_unix_time_from_system() / DAY_SECONDS + 9.0 / 24.0
	near(cycle.total_seconds / 100000.0, local_days, 1e-4)
	near(cycle.get_rate(), 100000.0 / DAY_SECONDS, 1e-9)
