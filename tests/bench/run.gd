extends SceneTree
## Prints what ticks and advances cost through the engine. Each figure is the least of many rounds,
## since whatever else the machine does can only add to it.

const Stopwatch = preload("res://bench/stopwatch.gd")

const TICK_ROUNDS = 5
const STEPS_PER_ROUND = 200
const ADVANCE_ROUNDS = 7
const NODE_COUNT = 200
const DAY_SECONDS = 86400.0

var _stopwatch := Stopwatch.new()


class EmptyScript:
	extends Node

	func _physics_process(_delta: float) -> void:
		pass


class TurningLight:
	extends DirectionalLight3D

	func _physics_process(delta: float) -> void:
		rotate_x(delta * 0.002)


func _initialize() -> void:
	# Steps that follow each other closely keep the run short, and the caches warm for all alike.
	Engine.physics_ticks_per_second = 1200
	Engine.time_scale = 20.0
	OS.low_processor_usage_mode_sleep_usec = 1
	root.add_child(_stopwatch)
	await process_frame
	await _report_ticks()
	_report_advances()
	quit()


func _report_ticks() -> void:
	var groups := {
		"Node with physics processing on": _group(_plain_node),
		"Empty GDScript _physics_process": _group(EmptyScript.new),
		"SCENE_NONE, no alarms": _group(_clock),
		"SCENE_NONE, 10,000 alarms": _with_alarms(_group(_clock), 10000),
		"Light turned by GDScript": _group(_world.bind(TurningLight.new)),
		"SCENE_3D": _group(_world.bind(DayNightCycle.new)),
	}
	var least_usec := {}
	for _round in TICK_ROUNDS:
		for label in groups:
			root.add_child(groups[label])
			var step_usec := await _stopwatch.least_step_usec(STEPS_PER_ROUND)
			least_usec[label] = mini(step_usec, least_usec.get(label, step_usec))
			await process_frame
			root.remove_child(groups[label])
	print("One tick of one node, among %d:" % NODE_COUNT)
	for label in groups:
		print("  %-48s %8.3f us" % [label, float(least_usec[label]) / NODE_COUNT])
		groups[label].free()


func _report_advances() -> void:
	print("One advance:")
	for years in [1, 10]:
		_report_advance("%d x 365 days, no listener" % years, _clock(), years * 365)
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


func _on_alarm_fired(_id: String) -> void:
	pass
