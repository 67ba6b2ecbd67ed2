extends "res://support/weather_suite.gd"
## What a script can ask of the weather, and tell it.

const KEYS = [
	"cloud_cover",
	"kind",
	"precipitation_mm_per_hour",
	"snow_depth_metres",
	"snow_share",
	"temperature_celsius",
	"visibility_metres",
	"wetness",
	"wind_metres_per_second",
]


func sorted_keys(table: Dictionary) -> Array:
	var keys := table.keys()
	keys.sort()
	return keys


func test_conditions_and_the_forecast_have_their_keys():
	equal(sorted_keys(weather.get_conditions()), KEYS)
	equal(weather.get_conditions_at(cycle.total_seconds), weather.get_conditions())
	var week := weather.get_forecast(7)
	var day_keys := [
		"day", "high_celsius", "kind", "low_celsius", "month", "precipitation_mm", "year"
	]
	equal(sorted_keys(week[0]), day_keys)
	equal(week.map(func(day): return day.day), range(8, 15))
	go_to("2025-04-09 00:00")
	equal(weather.get_forecast(6), week.slice(1))
	var mm := weather.get_precipitation_mm(cycle.total_seconds, cycle.total_seconds + DAY_SECONDS)
	near(mm, week[1].precipitation_mm, 1e-4)


func test_the_kind_is_announced_on_the_next_tick_and_then_when_it_changes():
	var kinds := record("kind_changed")
	await ticks(2)
	equal(kinds, [weather.get_kind()])
	weather.fixed_kind = DayNightWeather.SNOW
	cycle.advance(9 * DAY_SECONDS)
	cycle.month = 7
	equal(kinds.slice(1), [DayNightWeather.SNOW])
	weather.fixed_kind = DayNightWeather.NONE
	weather.kind_changed.connect(func(kind): equal(weather.get_conditions().kind, kind))
	cycle.advance(30 * DAY_SECONDS)
	check(DayNightWeather.RAIN in kinds and kinds.size() > 30)


func test_a_jump_a_load_and_a_new_scene_give_the_same_as_passing_there():
	weather.climate = load(CLIMATES % "arctic")
	weather.seed = 9007199254740993
	go_to("2025-01-01 12:00")
	weather.force(DayNightWeather.STORM, cycle.total_seconds + 99.9 * DAY_SECONDS, DAY_SECONDS)
	var start := cycle.total_seconds
	cycle.advance(100 * DAY_SECONDS)
	var storm := weather.get_conditions()
	check(
		storm.kind == DayNightWeather.STORM and storm.wetness > 0.9 and storm.snow_depth_metres > 0
	)
	var saved := JSON.stringify(cycle.save_state())
	cycle.total_seconds = start
	cycle.total_seconds = start + 100 * DAY_SECONDS
	equal(weather.get_conditions(), storm)
	for is_loaded_first in [false, true]:
		cycle.free()
		await start_paused()
		if is_loaded_first:
			cycle.load_state(JSON.parse_string(saved))
		weather = add_weather({climate = load(CLIMATES % "arctic")})
		if not is_loaded_first:
			cycle.load_state(JSON.parse_string(saved))
		equal([weather.get_conditions(), weather.seed], [storm, 9007199254740993])


func test_a_released_state_loads():
	weather.seed = 3
	var released := FileAccess.get_file_as_string("res://fixtures/v1/state.json")
	equal([cycle.load_state(JSON.parse_string(released)), weather.seed], [OK, 3])


func test_forced_snow_is_forecast_and_a_client_that_joins_has_it_at_once():
	weather.seed = 4
	weather.climate = load(CLIMATES % "desert")
	go_to("2025-07-08 00:00")
	equal(weather.force(DayNightWeather.SNOW, cycle.total_seconds + DAY_SECONDS, DAY_SECONDS), OK)
	equal(weather.get_forecast(2)[1].kind, DayNightWeather.SNOW)
	cycle.advance(1.5 * DAY_SECONDS)
	var client := make({scene_mode = DayNightCycle.SCENE_NONE, multiplayer_sync = true})
	add_child(client)
	var clients := add_weather({}, client)
	var kinds := []
	clients.kind_changed.connect(func(kind): kinds.append([client.total_seconds, kind]))
	cycle.multiplayer_sync = true
	join_with(client, host_with(cycle))
	await until(func(): return client.total_seconds == cycle.total_seconds)
	equal(kinds.back(), [cycle.total_seconds, DayNightWeather.SNOW])
	equal([clients.get_conditions(), clients.seed], [weather.get_conditions(), 4])
	for refusal in 3:
		expect_error("server")
	equal(clients.clear_forced(), ERR_UNAUTHORIZED)
	clients.fixed_kind = DayNightWeather.FOG
	clients.climate = load(CLIMATES % "arctic")
	equal(clients.fixed_kind, DayNightWeather.NONE)
	equal(clients.climate.high_celsius, weather.climate.high_celsius)
	weather.clear_forced()
	await until(func(): return clients.get_forecast(3) == weather.get_forecast(3))


