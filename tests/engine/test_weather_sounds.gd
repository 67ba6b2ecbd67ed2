extends "res://support/weather_suite.gd"
## Lightning, thunder, and the sounds of the weather.


func after_each():
	cycle.free()
	Engine.time_scale = 1.0
	await frames(2)
	await super()


func playing() -> Array:
	var players := weather.find_children("*", "AudioStreamPlayer", true, false)
	return players.filter(func(player): return player.playing)


func frames_until_thunder(thunders: Array) -> int:
	var count := 0
	while thunders.is_empty() and count < 999:
		await frames(1)
		count += 1
	return count


## How often the light brightens, at most, within any real second of so many.
func most_flashes_a_second(seconds: int) -> int:
	var rises := []
	var before := cycle.get_tint_2d().g
	for frame in 60 * seconds:
		await frames(1)
		var now := cycle.get_tint_2d().g
		if now > before + 0.05:
			rises.append(frame)
		before = now
	var counts := rises.map(
		func(at): return rises.filter(func(it): return it >= at and it < at + 60).size()
	)
	return counts.max() if counts else 0


func test_thunder_comes_five_real_seconds_after_a_strike_1715_metres_away():
	var strikes := record("lightning_struck")
	var thunders := record("thunder_heard")
	for time_scale in [1.0, 3.0]:
		Engine.time_scale = time_scale
		await frames(2)
		weather.strike(Vector3(0, 0, -1715))
		near(await frames_until_thunder(thunders), 300, 1)
		near(thunders.pop_back(), 0.41, 0.01)
	equal(strikes, [Vector3(0, 0, -1715), Vector3(0, 0, -1715)])


func test_a_storm_strikes_the_same_places_for_players_who_are_near_each_other():
	weather.fixed_kind = DayNightWeather.STORM
	weather.observer = Node3D.new()
	add_child(weather.observer)
	var strikes := record("lightning_struck")
	var start := cycle.total_seconds
	for x in [50000.0, 50020.0]:
		weather.observer.position.x = x
		cycle.total_seconds = start
		await frames(1)
		cycle.paused = false
		await frames(3000)
		cycle.paused = true
	var count := strikes.size() >> 1
	check(count >= 3 and strikes.all(func(it): return absf(it.x - 50000.0) < 3020.0), str(strikes))
	equal(strikes.slice(0, count), strikes.slice(count))


func test_a_fast_storm_flashes_at_most_three_times_a_second():
	weather.fixed_kind = DayNightWeather.STORM
	cycle.latitude = -89.0
	cycle.paused = false
	for speed in [100.0, 1000.0]:
		cycle.speed = speed
		var most := await most_flashes_a_second(6)
		check(most <= 3 and (most >= 2 or speed > 100.0), "%d at %d times" % [most, speed])
	cycle.speed = 100.0
	weather.flashes = false
	var strikes := record("lightning_struck")
	equal(await most_flashes_a_second(4), 0)
	check(strikes.size() >= 2, "the strikes go on")


func test_sleeping_through_a_storm_leaves_no_thunder():
	weather.fixed_kind = DayNightWeather.STORM
	var strikes := record("lightning_struck")
	var thunders := record("thunder_heard")
	cycle.paused = false
	await until(func(): return not strikes.is_empty())
	cycle.paused = true
	cycle.advance(8 * HOUR_SECONDS)
	await frames(1)
	cycle.fast_forward_to(6, 0, 1.0)
	await frames(900)
	equal([strikes.size(), thunders.size()], [1, 0])


