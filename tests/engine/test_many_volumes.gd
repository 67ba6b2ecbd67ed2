extends "res://support/weather_suite.gd"
## Many volumes share one search, and one reading of each resource.

const COUNT = 1000
const SPACING_METRES = 30.0

var volumes: Array[DayNightVolume3D] = []


func add_volumes() -> void:
	for index in COUNT:
		var volume := DayNightVolume3D.new()
		volume.position = Vector3(index % 32, 0.0, floorf(index / 32.0)) * SPACING_METRES
		volume.shelter = true
		add_child(volume)
		volumes.append(volume)


func give_to_all(climate: DayNightClimate) -> void:
	for volume in volumes:
		volume.climate = climate


func months_rain(position: Vector3) -> float:
	return weather.get_precipitation_mm(0.0, 30 * DAY_SECONDS, position)


func test_each_shelter_is_found_also_after_it_has_moved():
	add_volumes()
	var gap := Vector3.RIGHT * SPACING_METRES / 2.0
	check(volumes.all(func(it): return weather.is_sheltered(it.position)))
	check(not volumes.any(func(it): return weather.is_sheltered(it.position + gap)))
	for volume in volumes:
		volume.position += gap
	check(volumes.all(func(it): return weather.is_sheltered(it.position)))
	check(not volumes.any(func(it): return weather.is_sheltered(it.position - gap)))


func test_a_shelter_moves_at_once_by_itself_and_by_the_next_frame_with_its_parent():
	for is_2d in [true, false]:
		var house: Node = Node2D.new() if is_2d else Node3D.new()
		var volume: Node = DayNightVolume2D.new() if is_2d else DayNightVolume3D.new()
		var step: Variant = Vector2(1000, 0) if is_2d else Vector3(1000, 0, 0)
		var find_shelters := func(): return [step * 0, step, step * 2].map(weather.is_sheltered)
		add_child(house)
		house.add_child(volume)
		volume.shelter = true
		volume.position = step
		equal(find_shelters.call(), [false, true, false])
		house.position = step
		await frames(1)
		equal(find_shelters.call(), [false, false, true])


func test_an_edit_reaches_all_without_calling_any():
	add_volumes()
	var climate := climate_of(true)
	var style := SkyStyle.new()
	give_to_all(climate)
	for volume in volumes:
		volume.style = style
	check(months_rain(volumes[-1].position) > 100.0)
	climate.precipitation_mm = climate_of(false).precipitation_mm
	check(volumes.all(func(it): return months_rain(it.position) == 0.0))
	equal([climate.changed.get_connections(), style.changed.get_connections()], [[], []])


func test_a_faulty_edit_is_checked_once_for_all():
	add_volumes()
	var climate := climate_of(false)
	give_to_all(climate)
	weather.climate = climate
	expect_error("storm_share must be from 0 to 1")
	climate.storm_share = 2.0
	await frames(2)
	equal(months_rain(volumes[0].position), 0.0)


func test_a_batch_of_edits_is_checked_only_once_it_is_whole():
	weather.climate = climate_of(true)
	weather.climate.checks_units = false
	# Between these two, the lows are above the highs.
	weather.climate.low_celsius = range(32, 44)
	weather.climate.high_celsius = range(40, 52)
	check(weather.get_forecast(3)[2].low_celsius > 25.0)


## A client logs one refusal for each climate that its cycle is given.
func test_a_batch_of_edits_is_given_to_the_cycle_once():
	weather.climate = climate_of(true)
	var client := make({paused = true})
	add_child(client)
	var clients := add_weather({}, client)
	client.apply_sync_snapshot(cycle.get_sync_snapshot())
	await ticks(2)
	expect_error("server")
	for step in 10:
		clients.climate.storm_share = step / 10.0
	await frames(2)
	equal(clients.climate.storm_share, 0.0)


func test_a_snapshot_has_an_edit_of_the_same_frame():
	var client := make({paused = true})
	add_child(client)
	var clients := add_weather({}, client)
	weather.climate = climate_of(true)
	weather.climate.storm_share = 0.5
	client.apply_sync_snapshot(cycle.get_sync_snapshot())
	await ticks(2)
	equal(clients.climate.storm_share, 0.5)


func test_a_shelter_in_another_world_or_layer_keeps_nothing_dry_here():
	var world := SubViewport.new()
	world.own_world_3d = true
	for pair in [[world, DayNightVolume3D.new()], [CanvasLayer.new(), DayNightVolume2D.new()]]:
		var volume: Node = pair[1]
		volume.indoors = true
		pair[0].add_child(volume)
		add_child(pair[0])
		check(not weather.is_sheltered(volume.position))
		volume.reparent(self)
		check(weather.is_sheltered(volume.position))


func test_threads_that_make_scenes_at_once_may_share_a_climate():
	var climate := climate_of(false)
	var template := make({paused = true})
	add_weather({climate = climate}, template).owner = template
	for node: Node in [DayNightVolume3D.new(), DayNightSky2D.new(), DayNightShadows2D.new()]:
		template.add_child(node)
		node.owner = template
	template.get_child(1).climate = climate
	var scene := PackedScene.new()
	require_equal(scene.pack(template), OK)
	template.free()
	var threads := range(4).map(func(_index): return Thread.new())
	for thread in threads:
		thread.start(func(): return range(50).map(func(_index): return scene.instantiate()))
	var levels := []
	for thread in threads:
		levels += thread.wait_to_finish()
	climate.precipitation_mm = climate_of(true).precipitation_mm
	climate.wet_day_shares = climate_of(true).wet_day_shares
	for level in levels:
		equal(level.get_child(0).climate, climate)
		check(level.get_child(0).get_precipitation_mm(0.0, 30 * DAY_SECONDS) > 0.0)
		level.free()
