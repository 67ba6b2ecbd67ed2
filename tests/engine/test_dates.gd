extends "res://support/clock_suite.gd"
## Setting, reading and counting dates.


func before_each():
	await start_paused()


func date(year: int, month: int, day: int) -> Dictionary:
	return {"year": year, "month": month, "day": day}


func test_a_short_month_takes_its_last_day():
	go_to("2025-01-31")
	cycle.month = 2
	equal(heard_of("date_changed"), [["date_changed", 2025, 2, 28]])
	go_to("2024-02-29")
	cycle.year = 2023
	equal(reading(), "2023-02-28 08:00:00")


func test_dictionaries_agree_with_godots_time():
	for unix_seconds in [0, -1, 951782400, 1750516215, -12219292800, 253370764799]:
		var datetime := Time.get_datetime_dict_from_unix_time(unix_seconds)
		equal(cycle.set_datetime_dict(datetime), OK)
		equal(cycle.total_seconds, unix_seconds)
		equal(cycle.get_datetime_dict(), datetime.merged({"dst": false}))
		for key in datetime:
			equal(cycle.get(key), datetime[key], key)


func test_a_dictionary_may_be_partial_typed_or_from_json():
	go_to("08:20:30")
	var typed: Dictionary[StringName, int] = {&"minute": 5}
	var steps := [
		[{day = 9}, "2025-04-09 08:20:30"],
		[typed, "2025-04-09 08:05:00"],
		[{"hour": 14}, "2025-04-09 14:00:00"],
		[JSON.parse_string('{"year": 1999, "second": 7}'), "1999-04-09 14:00:07"],
	]
	for step in steps:
		equal(cycle.set_datetime_dict(step[0]), OK)
		equal(reading(), step[1])


func test_a_dictionary_restores_either_pass_of_a_repeated_hour():
	cycle.time_zone = "Europe/Berlin"
	for offset in ["+02:00", "+01:00"]:
		go_to("2025-10-26 02:30" + offset)
		var datetime := cycle.get_datetime_dict()
		var seconds := cycle.total_seconds
		for elsewhere in ["2025-01-01 12:00", "2025-10-26 02:40+01:00"]:
			go_to(elsewhere)
			cycle.set_datetime_dict(datetime)
			equal(cycle.total_seconds, seconds, offset)


func test_text_as_people_type_it():
	var texts := {
		"2025-06-21T14:30": "2025-06-21 14:30:00",
		"2025/6/21 2:30 pm": "2025-06-21 14:30:00",
		"2025年06月21日 14:30": "2025-06-21 14:30:00",
		"  2025-06-21   14:30 ": "2025-06-21 14:30:00",
		"21 June 2025": "2025-06-21 08:00:00",
		"14:30": "2025-04-08 14:30:00",
		"June 21 at 1430": "2025-06-21 14:30:00",
		"21 June 0930": "0930-06-21 08:00:00",
		"12 noon": "2025-04-08 12:00:00",
		"14h30 21/06/2025": "2025-06-21 14:30:00",
		"2025年6月21日(土)": "2025-06-21 08:00:00",
	}
	for text in texts:
		cycle.set_datetime(2025, 4, 8, 8)
		go_to(text)
		equal(reading(), texts[text])


func test_text_with_an_offset_is_converted():
	cycle.time_zone = "Europe/Berlin"
	go_to("Sat Jun 21 14:30:00 2025 +0200")
	equal(reading(), "2025-06-21 14:30:00")
	go_to("2025-06-21T09:00-11:00")
	equal(reading(), "2025-06-21 22:00:00")


func test_text_with_two_meanings_is_refused():
	var doubts := {
		"June 21 9:00 - 11:00": "it could be a range of times",
		"at 9:00-17:00": "it could be a range of times",
		"Jun-25": "25 could be the day or the year",
	}
	for text in doubts:
		var message := '"%s": ambiguous, as %s' % [text, doubts[text]]
		refuses(message, cycle.set_datetime_string.bind(text))


func test_a_zone_that_is_not_an_iana_name_gets_a_hint():
	refuses_value("time_zone", "GMT+2", "set utc_offset to 2")
	refuses_value("time_zone", "W. Europe Standard Time", "IANA names are an area and a city")
	refuses_value("time_zone", "(UTC+01:00) Amsterdam", 'Did you mean "Europe/Amsterdam"?')


