extends "res://support/clock_suite.gd"
## Bad input gets one error and changes nothing, and the game runs on.

const LARGEST_INT = 9223372036854775807
const FEBRUARY_30 = {"year": 2025, "month": 2, "day": 30}
const NEW_YEAR = {"year": 2025, "month": 1, "day": 1}


func before_each():
	await start({month = 2})
	cycle.schedule_daily("kept", 12)


func after_each():
	near(await seconds_in(60), 30.0, 0.001)


func test_values_out_of_range():
	var bad_values := {
		"year": [9999, -9999, LARGEST_INT],
		"month": [13, 0, -LARGEST_INT],
		"day": [30, 0, LARGEST_INT],
		"time_of_day": [24.01, -0.5],
		"total_seconds": [1e18],
		"day_start_hour": [25.0, -1.0],
		"day_length_minutes": [0.0, -48.0],
		"speed": [1e7, -1e7],
		"night_speed": [-1.0, 1e7],
		"latitude": [91.0, -91.0],
		"longitude": [181.0],
		"utc_offset": [30.0],
		"time_zone": ["Europe/Atlantis"],
		"fixed_sunrise_hour": [25.0],
		"fixed_sunset_hour": [-1.0],
		"scene_mode": [3, -1],
		"light_step_degrees": [-1.0],
	}
	for property in bad_values:
		for value in bad_values[property]:
			refuses_value(property, value)


func test_no_float_property_takes_nan_or_infinity():
	var properties := stored_properties("DayNightCycle") + ["total_seconds"]
	for property in properties.filter(func(it): return cycle.get(it) is float):
		for value in [NAN, INF, -INF]:
			refuses_value(property, value)


func test_no_method_takes_nan_or_infinity():
	for value in [NAN, INF, -INF]:
		refuses("game_seconds", cycle.advance.bind(value))
		refuses("real_seconds", cycle.fast_forward_to.bind(6, 0, value))
		refuses("game_seconds", cycle.schedule_in.bind("kept", value))
		refuses("game_seconds", cycle.schedule_every.bind("kept", value))
		refuses("offset_minutes", cycle.schedule_solar.bind("kept", "sunset", value))
		refuses("game_seconds", func(): return cycle.create_timer(value).time_left, 0.0)
		refuses("hour must", cycle.set_datetime_dict.bind({hour = value}))


func test_dates_that_do_not_exist():
	refuses("month must", cycle.set_datetime.bind(2026, 13, 1))
	refuses("day must", cycle.set_datetime.bind(2026, 2, 30))
	refuses("hour must", cycle.set_datetime.bind(2026, 1, 1, 24))
	refuses("minute must", cycle.set_datetime.bind(2026, 1, 1, 0, 60))
	refuses("second must", cycle.set_datetime.bind(2026, 1, 1, 0, 0, LARGEST_INT))
	refuses("day must", cycle.set_datetime_dict.bind(FEBRUARY_30))


func test_dictionaries():
	refuses("a date or a time", cycle.set_datetime_dict.bind({}))
	refuses("hours", cycle.set_datetime_dict.bind({day = 1, hours = 3}))
	for value in ["3", 3.5, null, true, [3]]:
		refuses(
			"hour must be a whole number", cycle.set_datetime_dict.bind({day = 1, hour = value})
		)
	refuses("dst must", cycle.set_datetime_dict.bind({hour = 3, dst = "yes"}))
	var loop := {}
	loop["hour"] = loop
	refuses("hour must be a whole number", cycle.set_datetime_dict.bind(loop))
	refuses("date has no year", cycle.get_weekday_of.bind(loop), -1)
	loop.clear()


func test_text():
	refuses("ambiguous", cycle.set_datetime_string.bind("03/04/2025"))
	refuses("day must", cycle.set_datetime_string.bind("2025-02-30"))
	refuses("soon", cycle.set_datetime_string.bind("soon"))
	refuses("text", cycle.set_datetime_string.bind(""))
	refuses("%Q", cycle.format.bind("%H %Q"), "")


func test_passing_time():
	refuses("game_seconds", cycle.advance.bind(36526 * DAY_SECONDS))
	refuses("hour must", cycle.advance_to.bind(24))
	refuses("minute must", cycle.fast_forward_to.bind(6, 60, 1.0))
	refuses("real_seconds", cycle.fast_forward_to.bind(6, 0, -1.0))
	go_to("9998-12-31 12:00")
	refuses("game_seconds", cycle.advance.bind(DAY_SECONDS))


func test_a_refused_alarm_leaves_the_one_it_would_replace():
	refuses("id must", cycle.schedule_in.bind("", 60))
	refuses("game_seconds", cycle.schedule_in.bind("kept", -1))
	refuses("game_seconds", cycle.schedule_every.bind("kept", 0))
	refuses("day must", cycle.schedule_at.bind("kept", 2025, 2, 30))
	refuses("hour must", cycle.schedule_daily.bind("kept", 24))
	refuses("weekday must", cycle.schedule_weekly.bind("kept", 7))
	refuses("day must", cycle.schedule_yearly.bind("kept", 2, 30))
	refuses("sunrise, sunset", cycle.schedule_solar.bind("kept", "dusk"))


func test_date_arithmetic():
	refuses("day must", cycle.get_days_between.bind(NEW_YEAR, FEBRUARY_30), 0)
	refuses("from has no year", cycle.get_days_between.bind({}, NEW_YEAR), 0)
	refuses("days must", cycle.get_date_after.bind(NEW_YEAR, LARGEST_INT), {})
	refuses("day must", cycle.get_weekday_of.bind(FEBRUARY_30), -1)
	refuses("month must", cycle.get_days_in_month.bind(2025, 13), 0)
	refuses("hour must", cycle.get_seconds_until.bind(-1), -1.0)


func test_faulty_calendars():
	var faults := [
		["month_lengths", PackedInt32Array()],
		["month_lengths", PackedInt32Array([30, 0])],
		["weekday_names", PackedStringArray()],
		["first_weekday", 7],
		["season_start_days", PackedInt32Array([1, 400])],
		["leap_every_years", -4],
		["hours_per_day", 0],
		["minutes_per_hour", LARGEST_INT],
		["axial_tilt", NAN],
		["spring_equinox_day", 361],
		["lunar_period_days", 0.0],
	]
	for fault in faults:
		var calendar := GameCalendar.new()
		calendar.set(fault[0], fault[1])
		check(calendar.get_problem().contains(fault[0]), fault[0])
		refuses_value("calendar", calendar, fault[0])


func test_a_freed_light():
	var light := DirectionalLight3D.new()
	add_child(light)
	cycle.scene_mode = cycle.SCENE_3D
	cycle.sun_light = light
	await ticks(1)
	expect_error("sun_light")
	light.free()
	equal(cycle.sun_light, null)
	await ticks(2)
	check(cycle.get_active_sun_light() != null)
