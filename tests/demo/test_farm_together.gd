extends "farm_suite.gd"
## Two Farms in one process, each with a viewport and a multiplayer peer of its own.

var host_farm: Node
var branches: Array[Node] = []


func before_each():
	host_farm = make_farm()
	host_farm.get_node("%Lobby").port = 0
	# The keyboard is shared, and walks the guest alone.
	host_farm.get_node("%Farmer").is_local = false
	farm_parent().add_child(host_farm)
	await super()


func after_each():
	for branch in branches:
		branch.get_children().map(func(child): child.free())
		get_tree().set_multiplayer(null, branch.get_path())
	super()


func farm_parent() -> Node:
	var branch := SubViewport.new()
	branch.size = Vector2i(1152, 648)
	branches.append(branch)
	add_child(branch)
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	return branch


func tap_in(of_farm: Node, code: Key) -> void:
	for is_pressed in [true, false]:
		of_farm.get_viewport().push_input(key_event(code, is_pressed))


func start_hosting() -> void:
	click("Host", host_farm)
	farm.get_node("%Lobby").port = host_farm.multiplayer.multiplayer_peer.host.get_local_port()
	# Frames here come as fast as they can, and packets in real time.
	farm.get_node("%Lobby").patience_seconds = 1e6


func guests_of(of_farm: Node) -> Array:
	var own := of_farm.get_node("%Farmer")
	return own.get_parent().get_children().filter(func(it): return it is Farmer and it != own)


func test_a_guest_shares_the_clock_the_field_and_the_night():
	var host_cycle: DayNightCycle = host_farm.get_node("DayNightCycle")
	host_cycle.time_of_day = 20.0
	host_cycle.paused = true
	host_farm.get_node("%Ledger").coins = 77
	start_hosting()
	tap_in(farm, KEY_J)
	await until(func(): return cycle.hour == 20 and purse() == [77, 4, 0])
	check(farm.get_node("World/Lamps/Lamp1/Flame").visible)
	equal([guests_of(farm).size(), guests_of(host_farm).size()], [1, 1])

	var road := farmer.position
	await walk_to(plot(4).global_position)
	tap_in(farm, KEY_E)
	await until(func(): return purse() == [77, 3, 0])
	equal(plot(4, host_farm).stage, FarmPlot.Stage.SOWN)
	await until(func(): return guests_of(host_farm)[0].position == farmer.position)
	tap_in(farm, KEY_F9)
	equal(hud_text("News"), "Only the host can do that")

	await walk_to(Vector2(farmer.position.x, road.y))
	await walk_to_bed()
	tap_in(farm, KEY_E)
	check(not farmer.visible)
	await until(func(): return farmer.visible and plot(4).stage == FarmPlot.Stage.SPROUT)
	equal([cycle.hour, host_cycle.hour, cycle.day], [6, 6, host_cycle.day])
	equal(ledger.save_state(), host_farm.get_node("%Ledger").save_state())

	tap_in(host_farm, KEY_H)
	await until(func(): return hud_text("News") == "The host has left")
	await frames(2)
	equal([guests_of(farm), guests_of(host_farm), cycle.is_following_server()], [[], [], false])
	tap_in(farm, KEY_N)
	equal(cycle.season, 1)


func test_a_guest_outlasts_a_stall_of_some_seconds():
	start_hosting()
	tap_in(farm, KEY_J)
	await until(func(): return hud_text("News") == "You joined the host's farm")
	check(farm.get_node("%Lobby")._patience.is_stopped())
	await walk_to(plot(4).global_position)
	tap_in(farm, KEY_E)
	farm.multiplayer.multiplayer_peer.host.flush()
	OS.delay_msec(3500)
	await until(func(): return purse() == [20, 3, 0])
	check(not farm.multiplayer.is_server(), "it is still a guest")


func test_a_second_host_is_told_that_the_port_is_taken():
	start_hosting()
	expect_error("ENet host")
	tap_in(farm, KEY_H)
	check("is taken" in hud_text("News"), hud_text("News"))
	check(farm.multiplayer.multiplayer_peer is OfflineMultiplayerPeer)


func test_a_guest_without_a_host_gives_up_and_farms_on():
	var silent := PacketPeerUDP.new()
	equal(silent.bind(0, "127.0.0.1"), OK)
	farm.get_node("%Lobby").port = silent.get_local_port()
	click("Join")
	tap_in(farm, KEY_E)
	await frames(170)
	equal(hud_text("News"), "Looking for a host…")
	await frames(20)
	equal(hud_text("News"), "Nobody is hosting")
	var before := cycle.total_seconds
	await ticks(5)
	check(cycle.total_seconds > before)
