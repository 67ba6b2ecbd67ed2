extends SceneTree
## Prints what ticks and advances cost through the engine. Each figure is the least of many rounds,
## since whatever else the machine does can only add to it.

const Stopwatch = preload("res://bench/stopwatch.gd")

const TICK_ROUNDS = 8
const WARM_UP_STEPS = 20
const STEPS_PER_ROUND = 480
const STEPS_PER_DAY = 48 * 60 * 60
const ADVANCE_ROUNDS = 7
const NODE_COUNT = 50
const DAY_SECONDS = 86400.0

var _stopwatch := Stopwatch.new()
var _weather_seed := 0


class EmptyScript:
	extends Node

	func _physics_process(_delta: float) -> void:
		pass


class TurningLight:
	extends DirectionalLight3D

	func _physics_process(delta: float) -> void:
		rotate_x(delta * 0.002)


class CloudTween:
	extends Node

	var seconds := 0.0

	func _physics_process(delta: float) -> void:
		seconds += delta
		get_parent().cloud_cover = pingpong(seconds / 10.0, 1.0)


class Walker:
	extends Camera3D

	func _physics_process(delta: float) -> void:
		position.x += delta


func _initialize() -> void:
	root.add_child(_stopwatch)
	await process_frame
	await _report_start()
	await _report_moon_textures()
	await _report_ticks()
	await _report_longest_ticks()
	_report_advances()
	quit()


## It comes first, while the sky's tables and shader are still to be made.
func _report_start() -> void:
	print("Adding a SCENE_3D node, up to its first sky:")
	for label in ["The first of a game", "A later one"]:
		var started_usec := Time.get_ticks_usec()
		var cycle := DayNightCycle.new()
		root.add_child(cycle)
		cycle.get_active_sun_light()
		print("  %-48s %8.2f ms" % [label, (Time.get_ticks_usec() - started_usec) / 1000.0])
		cycle.free()
		await process_frame


func _report_moon_textures() -> void:
	var cycle := DayNightCycle.new()
	root.add_child(cycle)
	await _stopwatch.steps_usec(WARM_UP_STEPS)
	var moons: Array[DayNightMoon] = []
	for _moon in 12:
		moons.append(DayNightMoon.new())
		var image := Image.create_empty(2048, 2048, false, Image.FORMAT_RGBA8)
		moons[-1].texture = ImageTexture.create_from_image(image)
	var started_usec := Time.get_ticks_usec()
	var calendar := GameCalendar.new()
	calendar.moons = moons
	cycle.calendar = calendar
	await _stopwatch.steps_usec(2)
	var milliseconds := (Time.get_ticks_usec() - started_usec) / 1000.0
	print("Assigning 12 moons with 2,048-pixel textures: %.2f ms" % milliseconds)
	await process_frame
	cycle.free()


func _report_ticks() -> void:
	var groups := {
		"Node with physics processing on": _group(_plain_node),
		"Empty GDScript _physics_process": _group(EmptyScript.new),
		"SCENE_NONE, no alarms": _group(_clock),
		"SCENE_NONE, 10,000 alarms": _with_alarms(_group(_clock), 10000),
		"Light turned by GDScript": _group(_world.bind(TurningLight.new)),
		"SCENE_3D, morning": _group(_world.bind(_sky.bind(9.0))),
		"SCENE_2D, morning": _group(_world.bind(_canvas)),
		"SCENE_3D, morning, the level's own sun": _group(_world.bind(_level.bind(9.0))),
		"SCENE_NONE, with weather": _group(_with_weather),
		"SCENE_NONE, 1,000 schedules among all": _with_schedules(_group(_clock), 1000),
		"SCENE_NONE, with a twilight_speed": _group(_with_slow_twilight),
		"SCENE_3D, night, one invented moon":
		_group(_world.bind(_invented.bind("twelve_by_thirty"))),
		"SCENE_3D, night, three moons": _group(_world.bind(_invented.bind("three_moons"))),
		"SCENE_3D, a walking camera": _group(_world.bind(_with_volumes.bind(0))),
		"The same among 1,000 volumes": _group(_world.bind(_with_volumes.bind(1000))),
	}
	var least_usec := {}
	for _round in TICK_ROUNDS:
		for label in groups:
			root.add_child(groups[label])
			await _stopwatch.steps_usec(WARM_UP_STEPS)
			var steps := Array(await _stopwatch.steps_usec(STEPS_PER_ROUND))
			var mean_usec: float = (
				steps.reduce(func(sum, usec): return sum + usec, 0.0) / steps.size()
			)
			least_usec[label] = minf(mean_usec, least_usec.get(label, INF))
			await process_frame
			root.remove_child(groups[label])
	print("The mean tick of one node, among %d:" % NODE_COUNT)
	for label in groups:
		print("  %-48s %8.3f us" % [label, least_usec[label] / NODE_COUNT])
		groups[label].free()


