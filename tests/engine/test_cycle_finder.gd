extends "res://support/clock_suite.gd"
## Which cycle a node follows, as cycles come and go.

const MISSING = "There is no DayNightCycle for"

var finders := []


func branch(parent: Node) -> Node:
	var node := Node.new()
	parent.add_child(node)
	return node


func add_cycle(parent: Node) -> DayNightCycle:
	var made := make({paused = true})
	parent.add_child(made)
	return made


func finder_at(node: Node) -> DayNightCycleFinder:
	finders.append(DayNightCycleFinder.new(node))
	return finders.back()


func test_the_closest_branch_wins_then_the_shallowest_then_the_first():
	var beside_the_scene := add_cycle(get_tree().root)
	var level := branch(self)
	var finder := finder_at(branch(branch(level)))
	equal(finder.get_cycle(), beside_the_scene, "where an autoload is")
	var deep := add_cycle(branch(level))
	equal(finder.get_cycle(), deep)
	var shallow := add_cycle(level)
	add_cycle(level)
	add_cycle(self)
	equal(finder.get_cycle(), shallow)
	equal(finder_at(branch(deep)).get_cycle(), deep)


func test_an_assigned_cycle_wins_until_it_is_freed():
	var far := add_cycle(get_tree().root)
	var close := add_cycle(self)
	var finder := finder_at(branch(self))
	finder.assigned_cycle = far
	equal(finder.get_cycle(), far)
	far.free()
	equal([finder.get_cycle(), finder.assigned_cycle], [close, null])


func test_a_cycle_further_down_the_same_scene_is_found():
	var level := Node.new()
	var finder := finder_at(branch(level))
	var own := add_cycle(level)
	add_cycle(self)
	var found := []
	finder.cycle_changed.connect(found.append)
	add_child(level)
	equal(found, [own])


func test_the_cycle_is_there_in_ready_and_is_announced_after_it():
	var level := Node.new()
	var follower := Follower.new()
	level.add_child(follower)
	var own := add_cycle(level)
	add_child(level)
	equal([follower.found_in_ready, follower.found_at_changes], [own, [own]])
	level.remove_child(follower)
	level.add_child(follower)
	equal(follower.found_at_changes, [own, null, own])


func test_many_nodes_without_a_cycle_give_one_warning_and_take_a_late_one():
	expect_warning("and 19 more to follow")
	for _index in 20:
		finder_at(branch(self))
	await frames(5)
	var late := add_cycle(self)
	check(finders.all(func(finder): return finder.get_cycle() == late))


func test_a_freed_cycle_gives_one_warning():
	var only := add_cycle(self)
	var finder := finder_at(branch(self))
	expect_warning(MISSING)
	only.queue_free()
	await frames(5)
	equal(finder.get_cycle(), null)


func test_a_change_of_scene_gives_no_warning():
	var level := make()
	var packed := PackedScene.new()
	packed.pack(level)
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	var finder := finder_at(branch(self))
	get_tree().change_scene_to_packed(packed)
	await frames(3)
	check(not is_instance_valid(level) and finder.get_cycle() != null)
	equal(finder.get_cycle(), get_tree().current_scene)


func test_handlers_move_with_the_node():
	var levels := [branch(self), branch(self)]
	var cycles := levels.map(add_cycle)
	var node := branch(levels[0])
	var hours := []
	finder_at(node).listen(&"hour_changed", hours.append)
	cycles[0].time_of_day = 1.0
	node.reparent(levels[1])
	cycles[0].time_of_day = 2.0
	cycles[1].time_of_day = 3.0
	finders[0].stop_listening(&"hour_changed")
	cycles[1].time_of_day = 4.0
	equal(hours, [1, 3])


func test_an_unknown_signal_is_refused():
	var own := add_cycle(self)
	var finder := finder_at(self)
	expect_error('no signal "noon"')
	finder.listen(&"noon", print)
	own.reparent(branch(self))
	equal(finder.get_cycle(), own)


class Follower:
	extends Node

	var finder := DayNightCycleFinder.new(self)
	var found_in_ready: DayNightCycle
	var found_at_changes := []

	func _ready():
		found_in_ready = finder.get_cycle()
		finder.cycle_changed.connect(func(_cycle): found_at_changes.append(finder.get_cycle()))
