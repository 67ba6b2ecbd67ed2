extends "res://support/worlds_suite.gd"
## Festivals, weeks that restart, eras, and the presets that use them.

const OUTSIDE = {outside_week = true}
const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th"]


## Twelve months of 30 days, with five days between them and a sixth in leap years.
func tendays() -> GameCalendar:
	var days := [
		["Frost Fair", 1, 31],
		["Seedtide", 4, 31],
		["Sunfeast", 7, 31],
		["Moot", 7, 32],
		["Sheaves", 9, 31],
		["Candles", 11, 31]
	]
	return calendar_of(
		{
			month_lengths = [31, 30, 30, 31, 30, 30, 31, 30, 31, 30, 31, 30],
			month_names = ["Thaw"],
			weekday_names = ORDINALS,
			leap_every_years = 4,
			leap_month = 7,
			festivals = days.map(func(it): return festival(it[0], it[1], it[2], OUTSIDE)),
		}
	)


func first_weekdays(year: int) -> Array:
	var months := range(1, cycle.calendar.month_lengths.size() + 1)
	return months.map(
		func(month): return cycle.get_weekday_of({year = year, month = month, day = 1})
	)


func test_days_between_months_keep_each_month_on_weekday_0():
	await start_under(tendays())
	for year in [1, 4, 5, 1489]:
		equal([first_weekdays(year).max(), first_weekdays(year).min()], [0, 0])
	go_to("Sunfeast 1489")
	equal(
		[cycle.format("%x"), cycle.weekday, cycle.get_festival()], ["Sunfeast 1489", -1, "Sunfeast"]
	)
	equal(cycle.get_date_after({year = 1490, month = 1, day = 1}, -1).month, 12)
	var firings := record_alarms()
	equal(cycle.schedule_festival("moot", "Moot", 9), OK)
	cycle.advance(4 * 365 * DAY_SECONDS)
	equal(firings, ["moot 1492-07-32 09:00"])
	equal(heard_of("festival_started").size(), 4 * 5)


func test_the_week_waits_for_a_festival_and_weekly_alarms_skip_it():
	var pause := festival("Pause", 1, 34, OUTSIDE)
	await start_under(
		calendar_of(
			{month_lengths = [34, 33], weekday_names = ORDINALS.slice(0, 8), festivals = [pause]}
		)
	)
	go_to("1-01-33")
	equal(cycle.weekday, 0)
	var firings := record_alarms()
	cycle.schedule_weekly("market", 1, 9, 0)
	cycle.advance(3 * DAY_SECONDS)
	equal(firings, ["market 0001-02-01 09:00"])


func test_a_festival_starts_once_and_never_for_a_jump():
	await start_under(preset("three_moons"))
	cycle.set_datetime(1, 5, 22, 12)
	equal([cycle.get_festival(), heard_of("festival_started")], ["Harvest Fair", []])
	cycle.set_datetime(1, 5, 21, 12)
	cycle.advance(4 * DAY_SECONDS)
	equal(
		[cycle.get_festival(), heard_of("festival_started")],
		["", [["festival_started", "Harvest Fair"]]]
	)
	equal(cycle.get_festival_of({year = 9, month = 5, day = 24}), "Harvest Fair")


func test_the_french_republican_preset():
	await start_under(preset("french_republican"))
	equal(range(1, 13).filter(func(year): return cycle.get_days_in_year(year) == 366), [3, 7, 11])
	equal(cycle.get_festival_of({year = 11, month = 12, day = 36}), "Jour de la Révolution")
	for month in range(1, 13):
		equal(cycle.format_date("%A %w", {year = 12, month = month, day = 27}), "Septidi 6")
	go_to("5 Nivose year 8, 9:99:99")
	equal(cycle.format("%x %T, %K"), "5 Nivôse 0008 09:99:99, Winter")


func test_the_darian_preset():
	await start_under(preset("darian"))
	var long_years := range(1, 13).filter(func(year): return cycle.get_days_in_year(year) == 669)
	equal([long_years, cycle.get_days_in_year(2)], [[1, 3, 5, 7, 9, 10, 11], 668])
	for year in [1, 2, 220]:
		equal([first_weekdays(year).size(), first_weekdays(year).max()], [24, 0])


func test_eras_are_written_and_read():
	await start_under(tendays())
	cycle.calendar.eras = [era("DR", 1, 1)]
	go_to("15 Thaw 1489 DR")
	equal([cycle.year, cycle.format("%x")], [1489, "15 Thaw 1489 DR"])
	go_to("Thaw 3rd, 1489")
	equal(cycle.format("%F"), "DR 1489-01-03")
	cycle.calendar.eras = [era("", 1, 14579)]
	go_to("15 Thaw 14579")
	equal([cycle.year, cycle.format("%x")], [1, "15 Thaw 14579"])


