extends "res://support/weather_suite.gd"
## What a script does to the weather has a date, and belongs to the cycle.

const RAIN = DayNightWeather.RAIN
const SNOW = DayNightWeather.SNOW
const STORM = DayNightWeather.STORM


func mm_in_last(days: float) -> float:
	var now := cycle.total_seconds
	return weather.get_precipitation_mm(now - days * DAY_SECONDS, now)


func through_json(state: Dictionary) -> Dictionary:
	return JSON.parse_string(JSON.stringify(state))


func add_shop_for_rain(parent: DayNightCycle) -> DayNightSchedule:
	var period := DayNightPeriod.new()
	period.id = "wet"
	period.weather_kinds = 1 << RAIN
	var shop := DayNightSchedule.new()
	shop.periods = [period]
	shop.cycle = parent
	parent.add_child(shop)
	return shop


func test_the_seed_and_a_storm_outlive_the_node():
	weather.seed = 99
	weather.force(STORM, cycle.total_seconds, DAY_SECONDS)
	var forecast := weather.get_forecast(20)
	cycle.remove_child(weather)
	var saved := through_json(cycle.save_state())
	cycle.add_child(weather)
	equal([weather.seed, weather.get_kind(), weather.get_forecast(20)], [99, STORM, forecast])
	weather.free()
	weather = add_weather()
	equal([weather.seed, weather.get_kind(), weather.get_forecast(20)], [99, STORM, forecast])
	cycle.free()
	await start_paused()
	equal(cycle.load_state(saved), OK)
	weather = add_weather({seed = 5})
	equal([weather.seed, weather.get_kind(), weather.get_forecast(20)], [99, STORM, forecast])


func test_a_value_that_is_set_while_the_node_is_away_applies_when_it_is_back():
	weather.fixed_kind = RAIN
	cycle.advance(DAY_SECONDS)
	cycle.remove_child(weather)
	weather.fixed_kind = DayNightWeather.NONE
	cycle.add_child(weather)
	equal(weather.fixed_kind, DayNightWeather.NONE)
	near(mm_in_last(1.0), 96.0, 0.001)


func test_a_fixed_kind_shows_at_once_and_dry_days_stay_dry():
	weather.climate = climate_of(false)
	for kind in [RAIN, SNOW]:
		weather.fixed_kind = DayNightWeather.NONE
		cycle.advance(3 * DAY_SECONDS)
		weather.fixed_kind = kind
		var now := weather.get_conditions()
		equal(
			[now.kind, now.snow_depth_metres, now.wetness, mm_in_last(3.0)], [kind, 0.0, 0.0, 0.0]
		)


func test_a_new_climate_or_an_edit_of_it_leaves_the_past_alone():
	weather.climate = climate_of(false)
	cycle.advance(3 * DAY_SECONDS)
	weather.climate.precipitation_mm = climate_of(true).precipitation_mm
	weather.climate.wet_day_shares = climate_of(true).wet_day_shares
	equal(mm_in_last(3.0), 0.0)
	cycle.advance(3 * DAY_SECONDS)
	var fallen := mm_in_last(6.0)
	weather.climate = load(CLIMATES % "desert")
	weather.seed = 8
	check(fallen > 3.0)
	equal(mm_in_last(6.0), fallen)


func test_a_spell_for_each_day_of_a_year_is_taken_and_moves_no_snow():
	weather.climate = load(CLIMATES % "arctic")
	go_to("2025-01-01 00:00")
	var codes := {}
	for index in 100:
		codes[weather.force(SNOW, cycle.total_seconds + index * 8 * HOUR_SECONDS, 7200.0)] = true
	cycle.advance(34 * DAY_SECONDS)
	var before := [weather.get_conditions().snow_depth_metres, mm_in_last(34.0)]
	for day in 365:
		codes[weather.force(RAIN, cycle.total_seconds + day * DAY_SECONDS, 7200.0)] = true
	equal(codes.keys(), [OK])
	check(before[0] > 0.5)
	equal([weather.get_conditions().snow_depth_metres, mm_in_last(34.0)], before)
	equal(weather.get_conditions_at(cycle.total_seconds + 364.05 * DAY_SECONDS).kind, RAIN)


func test_a_spell_comes_and_goes_while_the_clock_is_paused():
	weather.climate = climate_of(false)
	await ticks(1)
	var natural := weather.get_kind()
	var kinds := record("kind_changed")
	equal(weather.force(RAIN, cycle.total_seconds, 3600.0), OK)
	equal([kinds, weather.get_conditions().precipitation_mm_per_hour], [[RAIN], 4.0])
	weather.clear_forced()
	equal(kinds, [RAIN, natural])


