extends "res://support/worlds_suite.gd"
## Lists that a script edits without assigning them, and flags.

var weather: DayNightWeather
var changes := []


func before_each():
	await start_paused()
	weather = filled(DayNightWeather.new(), {volume_db = -80.0})
	cycle.add_child(weather)


func years_rain(position: Variant = null) -> float:
	return weather.get_precipitation_mm(0.0, 365 * DAY_SECONDS, position)


## Today is the festival "A".
func add_schedule(periods: Array[DayNightPeriod]) -> DayNightSchedule:
	cycle.calendar = calendar_of({festivals = [festival("A", 4, 8), festival("B", 5, 1)]})
	var schedule: DayNightSchedule = filled(DayNightSchedule.new(), {periods = periods})
	schedule.current_changed.connect(changes.append)
	add_child(schedule)
	return schedule


func test_each_row_of_a_climate_is_followed_by_the_next_query():
	weather.climate = DayNightClimate.new()
	for edit in [
		func(it): it.high_celsius.fill(30),
		func(it): it.low_celsius.fill(20),
		func(it): it.wet_day_shares.fill(0.9),
		func(it): it.precipitation_mm.fill(0),
	]:
		var before := weather.get_forecast(30)
		edit.call(weather.climate)
		check(weather.get_forecast(30) != before)
	equal(years_rain(), 0.0)
	check(DayNightClimate.new().precipitation_mm[0] > 0.0, "other climates keep their own")


func test_a_climate_announces_one_edit_once_and_no_mere_reading():
	var climate := DayNightClimate.new()
	climate.changed.connect(func(): changes.append(true))
	check(climate.high_celsius[0] > climate.low_celsius[0])
	await frames(2)
	equal(changes.size(), 0)
	climate.precipitation_mm.fill(0)
	await frames(3)
	equal(changes.size(), 1)


func test_a_volumes_climate_is_followed():
	var volume := DayNightVolume3D.new()
	volume.climate = load("res://addons/day_night_cycle/climates/oceanic.tres").duplicate()
	add_child(volume)
	volume.climate.precipitation_mm.fill(0)
	equal(years_rain(Vector3.ZERO), 0.0)


func test_a_faulty_edit_logs_one_error_and_the_last_good_climate_stays():
	weather.climate = DayNightClimate.new()
	var before := years_rain()
	expect_error("precipitation_mm must be a list of 12 months, not 13")
	weather.climate.precipitation_mm.append(0)
	await frames(3)
	equal(years_rain(), before)


func test_a_periods_festivals_are_followed():
	var feast := period("feast", {festivals = ["B"]})
	var schedule := add_schedule([feast])
	feast.festivals.append("A")
	equal(schedule.get_current(), "feast")
	feast.festivals.remove_at(1)
	await frames(1)
	equal(changes, ["", "feast", ""])


func test_a_switch_follows_its_periods_festivals():
	add_schedule([])
	var lamp := Node2D.new()
	var switch: DayNightSwitch = filled(DayNightSwitch.new(), {phases = 15, fade_seconds = 0.0})
	switch.only_during = period("")
	lamp.add_child(switch)
	add_child(lamp)
	check(lamp.visible)
	switch.only_during.festivals.append("B")
	await frames(3)
	check(not lamp.visible)


func test_lists_that_a_script_keeps_are_followed_later():
	weather.climate = DayNightClimate.new()
	var schedule := add_schedule([period("feast", {festivals = ["B"]})])
	var rain := weather.climate.precipitation_mm
	var periods := schedule.periods
	var festivals := periods[0].festivals
	await frames(3)
	rain.fill(0)
	festivals.append("A")
	await frames(3)
	periods.push_front(period("first"))
	await frames(3)
	equal([years_rain(), changes], [0.0, ["", "feast", "first"]])