func test_rain_is_heard_on_the_chosen_bus_and_muffled_in_a_shelter():
	cycle.scene_mode = DayNightCycle.SCENE_3D
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Outdoors")
	weather.climate = climate_of(false)
	weather.climate.wind_metres_per_second = 0.0
	weather.bus = &"Outdoors"
	weather.volume_db = -3.0
	await frames(3)
	equal([playing(), AudioServer.bus_count], [[], 2], "calm weather needs no bus")
	weather.fixed_kind = DayNightWeather.RAIN
	await frames(40)
	equal(playing().size(), 1)
	var own := AudioServer.get_bus_index(playing()[0].bus)
	equal([AudioServer.get_bus_send(own), AudioServer.get_bus_volume_db(own)], [&"Outdoors", -3.0])
	var filter: AudioEffectFilter = AudioServer.get_bus_effect(own, 0)
	check(filter.cutoff_hz > 10000.0 and playing()[0].stream.get_length() > 5.0)
	var volume := DayNightVolume3D.new()
	volume.shelter = true
	add_child(volume)
	await frames(40)
	check(filter.cutoff_hz < 1000.0 and weather.get_muffling() == 1.0)
	weather.fixed_kind = DayNightWeather.SNOW
	await frames(40)
	equal([playing(), weather.get_muffling()], [[], 0.0], "snow is silent")
	weather.free()
	equal(AudioServer.bus_count, 2)
	AudioServer.remove_bus(1)


func test_a_weather_that_has_left_the_tree_is_not_muffled():
	cycle.scene_mode = DayNightCycle.SCENE_3D
	weather.volume_db = 0.0
	weather.fixed_kind = DayNightWeather.RAIN
	cycle.indoor_blend = 1.0
	await frames(70)
	equal(weather.get_muffling(), 1.0)
	cycle.remove_child(weather)
	equal(weather.get_muffling(), 0.0)
	weather.free()


func test_wind_is_muffled_under_a_side_views_roof_in_dry_weather():
	cycle.scene_mode = DayNightCycle.SCENE_2D
	weather.side_view = true
	weather.volume_db = 0.0
	weather.climate = climate_of(false)
	weather.climate.wind_metres_per_second = 30.0
	weather.fixed_kind = DayNightWeather.CLEAR
	var middle := get_viewport().get_visible_rect().get_center()
	var roof := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(200, 10)
	roof.add_child(shape)
	roof.position = middle + Vector2.UP * 20.0
	add_child(roof)
	await frames(70)
	equal(weather.get_muffling(), 1.0)
	roof.free()
	await frames(70)
	equal(weather.get_muffling(), 0.0)


func test_indoor_blend_muffles_a_storm_in_proportion():
	weather.volume_db = 0.0
	weather.fixed_kind = DayNightWeather.STORM
	for mode in [DayNightCycle.SCENE_2D, DayNightCycle.SCENE_3D]:
		cycle.scene_mode = mode
		for blend_and_hertz in [[1.0, 900.0], [0.5, 3795.0], [0.0, 16000.0]]:
			cycle.indoor_blend = blend_and_hertz[0]
			await frames(40)
			var filter := AudioServer.get_bus_effect(AudioServer.get_bus_index(playing()[0].bus), 0)
			equal(weather.get_muffling(), blend_and_hertz[0])
			near(filter.cutoff_hz, blend_and_hertz[1], 1.0)


func test_an_authors_sounds_replace_the_built_in_ones():
	cycle.scene_mode = DayNightCycle.SCENE_3D
	weather.volume_db = 0.0
	weather.climate = climate_of(false)
	weather.climate.wind_metres_per_second = 30.0
	weather.fixed_kind = DayNightWeather.STORM
	var streams := []
	for property in ["rain_stream", "wind_stream", "thunder_stream"]:
		streams.append(AudioStreamGenerator.new())
		weather.set(property, streams[-1])
	await frames(5)
	weather.strike(Vector3.ZERO)
	await frames(5)
	equal(playing().map(func(player): return player.stream), streams)
	weather.volume_db = -80.0
	await frames(60)
	check(playing().all(func(player): return player.stream == streams[2]))


func test_a_handler_of_lightning_may_remove_the_weather():
	weather.fixed_kind = DayNightWeather.STORM
	cycle.time_of_day = 0.0
	weather.lightning_struck.connect(func(_at): cycle.remove_child(weather))
	cycle.paused = false
	await until(func(): return weather.get_parent() == null)
	await frames(2)
	check(cycle.get_tint_2d().g < 0.5, "no flash is left behind")
	weather.free()