func test_the_sky_fades_into_a_spell_that_starts_as_the_clock_runs():
	weather.fixed_kind = DayNightWeather.CLEAR
	cycle.time_of_day = 12.0
	cycle.paused = false
	await ticks(2)
	var lux := [cycle.get_illuminance()]
	weather.force(STORM, cycle.total_seconds, 3600.0)
	cycle.hold("cutscene")
	equal(weather.get_kind(), STORM)
	for count in [1, 120, 280]:
		await ticks(count)
		lux.append(cycle.get_illuminance())
	check(lux[1] > 0.9 * lux[0] and lux[2] < lux[1] and lux[3] < 0.5 * lux[2], str(lux))


func test_a_scripts_climate_is_saved_and_a_load_shows_it():
	var before := cycle.save_state()
	var arctic: DayNightClimate = load(CLIMATES % "arctic")
	weather.climate = arctic
	var forecast := weather.get_forecast(20)
	var saved := through_json(cycle.save_state())
	cycle.load_state(before)
	equal(weather.climate, null)
	cycle.load_state(saved)
	equal(weather.climate, arctic)
	cycle.free()
	await start_paused()
	weather = add_weather()
	cycle.load_state(saved)
	equal([weather.get_forecast(20), weather.climate.low_celsius], [forecast, arctic.low_celsius])
	weather.climate.high_celsius = range(30, 42)
	check(weather.get_forecast(2)[1].high_celsius > 15.0, "an edit of the copy is followed")


func test_a_client_hears_what_the_server_did_at_the_same_times():
	cycle.multiplayer_sync = true
	cycle.cloud_cover = 0.8
	cycle.cloud_seed = 12
	var client := make({scene_mode = DayNightCycle.SCENE_NONE, multiplayer_sync = true})
	add_child(client)
	var weathers := [weather, add_weather({}, client)]
	var shops := [add_shop_for_rain(cycle), add_shop_for_rain(client)]
	join_with(client, host_with(cycle))
	cycle.advance(60.0)
	await until(func(): return client.total_seconds == cycle.total_seconds)
	await frames(2)
	var logs := [[], []]
	for index in 2:
		var its: DayNightCycle = [cycle, client][index]
		var note := func(value, _former = null): logs[index].append([its.total_seconds, value])
		weathers[index].kind_changed.connect(note)
		shops[index].current_changed.connect(note)
	for setting in [
		["fixed_kind", RAIN], ["fixed_kind", -1], ["seed", 3], ["climate", climate_of(true)]
	]:
		cycle.advance_to(6, 0)
		weather.set(setting[0], setting[1])
	cycle.advance_to(6, 0)
	weather.force(SNOW, cycle.total_seconds, 7200.0)
	cycle.advance_to(12, 0)
	await until(func(): return client.total_seconds == cycle.total_seconds)
	check(logs[0].size() > 10)
	equal(logs[1], logs[0])
	equal(weathers[1].climate.precipitation_mm, weather.climate.precipitation_mm)
	equal([client.cloud_cover, client.cloud_seed], [0.8, 12])


func test_an_edit_in_place_holds_for_an_advance_and_a_save_in_the_same_frame():
	weather.climate = climate_of(true)
	cycle.advance(2 * DAY_SECONDS)
	weather.climate.precipitation_mm.fill(0)
	cycle.advance(9 * DAY_SECONDS)
	equal(mm_in_last(9.0), 0.0)
	check(mm_in_last(11.0) > 1.0)
	weather.climate.precipitation_mm.fill(77)
	equal(cycle.save_state().weather.climates.back().precipitation_mm[0], "77")


func test_a_listener_that_connects_after_a_new_games_seed_hears_the_first_kind():
	weather.free()
	weather = add_weather({fixed_kind = SNOW})
	weather.seed = 4
	var kinds := record("kind_changed")
	await frames(2)
	equal(kinds, [SNOW])


func test_an_assigned_climate_is_still_followed_after_a_load_has_shown_another():
	var saved := cycle.save_state()
	var own := climate_of(true)
	weather.climate = own
	cycle.load_state(saved)
	equal(weather.climate, null)
	own.precipitation_mm.fill(0)
	equal([weather.get_precipitation_mm(0.0, 90 * DAY_SECONDS), weather.climate], [0.0, own])


func test_a_node_that_comes_back_after_a_load_doesnt_bring_the_old_games_values():
	var saved := cycle.save_state()
	weather.fixed_kind = STORM
	cycle.remove_child(weather)
	cycle.load_state(saved)
	cycle.add_child(weather)
	equal(weather.fixed_kind, DayNightWeather.NONE)
