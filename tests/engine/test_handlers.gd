extends "res://support/clock_suite.gd"
## Handlers that call back into the node, reached from a tick, a method and a setter.
##
## Each cause takes the clock from 08:59 to 09:02, and the handler runs on `hour_changed`.

enum Cause { TICK, METHOD, SETTER }

const THREE_MINUTES_A_TICK = {time_of_day = 8.0, day_length_minutes = 8.0 / 60.0}


## Runs the cause, and returns the signals with a `time_jumped` cut down to its name.
func provoke(cause: Cause, handler: Callable) -> Array:
	if is_instance_valid(cycle):
		cycle.free()
	await start(THREE_MINUTES_A_TICK)
	go_to("08:59")
	cycle.hour_changed.connect(handler.unbind(1), CONNECT_ONE_SHOT)
	await set_off(cause)
	return heard.map(func(it): return " ".join(it).get_slice("_jumped", 0).replace("_changed", ""))


func set_off(cause: Cause) -> void:
	match cause:
		Cause.TICK:
			await ticks(1)
		Cause.METHOD:
			cycle.advance(180)
		Cause.SETTER:
			cycle.time_of_day = 9.0 + 2.0 / 60.0


func undisturbed(cause: Cause) -> Array:
	if cause == Cause.SETTER:
		return ["hour 9", "minute 9 2", "time"]
	return ["hour 9", "minute 9 0", "minute 9 1", "minute 9 2"]


func read_everything(readings: Array) -> void:
	for property in cycle.get_property_list():
		cycle.get(property.name)
	for method in ClassDB.class_get_method_list("DayNightCycle", true):
		var is_query: bool = method.name.begins_with("get_") or method.name.begins_with("is_")
		if is_query and method.args.is_empty():
			cycle.call(method.name)
	cycle.save_state()
	readings.append(clock())


func rewrite_settings() -> void:
	cycle.latitude = 31.0
	cycle.north_degrees = 10.0
	cycle.night_speed = 2.0
	cycle.scene_mode = cycle.SCENE_3D
	cycle.get_active_sun_light()
	cycle.multiplayer_sync = true
	cycle.schedule_daily("later", 12)
	cycle.cancel("later")
	cycle.hold("blink")
	cycle.release("blink")


func test_reading():
	var readings := []
	for cause in Cause.values():
		equal(await provoke(cause, read_everything.bind(readings)), undisturbed(cause))
	equal(readings, ["09:00:00", "09:00:00", "09:02:00"])


func test_changing_settings():
	for cause in Cause.values():
		equal(await provoke(cause, rewrite_settings), undisturbed(cause))
		equal([clock(), cycle.latitude], ["09:02:00", 31.0])


func test_pausing_or_holding_stops_only_a_tick():
	for stop in [func(): cycle.paused = true, func(): cycle.hold("menu")]:
		equal(await provoke(Cause.TICK, stop), ["hour 9", "minute 9 0"])
		equal(clock(), "09:00:00")
		for cause in [Cause.METHOD, Cause.SETTER]:
			equal(await provoke(cause, stop), undisturbed(cause))
			equal(await seconds_in(2), 0.0)


func test_setting_the_time_ends_the_passage_after_the_signals_of_that_moment():
	for jump in [func(): cycle.time_of_day = 12.0, func(): cycle.set_datetime(2025, 4, 8, 12)]:
		for cause in Cause.values():
			var before := undisturbed(cause).slice(0, 3 if cause == Cause.SETTER else 2)
			equal(await provoke(cause, jump), before + ["hour 12", "minute 12 0", "time"])
			equal(clock(), "12:00:00")


func test_loading_a_state():
	var noon := make({time_of_day = 12.0})
	var state := noon.save_state()
	noon.free()
	for cause in Cause.values():
		var before := undisturbed(cause).slice(0, 3 if cause == Cause.SETTER else 2)
		var signals := await provoke(cause, func(): cycle.load_state(state))
		equal(signals, before + ["hour 12", "minute 12 0", "time"])


func test_advancing_extends_the_passage():
	for cause in Cause.values():
		var signals := await provoke(cause, func(): cycle.advance(120))
		equal(signals, undisturbed(cause) + ["minute 9 3", "minute 9 4"])
		equal(clock(), "09:04:00")


func test_changing_the_calendar():
	for cause in Cause.values():
		var signals := await provoke(cause, func(): cycle.calendar = preset("twelve_by_thirty"))
		equal(signals.count("hour 9"), 1)
		equal(cycle.format("%F %H"), "2025-04-08 09")
		equal(cycle.format("%B"), "Month 4")


func test_queue_free():
	for cause in Cause.values():
		equal(await provoke(cause, func(): cycle.queue_free()), undisturbed(cause))
		await frames(1)
		check(not is_instance_valid(cycle))


func test_leaving_the_tree():
	for cause in Cause.values():
		equal(await provoke(cause, func(): remove_child(cycle)), undisturbed(cause))
		equal(await seconds_in(2), 0.0)
		add_child(cycle)
		near(await seconds_in(1), 180.0, 0.001)


func test_changing_the_scene():
	var next := PackedScene.new()
	var next_root := Node.new()
	next.pack(next_root)
	next_root.free()
	for cause in Cause.values():
		var level := Node3D.new()
		get_tree().root.add_child(level)
		get_tree().current_scene = level
		await start(THREE_MINUTES_A_TICK.merged({scene_mode = DayNightCycle.SCENE_3D}))
		cycle.reparent(level)
		go_to("08:59")
		cycle.hour_changed.connect(func(_hour): get_tree().change_scene_to_packed(next))
		await set_off(cause)
		await frames(2)
		equal(heard.size(), undisturbed(cause).size())
		check(not is_instance_valid(cycle))
		check(get_tree().current_scene.is_inside_tree())


func test_two_cycles_that_drive_each_other():
	var other := make({paused = true})
	add_child(other)
	other.hour_changed.connect(func(hour): cycle.north_degrees = hour + cycle.minute)
	await start_paused()
	cycle.minute_changed.connect(func(_hour, _minute): other.total_seconds = cycle.total_seconds)
	cycle.time_of_day = 10.5
	equal([other.time_of_day, cycle.north_degrees], [10.5, 40.0])
