extends "res://harness/suite.gd"
## Every test here must pass.

var _counter: Counter


class Counter:
	extends Node

	signal ticked

	var tick_count := 0
	var frame_count := 0

	func _physics_process(_delta):
		tick_count += 1
		ticked.emit()

	func _process(_delta):
		frame_count += 1


func before_each():
	_counter = Counter.new()
	_counter.process_physics_priority = 1000
	add_child(_counter)


func test_values_compare_across_related_types():
	equal(1, 1.0)
	equal(&"noon", "noon")
	equal([1, {"a": 2}], [1, {"a": 2}])
	equal(get_node_or_null("Missing"), null)
	near(1, 1.05, 0.1)
	near(Vector3.UP, Vector3(0.05, 1, 0), 0.1)
	near(Color.RED, Color(0.95, 0, 0), 0.1)


func test_requirements_that_hold_are_no_failure():
	check(require(true) and require_equal(1, 1.0))


func test_expected_complaints_are_excused():
	expect_error("month is 13")
	expect_warning("no light")
	push_error("month is 13")
	await ticks(1)
	push_warning("there is no light")


func test_ticks_are_exact_at_any_rate():
	for ticks_per_second in [60, 7, 240]:
		Engine.physics_ticks_per_second = ticks_per_second
		for count in [0, 1, 5]:
			_counter.tick_count = 0
			await ticks(count)
			equal(_counter.tick_count, count, "at %d ticks a second" % ticks_per_second)


func test_ticks_are_exact_from_inside_a_step():
	await _counter.ticked
	await ticks(3)
	equal(_counter.tick_count, 4)


func test_frames_are_exact():
	await frames(3)
	equal(_counter.frame_count, 3)


func test_a_paused_tree_stops_children_but_not_the_wait():
	get_tree().paused = true
	await ticks(3)
	equal(_counter.tick_count, 0)


func test_leaves_a_mess():
	get_tree().paused = true
	Engine.time_scale = 3.0
	Engine.physics_ticks_per_second = 11
	var stray := Node.new()
	get_tree().root.add_child(stray)
	stray.add_to_group(&"mess")
	_counter.add_to_group(&"mess")
	equal(get_tree().get_node_count_in_group(&"mess"), 2)


func test_the_mess_is_gone():
	equal(get_tree().paused, false)
	equal(Engine.time_scale, 1.0)
	equal(Engine.physics_ticks_per_second, 60)
	equal(get_tree().get_node_count_in_group(&"mess"), 0)