func test_the_gregorian_calendar_has_neither():
	await start_paused()
	equal([cycle.format("%x|%E|%f"), cycle.get_festival()], ["8 April 2025||", ""])
	refuses("festival", cycle.schedule_festival.bind("x", "Easter"))


func test_a_faulty_entry_is_named_and_the_last_good_calendar_stays():
	await start_under(preset("three_moons").duplicate(true))
	var calendar := cycle.calendar
	go_to("Sunstand 412 AL")
	for fault in [
		[calendar.festivals[1], "day", 40, "festivals[1] (Sunstand): day"],
		[calendar.eras[1], "first_year", 10000, "eras[1] (AL): first_year"],
		[calendar.moons[1], "period_days", NAN, "moons[1] (Ember): period_days"],
	]:
		var before := [cycle.format("%x"), cycle.get_moons()]
		var good: Variant = fault[0].get(fault[1])
		expect_error(fault[3])
		fault[0].set(fault[1], fault[2])
		check(fault[3] in calendar.get_problem(), calendar.get_problem())
		equal([cycle.format("%x"), cycle.get_moons()], before)
		fault[0].set(fault[1], good)
		equal(calendar.get_problem(), "")
	expect_error("moons can hold only DayNightMoons")
	calendar.set("moons", [DayNightEra.new()])
	equal(calendar.moons.size(), 3)


func test_an_alarm_outlives_its_festival_or_moon_in_a_save():
	await start_under(preset("three_moons").duplicate(true))
	cycle.schedule_festival("dance", "Sunstand")
	cycle.schedule_moon_phase("wolves", 0.5, 2)
	var state := cycle.save_state()
	cycle.calendar = filled(cycle.calendar.duplicate(), {festivals = [], moons = []})
	equal(cycle.load_state(state), OK)
	cycle.advance(300 * DAY_SECONDS)
	equal(heard_of("alarm_fired"), [])
	equal(cycle.save_state().alarms.map(func(alarm): return alarm.id), ["dance", "wolves"])


func test_the_node_follows_an_edited_or_appended_entry():
	await start_under(GameCalendar.new())
	cycle.calendar.festivals.append(festival("Founding", 1, 1))
	await frames(1)
	equal(cycle.get_festival(), "Founding")
	cycle.calendar.festivals[0].name = "Dawn of Days"
	equal(cycle.get_festival(), "Dawn of Days")


func test_a_batch_of_edits_is_checked_once_and_a_query_sees_it():
	var days := range(1000).map(func(it): return festival("Old", it % 12 + 1, it % 30 + 1))
	await start_under(calendar_of({festivals = days}))
	var counts := {calendar = 0, node = 0}
	cycle.calendar.changed.connect(func(): counts.calendar += 1)
	cycle.settings_changed.connect(func(): counts.node += 1)
	for index in 1000:
		# A check between these two edits would log an error.
		cycle.calendar.festivals[index].name = ""
		cycle.calendar.festivals[index].name = "New %d" % index
	equal(cycle.get_festival(), "New 0")
	await frames(2)
	equal(counts, {calendar = 1, node = 1})


func test_a_list_is_followed_when_edited_in_place_or_kept():
	await start_under(GameCalendar.new())
	var kept := cycle.calendar.festivals
	kept.append(festival("Founding", 1, 1))
	equal([cycle.calendar.get_problem(), cycle.get_festival()], ["", "Founding"])
	kept[0] = festival("Edited after a query", 1, 1)
	await frames(1)
	equal(cycle.get_festival(), "Edited after a query")
	kept.clear()
	await frames(2)
	equal(cycle.get_festival(), "")


func test_the_hud_shows_the_festival_and_the_era():
	await start_under(preset("three_moons"))
	var hud := DayNightClock.new()
	add_child(hud)
	await frames(1)
	var shown := func(month, day):
		cycle.set_datetime(1, month, day, 12)
		hud.refresh()
		return hud.get_date_text()
	equal(shown.call(1, 2), "Mil, Thaw 2\n412 AL")
	equal(shown.call(5, 23), "Bar, Reaping 23\nHarvest Fair, 412 AL")
	equal(shown.call(4, 31), "Sunstand\n412 AL")
	filled(hud, {show_festival = false, show_era = false})
	equal(shown.call(5, 23), "Bar, Reaping 23")
