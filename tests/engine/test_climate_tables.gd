extends "res://support/weather_suite.gd"
## Climates and seasons as people write them.


func sydney() -> DayNightClimate:
	var climate := DayNightClimate.new()
	climate.high_celsius = [26.1, 26.1, 25.2, 23, 20.2, 17.7, 17.2, 18.5, 20.6, 22.4, 23.8, 25.3]
	climate.low_celsius = [19.2, 19.3, 18, 15, 11.9, 9.6, 8.4, 9.3, 11.5, 14, 16, 17.9]
	climate.precipitation_mm = [110, 136, 133, 120, 108, 146, 71, 88, 64, 79, 97, 79]
	climate.temperature_spread_celsius = 2.4
	return climate


func calendar_with(season_names: Array) -> GameCalendar:
	var calendar := GameCalendar.new()
	calendar.season_names = season_names
	return calendar


## The mean of a key of the forecast, over the days of 1,000 for which `counts` is true.
func mean_of(key: String, counts: Callable) -> float:
	var days := weather.get_forecast(1000).filter(counts)
	return days.reduce(func(sum, day): return sum + day[key], 0.0) / days.size()


func high_in(month: int) -> float:
	return mean_of("high_celsius", func(day): return day.month == month)


func test_sydney_has_its_seasons_whichever_month_is_first():
	cycle.latitude = -33.9
	weather.climate = sydney()
	near(Vector2(high_in(1), high_in(7)), Vector2(26.1, 17.2), 2.0)
	var shifted := sydney()
	for row in ["high_celsius", "low_celsius", "precipitation_mm"]:
		shifted.set(row, shifted.get(row).slice(6) + shifted.get(row).slice(0, 6))
	weather.climate = shifted
	near(Vector2(high_in(1), high_in(7)), Vector2(26.1, 17.2), 2.0)
	await ticks(2)


func test_a_southern_table_in_the_north_is_warned_of_and_can_be_shifted():
	expect_warning("summer in January, but the latitude is north")
	weather.climate = sydney()
	await ticks(3)
	weather.climate.hemisphere = DayNightClimate.Hemisphere.SOUTHERN
	near(high_in(7), 26.1, 2.0)
	expect_error("hemisphere must be")
	weather.climate.set("hemisphere", 3)


func test_a_client_gets_the_hemisphere():
	weather.climate = sydney()
	weather.climate.hemisphere = DayNightClimate.Hemisphere.SOUTHERN
	var client := make({paused = true})
	add_child(client)
	var clients := add_weather({}, client)
	client.apply_sync_snapshot(cycle.get_sync_snapshot())
	await ticks(2)
	equal(clients.get_forecast(5), weather.get_forecast(5))


func test_the_weather_does_not_jump_at_the_equator():
	go_to("2025-01-15 12:00")
	cycle.latitude = 0.01
	var north := weather.get_conditions()
	cycle.latitude = -0.01
	near(weather.get_conditions().temperature_celsius, north.temperature_celsius, 0.02)
	equal(weather.get_kind(), north.kind)
	cycle.latitude = -1.0
	check(weather.get_conditions().temperature_celsius > north.temperature_celsius + 15.0)


func test_fahrenheit_gets_one_warning_however_many_nodes_use_it():
	var climate := DayNightClimate.new()
	climate.high_celsius = [47, 50, 54, 59, 67, 72, 79, 79, 71, 62, 52, 47]
	climate.low_celsius = [37, 39, 41, 44, 49, 54, 58, 59, 54, 49, 40, 38]
	expect_warning("Fahrenheit")
	weather.climate = climate
	for _index in 3:
		var volume := DayNightVolume3D.new()
		volume.climate = climate
		add_child(volume)
		await frames(1)
	check("Fahrenheit" in weather._get_configuration_warnings()[0])


func test_an_alien_world_can_turn_the_warning_off():
	var climate := DayNightClimate.new()
	climate.high_celsius = range(70, 82)
	climate.checks_units = false
	weather.climate = climate
	await frames(2)
	check(high_in(7) > 70.0 and weather._get_configuration_warnings().is_empty())


func test_inches_get_a_warning():
	var climate := DayNightClimate.new()
	climate.precipitation_mm = [5.8, 3.8, 4.2, 3.2, 1.9, 1.5, 0.6, 1.0, 1.6, 3.9, 6.3, 5.7]
	expect_warning("inches")
	weather.climate = climate
	await frames(2)
	equal(weather.climate, climate)


func test_wet_days_that_are_left_out_fit_the_rain_and_counts_are_refused():
	var desert: DayNightClimate = load(CLIMATES % "desert").duplicate()
	desert.wet_day_shares = DayNightClimate.new().wet_day_shares
	weather.climate = desert
	var wet_days := weather.get_forecast(1000).filter(func(day): return day.precipitation_mm >= 1.0)
	near(wet_days.size() / 1000.0, 0.04, 0.025)
	expect_error("divide them by 30.4")
	desert.wet_day_shares = [2, 2, 2, 1, 0, 0, 1, 2, 1, 1, 1, 2]


func test_the_presets_get_no_warning_in_any_calendar():
	for calendar_name in ["darian", "four_seasons", "french_republican", "three_moons", ""]:
		cycle.calendar = preset(calendar_name) if calendar_name else null
		for climate_name in PRESETS:
			weather.climate = load(CLIMATES % climate_name)
			await ticks(2)
			equal(weather._get_configuration_warnings(), PackedStringArray())


func test_a_winter_that_comes_first_is_cold_and_dark():
	cycle.calendar = calendar_with(["Winter", "Spring", "Summer", "Autumn"])
	await ticks(2)
	cycle.set_datetime(1, 2, 15)
	equal(cycle.format("%K"), "Winter")
	check(high_in(2) < 6.0 and high_in(8) > 23.0 and cycle.get_daylight_hours() < 10.5)


func test_a_dry_wet_season_gets_one_warning_whose_advice_works():
	cycle.calendar = calendar_with(["Wet", "Dry"])
	weather.climate = load(CLIMATES % "tropical")
	expect_warning(
		"Wet is no wetter than the rest of the year. Set the calendar's spring_equinox_day to 316"
	)
	await ticks(3)
	cycle.latitude = 12.0
	await ticks(2)
	cycle.calendar.spring_equinox_day = 316
	var wet_mm := mean_of("precipitation_mm", func(day): return day.month <= 6)
	check(wet_mm > 2.0 * mean_of("precipitation_mm", func(day): return day.month > 6))