## Each step counts with the least that it took in any round.
func _report_longest_ticks() -> void:
	print("The longest tick of a whole day:")
	for label in ["SCENE_3D", "SCENE_3D, cloud_cover tweened"]:
		var least_usec := PackedInt32Array()
		for _round in 3:
			var cycle := _sky(0.0)
			if label.ends_with("tweened"):
				cycle.add_child(CloudTween.new())
			root.add_child(cycle)
			await _stopwatch.steps_usec(WARM_UP_STEPS)
			var steps := await _stopwatch.steps_usec(STEPS_PER_DAY)
			for index in least_usec.size():
				steps[index] = mini(steps[index], least_usec[index])
			least_usec = steps
			await process_frame
			cycle.free()
		print("  %-48s %8d us" % [label, Array(least_usec).max()])


func _report_advances() -> void:
	print("One advance:")
	for years in [1, 10]:
		_report_advance("%d x 365 days, no listener" % years, _clock(), years * 365)
	var with_weather := _with_weather()
	with_weather.get_child(0).kind_changed.connect(_on_kind_changed)
	_report_advance("365 days, with weather and a listener", with_weather, 365)
	for years in [1, 10]:
		var cycle := _clock()
		cycle.minute_changed.connect(_on_minute_changed)
		_report_advance("%d x 365 days, a listener on every minute" % years, cycle, years * 365)
	for alarm_count in [1000, 10000]:
		var cycle := _clock()
		for index in alarm_count:
			cycle.schedule_daily(str(index), index % 24, index % 59)
		cycle.alarm_fired.connect(_on_alarm_fired)
		_report_advance("30 days, %d daily alarms and a listener" % alarm_count, cycle, 30)


func _report_advance(label: String, cycle: DayNightCycle, days: int) -> void:
	var least_usec := INF
	for _round in ADVANCE_ROUNDS:
		var started_usec := Time.get_ticks_usec()
		cycle.advance(days * DAY_SECONDS)
		least_usec = minf(least_usec, Time.get_ticks_usec() - started_usec)
	print("  %-48s %8.2f ms" % [label, least_usec / 1000.0])
	cycle.free()


func _group(make_member: Callable) -> Node:
	var group := Node.new()
	for _member in NODE_COUNT:
		group.add_child(make_member.call())
	return group


func _plain_node() -> Node:
	var node := Node.new()
	node.set_physics_process(true)
	return node


func _clock() -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	return cycle


func _sky(hour: float) -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.time_of_day = hour
	return cycle


func _canvas() -> DayNightCycle:
	var cycle := _sky(9.0)
	cycle.scene_mode = DayNightCycle.SCENE_2D
	return cycle


func _invented(preset: String) -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.calendar = load("res://addons/day_night_cycle/calendars/%s.tres" % preset)
	cycle.set_datetime(1, 1, 1, 22)
	return cycle


func _with_slow_twilight() -> DayNightCycle:
	var cycle := _clock()
	cycle.twilight_speed = 0.5
	return cycle


## None changes during a run.
func _with_schedules(group: Node, schedule_count: int) -> Node:
	var periods: Array[DayNightPeriod] = [DayNightPeriod.new()]
	periods[0].from_hour = 20.0
	for index in schedule_count:
		var schedule := DayNightSchedule.new()
		schedule.cycle = group.get_child(index % NODE_COUNT)
		schedule.periods = periods
		schedule.cycle.add_child(schedule)
	return group


## Each has other weather.
func _with_weather() -> DayNightCycle:
	var cycle := _clock()
	var weather := DayNightWeather.new()
	_weather_seed += 1
	weather.seed = _weather_seed
	cycle.add_child(weather)
	return cycle


func _level(hour: float) -> Node:
	var level := Node3D.new()
	level.add_child(DirectionalLight3D.new())
	level.add_child(_sky(hour))
	return level


## The camera is inside one. Each has a style, and every fourth is indoors.
func _with_volumes(count: int) -> Node:
	var level := Node3D.new()
	level.add_child(_sky(9.0))
	level.add_child(Walker.new())
	var style := SkyStyle.new()
	style.fog_distance = 90.0
	for index in count:
		var volume := DayNightVolume3D.new()
		volume.position = Vector3(index % 32, 0.0, floorf(index / 32.0)) * 300.0
		volume.size = Vector3.ONE * 200.0
		volume.style = style
		volume.indoors = index % 4 == 0
		level.add_child(volume)
	return level


## Added afterwards, so that the nodes lie as close in memory as those without alarms.
func _with_alarms(group: Node, alarm_count: int) -> Node:
	for cycle: DayNightCycle in group.get_children():
		for index in alarm_count:
			cycle.schedule_in(str(index), DAY_SECONDS + index)
	return group


func _world(make_member: Callable) -> Node:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_child(make_member.call())
	return viewport


func _on_minute_changed(_hour: int, _minute: int) -> void:
	pass


func _on_kind_changed(_kind: int) -> void:
	pass


func _on_alarm_fired(_id: String) -> void:
	pass