func test_ten_years_of_each_preset_hour_by_hour():
	var seen := {}
	for preset_name in PRESETS:
		weather.climate = load(CLIMATES % preset_name)
		var faults := []
		seen[preset_name] = {}
		for hour in 87660:
			var it := weather.get_conditions_at(hour * HOUR_SECONDS)
			seen[preset_name][it.kind] = true
			if it.precipitation_mm_per_hour > 0.0:
				var is_icy: bool = it.snow_share < 1.0 and it.temperature_celsius <= 0.0
				var is_warm: bool = it.snow_share > 0.0 and it.temperature_celsius > 2.5
				if is_icy or is_warm or it.cloud_cover < 0.99:
					faults.append(it)
		equal(faults.slice(0, 1), [], preset_name)
	equal(seen.temperate.size(), 7)
	check(DayNightWeather.SNOW not in seen.tropical and DayNightWeather.FOG not in seen.desert)


func test_the_authors_clouds_and_wind_stay_and_come_back():
	cycle.time_of_day = 12.0
	cycle.cloud_cover = 0.0
	weather.fixed_kind = DayNightWeather.STORM
	equal([cycle.cloud_cover, cycle.wind], [0.0, Vector2(2.0, 0.5)])
	near(cycle.get_sun_visibility(), 0.0, 0.01)
	var kinds := []
	cycle.weather_changed.connect(func(kind): kinds.append(kind))
	cycle.remove_child(weather)
	await ticks(1)
	equal([cycle.get_sun_visibility(), kinds], [1.0, [DayNightWeather.NONE]])
	equal(weather.fixed_kind, DayNightWeather.STORM)
	weather.free()


func test_a_packed_or_duplicated_cycle_has_the_same_weather():
	weather.seed = 12
	weather.climate = load(CLIMATES % "oceanic")
	weather.owner = cycle
	var scene := PackedScene.new()
	equal(scene.pack(cycle), OK)
	equal(scene.get_state().get_node_count(), 2)
	for copy: Node in [scene.instantiate(), cycle.duplicate()]:
		equal(copy.get_child(0).get_forecast(9), weather.get_forecast(9))
		equal(copy.get_child(0).get_child_count(true), 1)
		copy.free()


func test_a_second_weather_waits_its_turn():
	expect_warning("has another DayNightWeather")
	var second := add_weather({fixed_kind = DayNightWeather.FOG})
	equal(second.get_kind(), DayNightWeather.NONE)
	weather.free()
	equal(second.get_kind(), DayNightWeather.FOG)
	second.queue_free()
	var third := add_weather({fixed_kind = DayNightWeather.SNOW})
	await frames(2)
	equal(third.get_kind(), DayNightWeather.SNOW)


func test_weather_without_a_cycle_says_so():
	expect_warning("must be a child of a DayNightCycle")
	var stray := add_weather({}, self)
	expect_error("must be a child of a DayNightCycle")
	equal(stray.get_conditions(), {})
	expect_error("must be a child of a DayNightCycle")
	equal(stray.force(DayNightWeather.RAIN, 0.0, 60.0), ERR_UNCONFIGURED)


func test_bad_arguments_log_one_error_each_and_change_nothing():
	var before := cycle.save_state()
	for cause in ["kind must", "game_seconds", "total_seconds must", "days must", "position must"]:
		expect_error(cause)
	equal(weather.force(7, 0.0, 60.0), ERR_INVALID_PARAMETER)
	equal(weather.force(DayNightWeather.RAIN, 0.0, INF), ERR_INVALID_PARAMETER)
	equal(weather.get_conditions_at(NAN), {})
	equal(weather.get_forecast(-1).size(), 0)
	equal(weather.get_conditions("here"), {})
	expect_error("from -1 to 6")
	weather.fixed_kind = 9
	equal(cycle.save_state(), before)