func test_nothing_is_polled_until_a_script_reads_a_list():
	var count_handlers := func(): return get_tree().process_frame.get_connections().size()
	var before: int = count_handlers.call()
	weather.climate = load("res://addons/day_night_cycle/climates/arctic.tres")
	var periods: Array[DayNightPeriod] = []
	periods.assign(range(100).map(func(_index): return period("feast", {festivals = ["B"]})))
	add_schedule(periods).get_current()
	years_rain()
	await frames(2)
	equal(count_handlers.call(), before)
	check(periods.all(func(it): return it.festivals.size() == 1))
	await frames(2)
	equal(count_handlers.call(), before + 1, "one for all")


func test_each_flag_constant_means_its_name():
	var constants: Dictionary = period("").get_script().get_script_constant_map()
	var count := 0
	for property in period("").get_property_list():
		if property.hint == PROPERTY_HINT_FLAGS:
			var labels: PackedStringArray = property.hint_string.split(",")
			for bit in labels.size():
				var word := labels[bit].to_snake_case().to_upper()
				equal(constants.get(word, constants.get(word + "_MOON")), 1 << bit, word)
				count += 1
	equal(count, 30)
	var switch: DayNightSwitch = filled(DayNightSwitch.new(), {phases = 15})
	switch.weather_kinds = DayNightSwitch.RAIN | DayNightSwitch.SNOW
	add_child(switch)
	var schedule := add_schedule([period("wet", {weather_kinds = DayNightPeriod.RAIN})])
	for kind in [DayNightWeather.OVERCAST, DayNightWeather.RAIN]:
		weather.fixed_kind = kind
		await frames(3)
		equal([schedule.get_current() == "wet", switch.is_on()], [kind == 4, kind == 4])


## A period's own hints come from the library, and the test above ties its constants to them.
func test_the_hints_and_the_switchs_flags_in_the_scripts_are_the_librarys():
	var hints := {}
	for property in period("").get_property_list():
		hints[property.name] = property.hint_string
	var scripts: Array[Script] = [DayNightPeriod, DayNightSwitch]
	var switch: Node = DayNightSwitch.new()
	var is_flags := func(it): return it.hint == PROPERTY_HINT_FLAGS and it.name in hints
	var shown := switch.get_property_list().filter(is_flags).map(func(it): return it.hint_string)
	switch.free()
	equal(shown, [hints.phases, hints.weather_kinds])
	equal(shown, ["Night,Dawn,Day,Dusk", "Clear,Cloudy,Overcast,Fog,Rain,Storm,Snow"])
	var expected := {ANY_WEATHER = (1 << hints.weather_kinds.split(",").size()) - 1}
	for label in hints.phases.split(",") + hints.weather_kinds.split(","):
		expected[label.to_upper()] = scripts[0].get_script_constant_map()[label.to_upper()]
	var constants := scripts[1].get_script_constant_map()
	equal(expected.keys().map(func(it): return constants.get(it)), expected.values())


func test_a_plain_number_in_place_of_flags_is_warned_of():
	# Without a debugger, Godot 4.4 doesn't tell a script who has called it.
	if Engine.get_version_info().hex >= 0x040500:
		for advice in ["Period.RAIN", "Period.NIGHT", "Period.WINTER", "Period.MONDAY"]:
			expect_warning("Use DayNight" + advice)
		expect_warning("Use DayNightSwitch.FOG")
		expect_warning("Use DayNightSwitch.DAY")
	var mistaken := DayNightPeriod.new()
	mistaken.weather_kinds = DayNightWeather.RAIN
	mistaken.phases = DayNightCycle.PHASE_NIGHT
	mistaken.seasons = DayNightCycle.SEASON_WINTER
	mistaken.weekdays = Time.WEEKDAY_MONDAY | Time.WEEKDAY_FRIDAY
	var switch := DayNightSwitch.new()
	add_child(switch)
	switch.weather_kinds = DayNightWeather.FOG
	switch.phases = DayNightCycle.PHASE_DAY
	var meant := DayNightPeriod.new()
	meant.weather_kinds = 1 << DayNightWeather.OVERCAST
	meant.weather_kinds = DayNightPeriod.OVERCAST
	equal([mistaken.duplicate().weather_kinds, meant.weather_kinds], [4, 4])
