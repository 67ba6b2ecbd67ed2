extends "res://support/weather_suite.gd"
## Strikes, their flashes and their thunder.


func after_each():
	cycle.free()
	Engine.time_scale = 1.0
	await frames(2)
	await super()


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