func test_a_faulty_climate_is_refused_and_the_last_good_one_stays():
	var good := climate_of(false)
	weather.climate = good
	var forecast := weather.get_forecast(30)
	var short := DayNightClimate.new()
	short.high_celsius = [1.0]
	expect_error("high_celsius must be a list of 12 months, not 1")
	weather.climate = short
	expect_error("low_celsius[3] must be at most high_celsius[3]")
	var lows := good.low_celsius.duplicate()
	lows[3] = 31.0
	good.low_celsius = lows
	equal([weather.climate, weather.get_forecast(30)], [good, forecast])
	check(good.get_problem().begins_with("low_celsius[3]"))
	good.low_celsius = range(12)
	check(weather.get_forecast(30)[0].low_celsius < forecast[0].low_celsius - 5.0)
	expect_error("wet_spell_days must be from 1 to 100, not NaN")
	good.wet_spell_days = NAN
	weather.climate = null
	var temperate := weather.get_forecast(30)
	weather.climate = load(CLIMATES % "temperate")
	equal(weather.get_forecast(30), temperate)


func test_a_server_asks_about_places():
	weather.climate = climate_of(true)
	for volume: Node in [DayNightVolume3D.new(), DayNightVolume2D.new()]:
		volume.climate = climate_of(false)
		volume.shelter = true
		add_child(volume)
		var inside: Variant = volume.position
		var outside: Variant = volume.size * 3.0
		var days := [cycle.total_seconds, cycle.total_seconds + 9 * DAY_SECONDS]
		equal(weather.get_precipitation_mm(days[0], days[1], inside), 0.0)
		check(weather.get_precipitation_mm(days[0], days[1], outside) > 50.0)
		equal(weather.get_forecast(1, inside)[0].precipitation_mm, 0.0)
		equal(weather.get_conditions(outside), weather.get_conditions())
		equal([weather.is_sheltered(inside), weather.is_sheltered(outside)], [true, false])
		volume.climate.low_celsius = range(-60, -48)
		volume.climate.high_celsius = range(-50, -38)
		check(weather.get_conditions(inside).temperature_celsius < -20.0, "it follows edits")
		volume.hide()
		equal(
			[weather.get_conditions(inside), weather.is_sheltered(inside)],
			[weather.get_conditions(), false]
		)


func test_a_switch_follows_the_weather_and_the_hour():
	var lamp := OmniLight3D.new()
	var switch := DayNightSwitch.new()
	switch.phases = DayNightSwitch.DAY
	switch.weather_kinds = 1 << DayNightWeather.RAIN | 1 << DayNightWeather.FOG
	switch.fade_seconds = 0.0
	weather.fixed_kind = DayNightWeather.RAIN
	lamp.add_child(switch)
	add_child(lamp)
	check(lamp.visible)
	weather.force(DayNightWeather.CLEAR, cycle.total_seconds, 2 * HOUR_SECONDS)
	var states := []
	for hours in [1, 2, 12, 12]:
		cycle.advance(hours * HOUR_SECONDS)
		await frames(2)
		states.append(lamp.visible)
	equal(states, [false, true, false, true])
	weather.free()
	await ticks(3)
	check(not lamp.visible, "no weather counts as clear")


func test_the_hud_shows_the_weather_only_if_there_is_some():
	weather.fixed_kind = DayNightWeather.SNOW
	var hud := DayNightClock.new()
	add_child(hud)
	equal(hud.get_weather_text(), "Snow -2°")
	hud.fahrenheit = true
	equal(hud.get_weather_text(), "Snow 28°")
	var heights := [hud.get_minimum_size().y]
	hud.forecast_days = 7
	heights.append(hud.get_minimum_size().y)
	go_to("9998-12-30 12:00")
	weather.free()
	await ticks(2)
	equal(hud.get_weather_text(), "")
	check(hud.get_minimum_size().y <= heights[0] and heights[0] < heights[1], str(heights))


func test_a_freed_object_in_place_of_a_position_is_refused():
	var freed := Node.new()
	freed.free()
	expect_error("position must be")
	equal(weather.callv("get_forecast", [2, freed]), [])
