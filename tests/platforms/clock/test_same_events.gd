extends "res://support/clock_suite.gd"
## The same calls give the same signals, at the same microsecond, and the same saved state as Linux.

const LinuxRecords = preload("res://support/linux_records.gd")
const PLACES = {
	berlin = {time_zone = "Europe/Berlin", latitude = 52.5, longitude = 13.4},
	tromso = {time_zone = "Europe/Oslo", latitude = 69.6, longitude = 18.9},
	lord_howe = {time_zone = "Australia/Lord_Howe", latitude = -31.5, longitude = 159.1},
}

var lines := PackedStringArray()


func start_recording(properties: Dictionary) -> void:
	await start_paused(properties)
	lines.clear()
	for signal_name in SIGNALS:
		var note := func(a = null, b = null, c = null):
			lines.append("%.6f %s %s" % [cycle.total_seconds, signal_name, [a, b, c]])
		cycle.connect(signal_name, note)
	cycle.schedule_daily("shop", 2, 30)
	cycle.schedule_every("feed", 20011.5)
	cycle.schedule_in("letter", 400 * DAY_SECONDS)


func check_same_as_linux(file_name: String, own: PackedStringArray) -> void:
	var linux := LinuxRecords.exchange_text(file_name, "\n".join(own)).split("\n")
	equal(own.size(), linux.size(), "the lines of " + file_name)
	var count := mini(own.size(), linux.size())
	for index in range(count).filter(func(it): return own[it] != linux[it]).slice(0, 3):
		equal(own[index], linux[index], "%s, line %d" % [file_name, index + 1])


func check_events_and_state(story: String) -> void:
	check_same_as_linux(story + "_events.txt", lines)
	var state := JSON.stringify(cycle.save_state(), "\t", true, true)
	check_same_as_linux(story + "_state.json", state.split("\n"))


func test_a_year_in_zones_with_summer_time_and_a_polar_night():
	for place in PLACES:
		await start_recording(PLACES[place])
		ignore_minutes()
		for week in 53:
			cycle.advance(7 * DAY_SECONDS)
			heard.clear()
		check(lines.size() > 371 * 24)
		check_events_and_state(place)
		cycle.free()


func test_an_invented_calendar():
	await start_recording({calendar = preset("four_seasons"), day_start_hour = 6.0})
	ignore_minutes()
	cycle.advance(120 * DAY_SECONDS)
	equal(heard_of("day_started").size(), 120)
	check_events_and_state("invented")


func test_festivals_moons_a_schedule_and_time_away():
	await start_recording(
		{calendar = preset("three_moons"), twilight_speed = 0.3, night_speed = 2.0}
	)
	ignore_minutes()
	cycle.schedule_monthly("rent", 31)
	cycle.schedule_festival("lanterns", "Lantern Night", 20)
	cycle.schedule_moon_phase("wolves", 0.5, 1)
	cycle.schedule_sun_altitude("heat", 40.0, true)
	var period := DayNightPeriod.new()
	period.id = "howl"
	period.moon_phases = DayNightPeriod.FULL_MOON
	period.phases = 1 << DayNightCycle.PHASE_NIGHT
	var schedule := DayNightSchedule.new()
	schedule.periods = [period]
	schedule.current_changed.connect(func(id): lines.append("%.6f %s" % [cycle.total_seconds, id]))
	cycle.add_child(schedule)
	await frames(1)
	cycle.advance_real_seconds(8 * DAY_SECONDS)
	check(heard_of("festival_started").size() >= 5 and ["alarm_fired", "wolves"] in heard)
	check_events_and_state("three_moons")


func test_time_that_flows_and_a_fast_forward():
	await start_recording(PLACES.berlin.merged({day_length_minutes = 0.013}))
	cycle.paused = false
	await ticks(100)
	cycle.fast_forward_to(7, 0, 0.5)
	await ticks(50)
	equal([heard_of("sun_rose").size(), heard_of("fast_forward_finished").size()], [3, 1])
	check_events_and_state("flowing")


func test_a_state_from_linux_goes_on_as_it_does_there():
	await start_recording(PLACES.tromso)
	ignore_minutes()
	cycle.advance(200.3 * DAY_SECONDS)
	var saved := LinuxRecords.exchange_text("handed_on.json", JSON.stringify(cycle.save_state()))
	cycle.free()
	await start_recording(PLACES.tromso)
	ignore_minutes()
	equal(cycle.load_state(JSON.parse_string(saved)), OK)
	cycle.advance(200 * DAY_SECONDS)
	check(["alarm_fired", "letter"] in heard)
	check_events_and_state("handed_on")


func test_a_year_of_weather():
	await start_recording(PLACES.berlin)
	ignore_minutes()
	var weather := DayNightWeather.new()
	weather.seed = 77
	cycle.add_child(weather)
	weather.force(DayNightWeather.SNOW, cycle.total_seconds + 99999.9, 77777.7)
	weather.kind_changed.connect(
		func(kind):
			var conditions := weather.get_conditions()
			conditions.erase("wind_metres_per_second")
			lines.append(
				(
					"%.6f %d %s"
					% [cycle.total_seconds, kind, var_to_bytes(conditions.values()).hex_encode()]
				)
			)
	)
	cycle.advance(365 * DAY_SECONDS)
	check(lines.size() > 365 * 26)
	check_events_and_state("weather")


func test_the_sun_and_the_moon_stand_in_the_same_place():
	await start_paused(PLACES.berlin)
	for year in [-9000, 1, 1969, 2038, 2106, 9000]:
		cycle.set_datetime(year, 6, 21, 15)
		var sun := [cycle.get_sun_altitude(), cycle.get_sun_azimuth()]
		var moon := [cycle.get_moon_altitude(), cycle.get_moon_phase()]
		lines.append("%.6f %.6f %.6f %.6f " % (sun + moon) + cycle.format("%F %T %A %z"))
	equal(lines[3].get_slice(" ", 4), "2038-06-21")
	check_same_as_linux("positions.txt", lines)