func test_a_pause_leaves_no_flash_on_the_scene():
	cycle.time_of_day = 0.0
	var dark := cycle.get_tint_2d()
	for pause in [
		func(is_on): get_tree().paused = is_on,
		func(is_on): weather.process_mode = PROCESS_MODE_DISABLED if is_on else PROCESS_MODE_INHERIT
	]:
		await frames(70)
		weather.strike(Vector3.ZERO)
		await frames(1)
		check(cycle.get_tint_2d().g > dark.g + 0.05)
		pause.call(true)
		equal(cycle.get_tint_2d(), dark)
		pause.call(false)


func test_a_time_scale_of_zero_leaves_no_flash_on_the_scene():
	cycle.time_of_day = 0.0
	await frames(2)
	var dark := cycle.get_tint_2d()
	weather.strike(Vector3.ZERO)
	await frames(1)
	check(cycle.get_tint_2d().g > dark.g + 0.05)
	Engine.time_scale = 0.0
	await frames(3)
	equal(cycle.get_tint_2d(), dark)


func test_a_bus_that_is_added_after_the_first_sound_gets_that_sound():
	cycle.scene_mode = DayNightCycle.SCENE_3D
	weather.volume_db = -3.0
	weather.fixed_kind = DayNightWeather.RAIN
	await frames(40)
	AudioServer.add_bus()
	AudioServer.set_bus_name(2, "Outdoors")
	weather.bus = &"Outdoors"
	await frames(2)
	var own := AudioServer.get_bus_index(playing()[0].bus)
	equal([own, AudioServer.get_bus_send(own)], [2, &"Outdoors"], "a bus feeds only earlier ones")
	equal([AudioServer.get_bus_volume_db(1), AudioServer.get_bus_volume_db(2)], [0.0, -3.0])
	AudioServer.remove_bus(1)


func test_the_bus_comes_back_after_a_game_has_replaced_the_layout():
	cycle.scene_mode = DayNightCycle.SCENE_3D
	weather.volume_db = -3.0
	weather.fixed_kind = DayNightWeather.RAIN
	await frames(40)
	AudioServer.set_bus_layout(AudioBusLayout.new())
	require_equal(AudioServer.bus_count, 1)
	await frames(20)
	equal(
		[AudioServer.get_bus_index(playing()[0].bus), AudioServer.get_bus_volume_db(1)], [1, -3.0]
	)


func test_a_script_that_hears_of_the_new_bus_may_remove_the_weather():
	cycle.scene_mode = DayNightCycle.SCENE_3D
	weather.volume_db = 0.0
	weather.fixed_kind = DayNightWeather.RAIN
	AudioServer.bus_layout_changed.connect(cycle.remove_child.bind(weather), CONNECT_ONE_SHOT)
	await frames(10)
	equal([weather.get_parent(), playing(), AudioServer.bus_count], [null, [], 1])
	weather.free()


func test_a_script_in_the_cycles_own_process_group_may_strike():
	remove_child(cycle)
	cycle.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	add_child(cycle)
	var strikes := record("lightning_struck")
	var thunders := record("thunder_heard")
	var timer := Timer.new()
	timer.one_shot = true
	timer.timeout.connect(weather.strike.bind(Vector2(3, 4)))
	cycle.add_child(timer)
	timer.start(0.05)
	await frames(20)
	equal([strikes, thunders.size()], [[Vector3(3, 4, 0)], 1])


func test_a_weather_that_a_worker_has_built_is_heard():
	weather.free()
	cycle.scene_mode = DayNightCycle.SCENE_3D
	var build := func():
		var made := DayNightWeather.new()
		made.fixed_kind = DayNightWeather.RAIN
		made.rain_stream = AudioStreamGenerator.new()
		return made
	var worker := Thread.new()
	worker.start(build)
	weather = worker.wait_to_finish()
	cycle.add_child(weather)
	await frames(3)
	equal(playing()[0].stream, weather.rain_stream)
