extends "res://support/weather_suite.gd"
## The sounds of the weather.


func after_each():
	cycle.free()
	await frames(2)
	await super()


func playing() -> Array:
	var players := weather.find_children("*", "AudioStreamPlayer", true, false)
	return players.filter(func(player): return player.playing)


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
