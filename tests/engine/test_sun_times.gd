extends "res://support/clock_suite.gd"
## The sun's position, timetable and signals at places that trip other libraries.

## The expected angles have two decimals, and the expected times are whole minutes.
const ANGLE_TOLERANCE_DEGREES = 0.01
const TIME_TOLERANCE_HOURS = 1.0 / 60.0
const HORIZON_DEGREES = -0.833


func sun_is_at(altitude_degrees: float, azimuth_degrees: float) -> void:
	near(cycle.get_sun_altitude(), altitude_degrees, ANGLE_TOLERANCE_DEGREES)
	near(cycle.get_sun_azimuth(), azimuth_degrees, ANGLE_TOLERANCE_DEGREES)


func sun_time_is(key: String, hour: int, minute: int) -> void:
	near(cycle.get_sun_times().get(key), hour + minute / 60.0, TIME_TOLERANCE_HOURS, key)


func test_an_offset_or_a_zone_places_the_sun_whatever_the_machines_zone():
	OS.set_environment("TZ", "Asia/Tokyo")
	await start_paused({latitude = 59.91, longitude = 10.75, utc_offset = 2.0})
	go_to("2020-06-21 12:00")
	sun_is_at(51.0, 150.53)
	cycle.utc_offset = 1.0
	sun_is_at(53.37, 172.72)
	cycle.time_zone = "Europe/Oslo"
	sun_is_at(51.0, 150.53)
	equal(reading(), "2020-06-21 12:00:00")
	equal(heard, [])


func test_the_timetable_is_the_same_at_both_ends_of_the_day():
	await start_paused({latitude = 52.2, longitude = 5.1, utc_offset = 1.0})
	for time in ["00:10", "23:50"]:
		go_to("2013-11-20 " + time)
		sun_time_is("sunrise", 8, 9)
		sun_time_is("sunset", 16, 41)


func test_a_zone_across_the_date_line_keeps_both_events_on_the_local_date():
	await start_paused({latitude = -44.0, longitude = -176.5833, utc_offset = 12.75})
	go_to("2024-06-12 00:00")
	sun_time_is("sunrise", 8, 3)
	sun_time_is("sunset", 16, 59)
	cycle.advance_to(23, 59)
	equal(passage_heard(), [["sun_rose"], ["sun_set"]])


func test_polar_day_and_polar_night():
	await start_paused({latitude = 69.66, longitude = 18.82, time_zone = "Europe/Oslo"})
	for date in ["2021-07-16", "2021-12-21"]:
		var is_summer: bool = date == "2021-07-16"
		go_to(date + " 00:00")
		var times := cycle.get_sun_times()
		equal([times.always_up, times.always_down], [is_summer, not is_summer])
		equal([times.has("sunrise"), times.has("sunset"), times.has("noon")], [false, false, true])
		cycle.advance_to(23, 59)
		equal(passage_heard(), [])
		equal(cycle.is_day(), is_summer)


func test_sunrise_and_sunset_come_on_time_with_the_state_already_flipped():
	await start({time_of_day = 0.0, day_length_minutes = 0.1})
	var times := cycle.get_sun_times()
	var seen := []
	for event in [cycle.sun_rose, cycle.sun_set]:
		event.connect(func(): seen.append([cycle.is_day(), cycle.time_of_day]))
	await ticks(360)
	equal(seen.map(func(it): return it[0]), [true, false])
	near(seen[0][1], times.sunrise, 1e-9)
	near(seen[1][1], times.sunset, 1e-9)
	var phases := heard_of("day_phase_changed").map(func(it): return it[1])
	equal(phases, [cycle.PHASE_DAWN, cycle.PHASE_DAY, cycle.PHASE_DUSK, cycle.PHASE_NIGHT])


func test_fixed_daylight_keeps_its_hours_at_any_longitude():
	await start_paused({fixed_daylight = true, fixed_sunset_hour = 20.0})
	for longitude in [-180.0, -74.0, 0.0, 139.7]:
		cycle.longitude = longitude
		for hour in [6.0, 20.0]:
			cycle.time_of_day = hour
			near(cycle.get_sun_altitude(), HORIZON_DEGREES, ANGLE_TOLERANCE_DEGREES)
		var altitudes := []
		for quarter in 96:
			cycle.time_of_day = quarter / 4.0
			altitudes.append(cycle.get_sun_altitude())
		equal(altitudes.find(altitudes.max()) / 4.0, 13.0)
		var times := cycle.get_sun_times()
		equal([times.sunrise, times.noon, times.sunset], [6.0, 13.0, 20.0])


func test_a_daily_alarm_fires_once_on_the_days_that_the_clocks_change():
	await start_paused({latitude = 52.52, longitude = 13.4, time_zone = "Europe/Berlin"})
	cycle.schedule_daily("bake", 2, 30)
	var firings := record_alarms()
	for eve in ["2025-03-29", "2025-10-25"]:
		go_to(eve + " 12:00")
		cycle.advance(2 * DAY_SECONDS)
	var expected := ["03-30 03:00", "03-31 02:30", "10-26 02:30", "10-27 02:30"]
	equal(firings, expected.map(func(it): return "bake 2025-" + it))


func test_the_sun_does_not_jump_when_the_clocks_change():
	await start_paused({latitude = 52.52, longitude = 13.4, time_zone = "Europe/Berlin"})
	var directions := []
	cycle.minute_changed.connect(func(_h, _m): directions.append(cycle.get_sun_direction()))
	for night in [["2025-03-30", 3 * 60, true], ["2025-10-26", 5 * 60, false]]:
		go_to(night[0] + " 00:00")
		directions.clear()
		cycle.advance_to(4)
		equal(directions.size(), night[1])
		equal(cycle.get_datetime_dict().dst, night[2])
		equal(heard_of("time_jumped"), [])
		for index in range(1, directions.size()):
			near(rad_to_deg(directions[index].angle_to(directions[index - 1])), 0.25, 0.01)


func test_the_sun_at_another_hour_is_where_setting_that_hour_puts_it():
	await start_paused({latitude = 48.4, time_zone = "Europe/Paris", north_degrees = 70.0})
	for is_fixed in [false, true]:
		cycle.fixed_daylight = is_fixed
		for hour in [0.0, 1.5, 9.25, 23.9]:
			# The clocks go forward on this day.
			go_to("2025-03-30 12:00")
			var before := observe()
			var foretold := cycle.get_sun_direction_at(hour)
			equal(observe(), before)
			cycle.time_of_day = hour
			near(foretold, cycle.get_sun_direction(), 1e-6, str(hour))
	for hour in [-1.0, 25.0, NAN]:
		refuses("hour", cycle.get_sun_direction_at.bind(hour), Vector3.ZERO)


func test_the_sun_circles_the_celestial_pole():
	await start_paused({latitude = 30.0})
	near(cycle.get_celestial_pole(), Vector3(0.0, 0.5, -sqrt(0.75)), 1e-6)
	cycle.latitude = -30.0
	cycle.north_degrees = 90.0
	near(cycle.get_celestial_pole(), Vector3(sqrt(0.75), -0.5, 0.0), 1e-6)
	go_to("2025-06-21 12:00")
	for hour in [0, 6, 12, 18]:
		var from_pole := cycle.get_celestial_pole().angle_to(cycle.get_sun_direction_at(hour))
		near(rad_to_deg(from_pole), 90.0 - 23.44, ANGLE_TOLERANCE_DEGREES)
