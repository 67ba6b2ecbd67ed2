extends "res://support/clock_suite.gd"
## The presets, calendars of a game's own, and changes to one in use.


func start_in(calendar: GameCalendar, properties := {}) -> void:
	var first_day := {calendar = calendar, year = 1, month = 1, day = 1, time_of_day = 0.0}
	await start_paused(first_day.merged(properties))


func noon_altitude(month: int, day: int) -> float:
	cycle.set_datetime(1, month, day, 12)
	return cycle.get_sun_altitude()


func test_twelve_by_thirty_at_the_equinoxes_and_solstices():
	await start_in(preset("twelve_by_thirty"))
	var altitudes_by_month := {2: 60.0, 5: 83.5, 8: 60.0, 11: 36.5}
	for month in altitudes_by_month:
		near(noon_altitude(month, 16), altitudes_by_month[month], 0.05)


func test_twelve_by_thirty_follows_a_sine_all_year():
	await start_in(preset("twelve_by_thirty"), {longitude = 120.0, utc_offset = -5.0})
	cycle.advance_to(12)
	for day in 360:
		near(cycle.get_sun_altitude(), 60.0 + 23.5 * sin(deg_to_rad(day - 45.0)), 0.5)
		equal(cycle.season, floori(day / 90.0))
		cycle.total_seconds += DAY_SECONDS
	equal(reading(), "0002-01-01 12:00:00")


func test_twelve_by_thirty_takes_two_seconds_a_minute_and_a_real_day_a_month():
	await start_in(preset("twelve_by_thirty"))
	cycle.paused = false
	await ticks(120)
	equal(heard, [["minute_changed", 0, 1]])
	Engine.time_scale = 3600.0
	await frames(1)
	cycle.total_seconds = 0.0
	await ticks(24 * 60)
	equal(reading(), "0001-02-01 00:00:00")


func test_twelve_by_ten():
	await start_in(preset("twelve_by_ten"), {day_length_minutes = 144.0})
	var turns := []
	cycle.season_changed.connect(func(season): turns.append([season, cycle.day_number, cycle.year]))
	cycle.advance(120 * DAY_SECONDS)
	equal(turns, [[1, 31, 1], [2, 61, 1], [3, 91, 1], [0, 121, 2]])
	near(noon_altitude(2, 6), 60.0, 0.05)
	cycle.paused = false
	near(await seconds_in(6), 1.0, 1e-6)


func test_four_seasons():
	await start_in(preset("four_seasons"))
	var months := []
	for month in [1, 2, 3, 4]:
		cycle.month = month
		months.append(cycle.format("%a %B %K ") + str(cycle.get_days_in_month(1, month)))
	var seasons := ["Spring", "Summer", "Autumn", "Winter"]
	equal(months, seasons.map(func(it): return "Mon %s %s 28" % [it, it]))
	near(noon_altitude(1, 15), 60.0, 0.05)
	near(noon_altitude(2, 15), 83.5, 0.05)


func test_a_calendar_with_its_own_clock_week_and_leap_years():
	var calendar := GameCalendar.new()
	calendar.month_lengths = [5, 6]
	calendar.month_names = ["Thaw", "Frost"]
	calendar.weekday_names = ["Work", "Trade", "Rest"]
	calendar.leap_every_years = 2
	calendar.hours_per_day = 10
	calendar.minutes_per_hour = 100
	calendar.seconds_per_minute = 10
	await start_in(calendar)
	cycle.schedule_weekly("rest", 2, 9, 99)
	cycle.advance(23 * 10000)
	equal(cycle.format("%A %-d %B %-Y"), "Rest 1 Thaw 3")
	equal([heard_of("minute_changed").size(), heard_of("alarm_fired").size()], [23000, 7])
	equal([heard_of("sun_rose").size(), cycle.get_days_in_month(2, 1)], [23, 6])
	refuses("hour", cycle.advance_to.bind(10))


func test_changing_the_calendar_keeps_the_reading_and_the_waits():
	await start_paused({month = 12, day = 31})
	cycle.schedule_in("egg", 600)
	var firings := record_alarms()
	cycle.calendar = preset("four_seasons")
	equal(reading(), "2025-04-28 08:00:00")
	equal([heard_of("time_jumped").size(), passage_heard()], [1, []])
	cycle.advance(HOUR_SECONDS)
	equal(firings, ["egg 2025-04-28 08:10"])
	cycle.calendar = null
	equal(cycle.format("%-d %B %R"), "28 April 09:00")


func test_every_user_follows_an_edit_and_a_former_one_does_not():
	var calendar := GameCalendar.new()
	var others := [make({calendar = calendar}), make({calendar = calendar})]
	others.map(add_child)
	others[1].calendar = GameCalendar.new()
	await start_in(calendar)
	cycle.day = 30
	heard.clear()
	calendar.month_lengths[0] = 20
	equal(heard_of("date_changed"), [["date_changed", 1, 1, 20]])
	equal(others.map(func(it): return it.get_days_in_month(1, 1)), [20, 30])
	others[0].free()
	heard.clear()
	calendar.month_names = ["Thaw"]
	equal([cycle.format("%B"), heard], ["Thaw", []])


func test_a_faulty_edit_leaves_the_last_valid_calendar_in_use():
	var calendar := GameCalendar.new()
	await start_in(calendar)
	refuses("month_lengths", calendar.set_month_lengths.bind(PackedInt32Array()), null)
	equal(cycle.get_days_in_month(1, 12), 30)
	calendar.month_lengths = [7, 8, 9, 10]
	equal([calendar.get_problem(), cycle.get_days_in_month(1, 4)], ["", 10])


func test_a_handler_may_edit_the_calendar_whose_edit_it_hears():
	var calendar := GameCalendar.new()
	await start_in(calendar)
	cycle.day = 30
	cycle.date_changed.connect(func(_y, _m, day): calendar.month_names = ["Of %d" % day])
	calendar.month_lengths = [20, 20, 20, 20]
	equal(cycle.format("%B"), "Of 20")


func test_a_handler_may_take_the_edited_calendar_from_a_node_that_shares_it():
	var calendar := GameCalendar.new()
	await start_in(calendar)
	var other := DayNightCycle.new()
	other.scene_mode = DayNightCycle.SCENE_NONE
	other.calendar = calendar
	add_child(other)
	cycle.settings_changed.connect(func(): other.calendar = null)
	calendar.month_lengths = [20, 20, 20, 20]
	equal([cycle.get_days_in_month(1, 1), other.get_days_in_month(1, 1)], [20, 31])


func test_another_date_is_formatted_and_has_a_season():
	await start_paused()
	var date := {year = 2025, month = 12, day = 24}
	equal(cycle.format_date("%a %-d %B %H:%M", date), "Wed 24 December 08:00")
	equal(cycle.get_season_of(date), 3)
	cycle.latitude = -30.0
	equal(cycle.get_season_of(date), 1)
	expect_error("day")
	equal(cycle.format_date("%F", {year = 2025, month = 2, day = 30}), "")
