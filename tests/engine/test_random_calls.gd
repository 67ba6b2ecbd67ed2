extends "res://support/clock_suite.gd"
## Random calls and writes, also from handlers, never panic or leave a number that is not finite.
##
## Members come from `ClassDB`, so a new one is covered at once. `TEST_SEEDS` asks for more runs,
## which also follow the system's clock now and then.

const RandomValues := preload("res://support/random_values.gd")
const CLASSES = ["DayNightCycle", "GameCalendar", "SkyStyle"]
const STEPS = 900
const STEPS_A_TICK = 12
const TICKS_A_CHECK = 5
## A fair request for a century would take minutes with every signal heard.
const MOST_SIGNALS_A_STEP = 60
const REFUSALS = [ERR_INVALID_PARAMETER, ERR_INVALID_DATA, ERR_UNAUTHORIZED]

var _random: RandomValues
## By class, the descriptions of its methods and properties.
var _members := {}
var _signal_count := 0
var _handler_step_count := 0
var _accepted_count := 0
var _refused_count := 0


func before_each():
	for of_class in CLASSES + RandomValues.ENTRY_CLASSES:
		var properties := ClassDB.class_get_property_list(of_class, true)
		var methods := ClassDB.class_get_method_list(of_class, true)
		# Accessors would otherwise crowd out the methods that do the most.
		var requests := methods.filter(_can_refuse)
		_members[of_class] = methods + requests + requests + requests
		_members[of_class] += properties.filter(func(it): return it.type != TYPE_NIL)
		# With the machine's date, or the linker's order, one seed would give many runs.
		if not OS.has_environment("TEST_SEEDS"):
			_members[of_class] = _members[of_class].filter(_ignores_the_system_clock)
		_members[of_class].sort_custom(func(one, other): return str(one.name) < str(other.name))
	allow_errors("DayNightCycle: ")
	# Wrong types are turned away before they reach the addon.
	allow_errors("godot-rust function call failed")
	allow_errors("Error calling method from 'callv'")
	allow_errors("Invalid color name")


func test_in_3d():
	await _run_seeds(DayNightCycle.SCENE_3D)


func test_in_2d():
	await _run_seeds(DayNightCycle.SCENE_2D)


func test_with_no_scene():
	await _run_seeds(DayNightCycle.SCENE_NONE)


func _run_seeds(scene_mode: int) -> void:
	for index in maxi(1, OS.get_environment("TEST_SEEDS").to_int()):
		var stage := Node.new()
		add_child(stage)
		_random = RandomValues.new(index * 3 + scene_mode, stage)
		print("seed ", _random.rng.seed)
		await _run(stage, scene_mode)
		stage.queue_free()
		await frames(1)
	var counts := [_accepted_count, _refused_count, _handler_step_count]
	check(counts.min() >= 10, "accepted, refused, and steps in handlers: %s" % [counts])


func _run(stage: Node, scene_mode: int) -> void:
	cycle = make({scene_mode = scene_mode})
	await _spend_season_warning(stage)
	for signal_info in ClassDB.class_get_signal_list("DayNightCycle", true):
		var argument_count: int = signal_info.args.size()
		cycle.connect(signal_info.name, _hear.unbind(argument_count) if argument_count else _hear)
	stage.add_child(cycle)
	for tick in STEPS / STEPS_A_TICK:
		for _step in STEPS_A_TICK:
			_release_brakes()
			_step_at_random()
		if _random.chance(0.05):
			stage.remove_child(cycle)
			_step_at_random()
			stage.add_child(cycle)
		await ticks(1)
		if tick % TICKS_A_CHECK == 0:
			_check_all_finite()
			_return_to(scene_mode)


## A cycle warns only once of its seasons, which random places and calendars may or may not cause.
func _spend_season_warning(stage: Node) -> void:
	var state := cycle.save_state()
	var latitude := cycle.latitude
	cycle.calendar = GameCalendar.new()
	cycle.latitude = -45.0
	expect_warning("seasons' names")
	stage.add_child(cycle)
	await ticks(1)
	stage.remove_child(cycle)
	cycle.calendar = null
	cycle.latitude = latitude
	cycle.load_state(state)


