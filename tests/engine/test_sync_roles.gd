extends "res://support/peers_suite.gd"
## `multiplayer_sync` while nodes, switches and the authority change. `cycle` is the client.

const SYNCED = {multiplayer_sync = true, paused = true}

var server: DayNightCycle


func before_each():
	server = make(SYNCED.merged({time_of_day = 22.0}))
	add_child(server)
	var port := host_with(server)
	await start(SYNCED)
	join_with(cycle, port)
	await until_client_shows(22.0)


func until_client_shows(hours: float) -> void:
	await until(func(): return cycle.time_of_day == hours)


func replace(former: DayNightCycle, properties: Dictionary) -> DayNightCycle:
	var branch := former.get_parent()
	former.free()
	var successor := make(SYNCED.merged(properties).merged({name = "Cycle"}))
	branch.add_child(successor)
	return successor


func test_the_server_loads_its_scene_anew():
	server = replace(server, {time_of_day = 5.0})
	await until_client_shows(5.0)
	equal([heard_of("time_jumped").size(), passage_heard()], [2, []])


func test_the_client_loads_its_scene_anew():
	cycle = replace(cycle, {})
	await until_client_shows(22.0)
	server.advance_to(23)
	await until_client_shows(23.0)
	check(cycle.is_following_server())


func test_a_client_switches_off_and_on_again():
	cycle.multiplayer_sync = false
	equal(cycle.advance_to(23), OK)
	server.time_of_day = 5.0
	await ticks(600)
	equal(clock(), "23:00:00")
	cycle.multiplayer_sync = true
	await until_client_shows(5.0)


func test_the_authority_passes_to_a_client():
	for peer in [server, cycle]:
		peer.set_multiplayer_authority(cycle.multiplayer.get_unique_id(), false)
	await until(func(): return server.is_following_server() and not cycle.is_following_server())
	equal(cycle.advance_to(23), OK)
	await until(func(): return server.time_of_day == 23.0)


func test_a_clients_handler_may_remove_the_node_or_switch_off():
	cycle.hour_changed.connect(func(_hour): cycle.multiplayer_sync = false)
	cycle.time_jumped.connect(func(_from, _to): cycle.queue_free())
	server.time_of_day = 5.0
	await until(func(): return not is_instance_valid(cycle))
	await ticks(600)
	equal(heard_of("hour_changed")[-1], ["hour_changed", 5])


func test_a_client_whose_tree_branch_is_stopped_catches_up():
	cycle.process_mode = PROCESS_MODE_DISABLED
	server.advance_to(7)
	await ticks(1200)
	cycle.process_mode = PROCESS_MODE_INHERIT
	await until_client_shows(7.0)
	equal(passage_heard(), [["day_started", server.day_number], ["sun_rose"]])


func hand_over(peers: Array, new_host: DayNightCycle) -> void:
	for peer in peers:
		peer.set_multiplayer_authority(new_host.multiplayer.get_unique_id(), false)


func test_shared_alarms_pass_with_the_authority():
	server.sync_alarms = true
	cycle.sync_alarms = true
	for id in ["raid", "rent"]:
		server.schedule_daily(id, 23)
	server.advance(60)
	await until(func(): return cycle.minute == 1)
	var former_heard := []
	server.alarm_fired.connect(former_heard.append)
	hand_over([server, cycle], cycle)
	await server.time_jumped
	cycle.cancel("raid")
	cycle.advance_to(23, 30)
	await until(func(): return server.time_of_day == 23.5)
	equal([former_heard, passage_heard()], [["rent"], [["alarm_fired", "rent"]]])


func test_a_handover_with_unsent_events_logs_an_error():
	server.schedule_in("quest", 60)
	server.advance(60)
	expect_error("before this peer had sent all of its events")
	hand_over([server, cycle], cycle)
	await server.time_jumped
	equal(server.total_seconds, cycle.total_seconds)


func test_a_peer_may_learn_of_the_new_authority_before_that_does():
	hand_over([server], cycle)
	await ticks(5)
	# Fixed steps may outrun the network.
	OS.delay_msec(100)
	await ticks(25)
	hand_over([cycle], cycle)
	await ticks(2)
	cycle.schedule_in("first", 60)
	cycle.advance(60)
	var heard_by_former := []
	server.alarm_fired.connect(heard_by_former.append)
	await until(func(): return server.minute == 1)
	equal(heard_by_former, ["first"])


func test_a_paused_tree_leaves_both_at_the_same_time():
	server.speed = 8.0
	server.paused = false
	await until(func(): return cycle.minute > 10)
	get_tree().paused = true
	await until(func(): return cycle.total_seconds == server.total_seconds)
	equal(heard_of("time_jumped").size(), 1)


func test_a_synced_client_that_stops_following_starts_again():
	cycle.stop_following_server()
	await cycle.time_jumped
	check(cycle.is_following_server())
