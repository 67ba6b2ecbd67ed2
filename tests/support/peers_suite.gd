extends "res://support/clock_suite.gd"
## A suite with several multiplayer peers in one process, each a branch of the tree.

## Only a failing test waits this long.
const PATIENCE_MSEC = 30000
const Sockets = preload("res://support/sockets.gd")

var _branches: Array[Node] = []


## A suite overrides this to run again on the other kind of peer.
func uses_websocket() -> bool:
	return false


func after_each():
	# A test may end inside a remote call, and Godot crashes if its API is freed there.
	await frames(1)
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


## Moves a cycle to a new server, and returns its port.
func host_with(its_cycle: DayNightCycle) -> int:
	var peer := Sockets.make_peer(uses_websocket())
	var port := Sockets.host(peer)
	add_peer_with(its_cycle).multiplayer.multiplayer_peer = peer
	return port


func join_with(its_cycle: DayNightCycle, port: int, peer: MultiplayerPeer = null) -> void:
	peer = peer if peer else Sockets.make_peer(uses_websocket())
	Sockets.join(peer, port)
	add_peer_with(its_cycle).multiplayer.multiplayer_peer = peer


func until(condition: Callable) -> void:
	var deadline_msec := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline_msec:
		await ticks(1)
	require(condition.call(), "gave up waiting")
