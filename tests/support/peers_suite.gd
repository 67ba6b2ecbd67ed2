extends "res://support/clock_suite.gd"
## A suite with several multiplayer peers in one process, each a branch of the tree.

## Only a failing test waits this long.
const PATIENCE_MSEC = 30000

var _branches: Array[Node] = []


func after_each():
	for branch in _branches:
		branch.multiplayer.multiplayer_peer.close()
		get_tree().set_multiplayer(null, branch.get_path())


## Makes a peer that is not connected yet, and moves a cycle to it.
func add_peer_with(its_cycle: DayNightCycle) -> Node:
	var branch := Node.new()
	_branches.append(branch)
	add_child(branch)
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	its_cycle.reparent(branch)
	its_cycle.name = "Cycle"
	return branch


func until(condition: Callable) -> void:
	var deadline_msec := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline_msec:
		await ticks(1)
	require(condition.call(), "gave up waiting")