func test_day_started_agrees_with_day_number_across_a_skipped_date():
	cycle.time_zone = "Pacific/Apia"
	go_to("2011-12-29 12:00")
	cycle.schedule_daily("shop", 9, 0)
	var firings := record_alarms()
	var numbers := []
	cycle.day_started.connect(func(number): numbers.append([number, cycle.day_number]))
	cycle.advance(DAY_SECONDS)
	equal(numbers, [[15340, 15340]])
	equal(firings, ["shop 2011-12-31 00:00", "shop 2011-12-31 09:00"])


func test_format_translates_names():
	var german := Translation.new()
	german.locale = "de"
	var names := {"Tuesday": "Dienstag", "Tue": "Di", "April": "Ostermond", "Spring": "Frühling"}
	for english in names:
		german.add_message(english, names[english])
	var former_locale := TranslationServer.get_locale()
	TranslationServer.add_translation(german)
	TranslationServer.set_locale("de")
	equal(cycle.format("%A %a, %-d. %B, %^K"), "Dienstag Di, 8. Ostermond, FRÜHLING")
	cycle.calendar = preset("four_seasons")
	cycle.month = 1
	equal(cycle.format("%B"), "Frühling")
	TranslationServer.set_locale(former_locale)
	TranslationServer.remove_translation(german)
	equal(cycle.format("%B"), "Spring")


func test_days_and_seasons():
	go_to("2024-12-31 12:00")
	equal([cycle.day_of_year, cycle.day_number, cycle.season], [366, 20089, 3])
	near(cycle.season_progress, 30.5 / 90.0, 1e-9)
	cycle.latitude = -30.0
	equal(heard_of("season_changed"), [["season_changed", 1]])


func test_the_season_constants_match_the_seasons_names():
	for calendar in [null, load("res://addons/day_night_cycle/calendars/twelve_by_thirty.tres")]:
		cycle.calendar = calendar
		var seasons := {}
		for month in range(1, 13):
			cycle.month = month
			seasons[cycle.format("%K")] = cycle.season
		var expected := {
			"Spring": DayNightCycle.SEASON_SPRING,
			"Summer": DayNightCycle.SEASON_SUMMER,
			"Autumn": DayNightCycle.SEASON_AUTUMN,
			"Winter": DayNightCycle.SEASON_WINTER,
		}
		equal(seasons, expected)


func test_a_years_length():
	equal([1900, 2000, 2025, -9998, 9998].map(cycle.get_days_in_year), [365, 366, 365, 365, 365])
	refuses("year must", cycle.get_days_in_year.bind(9999), 0)
	cycle.calendar = load("res://addons/day_night_cycle/calendars/four_seasons.tres")
	equal(cycle.get_days_in_year(1), 112)


func test_another_hour_of_today_is_formatted():
	go_to("2025-04-08 08:00")
	equal(cycle.format_time("%-d %b %-I:%M %P", 14.5), "8 Apr 2:30 pm")
	var announced := cycle.format_time("%T", cycle.get_sun_times().sunset)
	var seen := []
	cycle.sun_set.connect(func(): seen.append(cycle.format("%T")))
	cycle.advance_to(23, 0)
	equal(seen, [announced])
	for hour in [-0.1, 24.0, NAN]:
		refuses("hour must", cycle.format_time.bind("%T", hour), "")
	refuses("%Q", cycle.format_time.bind("%Q", 1.0), "")


func test_date_arithmetic():
	equal(cycle.get_days_between(date(2024, 2, 1), date(2024, 3, 1)), 29)
	equal(cycle.get_days_between(cycle.get_datetime_dict(), date(2025, 1, 1)), -97)
	equal(cycle.get_date_after(date(2024, 12, 30), 3), date(2025, 1, 2).merged({"weekday": 4}))
	equal(cycle.get_date_after(date(2024, 3, 1), -1).day, 29)
	equal(cycle.get_weekday_of({year = 1969, month = 7, day = 20}), Time.WEEKDAY_SUNDAY)
	equal([cycle.get_days_in_month(1900, 2), cycle.get_days_in_month(2000, 2)], [28, 29])
	equal(cycle.get_seconds_until(6), 22 * HOUR_SECONDS)
	equal(cycle.get_seconds_until(8, 1), 60.0)
	equal(cycle.get_seconds_until(8), DAY_SECONDS)
	equal(heard, [])


func test_the_first_and_last_years_keep_whole_seconds():
	for year in [-9998, 9998]:
		equal(cycle.set_datetime(year, 6, 1, 23, 59, 59), OK)
		cycle.advance(1)
		equal([cycle.year, cycle.day, cycle.time_of_day], [year, 2, 0.0])
		near(cycle.get_sun_direction().length(), 1.0, 1e-6)