## Undoes what would otherwise keep most later calls from having an effect.
func _return_to(scene_mode: int) -> void:
	_random.remember(cycle.save_state())
	_random.remember(cycle.get_sync_snapshot())
	cycle.stop_following_server()
	cycle.follow_system_clock = false
	cycle.scene_mode = scene_mode
	if cycle.calendar and cycle.calendar.get_problem():
		cycle.calendar = preset("three_moons").duplicate(true)


## Runs handlers in the middle of an edit to a resource or a write to a light, or disturbs either.
func _meddle_with(object: Object) -> void:
	for signal_name in ["changed", "visibility_changed", "timeout"]:
		if object.has_signal(signal_name) and not object.is_connected(signal_name, _hear):
			object.connect(signal_name, _hear)
	if object is Node and _random.chance(0.1):
		object.queue_free()
	elif object is Gradient:
		object.set_color(0, _random.color())


func _hear() -> void:
	_signal_count += 1
	if _signal_count > MOST_SIGNALS_A_STEP:
		cycle.stop_following_server()
		cycle.interrupt()
		cycle.hold("brake")
	elif _random.chance(0.15):
		_handler_step_count += 1
		_step_at_random()


func _release_brakes() -> void:
	_signal_count = 0
	Array(cycle.get_holds()).map(cycle.release)


func _step_at_random() -> void:
	var target: Object = _random.pick([cycle, cycle, cycle, cycle.calendar, cycle.sky_style])
	if target == null:
		target = cycle
	var calendar := target as GameCalendar
	var former: GameCalendar = calendar.duplicate(true) if calendar else null
	if calendar and _random.chance(0.4):
		var entries := ([] + calendar.festivals + calendar.eras + calendar.moons).filter(
			is_instance_valid
		)
		target = _random.pick(entries) if entries else target
	var member: Dictionary = _random.pick(_members[target.get_class()])
	if "args" in member:
		_call(target, member)
	elif not _is_read_only(target, member.name):
		target.set(member.name, _random.value_for(member))
	# Mostly undoing faulty edits lets valid ones pile up into odd calendars.
	if former and calendar.get_problem() and _random.chance(0.9):
		cycle.calendar = former


func _is_read_only(target: Object, property: String) -> bool:
	return ClassDB.class_get_property_setter(target.get_class(), property).is_empty()


func _ignores_the_system_clock(member: Dictionary) -> bool:
	return not member.name.ends_with("follow_system_clock")


func _can_refuse(method: Dictionary) -> bool:
	return method.return.class_name.ends_with("Error")


func _call(target: Object, method: Dictionary) -> void:
	var can_refuse := _can_refuse(method)
	var arguments: Array = method.args.map(_random.value_for)
	var before := _settings() if can_refuse else ""
	var result: Variant = target.callv(method.name, arguments)
	_random.remember(result)
	if is_instance_valid(result):
		_meddle_with(result)
	elif can_refuse and result in REFUSALS:
		_refused_count += 1
		equal(_settings(), before, "after a refused " + method.name)
	elif can_refuse and result == OK:
		_accepted_count += 1


func _settings() -> String:
	# Saving announces batched edits, whose handlers may change more while it is being looked at.
	var handler_steps := _handler_step_count
	var settings := str(observe())
	return settings if handler_steps == _handler_step_count else _settings()


func _check_all_finite() -> void:
	for method in ClassDB.class_get_method_list("DayNightCycle", true):
		# An alarm for a sun event that never comes is due at INF.
		if method.name.begins_with("get_") and not method.args and method.name != "get_alarms":
			_check_finite(cycle.call(method.name), method.name)
	_check_finite(cycle.get_sky_color(Vector3.ONE), "get_sky_color")


func _check_finite(value: Variant, what: String) -> void:
	# A calendar keeps a faulty value until it is mended, while the node keeps the last valid one.
	if value is Node or value is Environment:
		for property in value.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				_check_finite(value.get(property.name), what + "." + property.name)
	elif value is Dictionary:
		for key in value:
			_check_finite(value[key], what + "." + key)
	elif value is Color:
		_check_finite(Vector4(value.r, value.g, value.b, value.a), what)
	elif value is float:
		check(is_finite(value), what)
	elif typeof(value) in [TYPE_VECTOR2, TYPE_VECTOR3, TYPE_VECTOR4, TYPE_TRANSFORM3D]:
		check(value.is_finite(), what)
