extends SceneTree
## Prints what the weather's queries cost a script, and what it adds to a headless frame.

const WeatherStopwatch = preload("weather_stopwatch.gd")

const ROUNDS = 7
const CALLS = 500
const NODE_COUNT = 20
const DAY_SECONDS = 86400.0


func _initialize() -> void:
	await process_frame
	var cycle := _cycle(DayNightWeather.NONE)
	var weather: DayNightWeather = cycle.get_child(0)
	var on_any_date := func(index: int): weather.get_conditions_at(index * 997.3 * DAY_SECONDS)
	print("One call from a script:")
	_report_calls("get_conditions()", func(_index): weather.get_conditions())
	_report_calls("get_conditions_at(), each on another date", on_any_date)
	_report_calls("get_forecast(7)", func(_index): weather.get_forecast(7))
	_report_calls("get_forecast(1000)", func(_index): weather.get_forecast(1000), 5)
	weather.climate = load("res://addons/day_night_cycle/climates/arctic.tres")
	_report_calls("get_conditions_at(), the same in the arctic", on_any_date)
	cycle.free()
	print("A headless frame with one tick, for each of %d cycles:" % NODE_COUNT)
	for row in [
		["No weather", null], ["Clear", DayNightWeather.CLEAR], ["A storm", DayNightWeather.STORM]
	]:
		await _report_frames(row[0], row[1])
	print("Its part of a headless frame, apart from the tick:")
	for scene_mode in [DayNightCycle.SCENE_3D, DayNightCycle.SCENE_2D]:
		for kind in [DayNightWeather.CLEAR, DayNightWeather.STORM]:
			for volume_db in [-80.0, -79.0]:
				await _report_own_part(scene_mode, kind, volume_db)
	quit()


func _cycle(kind: Variant) -> DayNightCycle:
	var cycle := DayNightCycle.new()
	if kind != null:
		var weather := DayNightWeather.new()
		weather.fixed_kind = kind
		weather.volume_db = -80.0
		cycle.add_child(weather)
	return cycle


func _report_calls(label: String, work: Callable, count := CALLS) -> void:
	var least_usec := INF
	for _round in ROUNDS:
		var started_usec := Time.get_ticks_usec()
		for index in count:
			work.call(index)
		least_usec = minf(least_usec, Time.get_ticks_usec() - started_usec)
	print("  %-48s %8.1f us" % [label, least_usec / count])


func _add_cycles(kind: Variant) -> Node:
	var group := Node.new()
	for _member in NODE_COUNT:
		var viewport := SubViewport.new()
		viewport.own_world_3d = true
		viewport.add_child(Camera3D.new())
		viewport.add_child(_cycle(kind))
		group.add_child(viewport)
	root.add_child(group)
	return group


func _report_frames(label: String, kind: Variant) -> void:
	var group := _add_cycles(kind)
	var least_usec := INF
	for _round in ROUNDS:
		var started_usec := Time.get_ticks_usec()
		for _frame in CALLS:
			await process_frame
		least_usec = minf(least_usec, Time.get_ticks_usec() - started_usec)
	print("  %-48s %8.1f us" % [label, least_usec / CALLS / NODE_COUNT])
	group.free()


func _report_own_part(scene_mode: int, kind: int, volume_db: float) -> void:
	var group := _add_cycles(kind)
	var stopwatch := WeatherStopwatch.new()
	group.add_child(stopwatch)
	for cycle in group.find_children("*", "DayNightCycle", true, false):
		cycle.scene_mode = scene_mode
		cycle.get_child(0).volume_db = volume_db
	var least_usec := INF
	for _round in ROUNDS:
		var frames_usec := await stopwatch.frames_usec(CALLS)
		least_usec = minf(least_usec, frames_usec.reduce(func(sum, it): return sum + it))
	var label := "%s in %s, %s"
	label %= [
		"A storm" if kind == DayNightWeather.STORM else "Clear",
		"2D" if scene_mode == DayNightCycle.SCENE_2D else "3D",
		"with sound" if volume_db > -80.0 else "silent"
	]
	print("  %-48s %8.2f us" % [label, least_usec / CALLS / NODE_COUNT])
	group.free()
