extends "res://support/peers_suite.gd"
## `multiplayer_sync` over ENet with many events, many clients and its options. `cycle` is a client.

const SYNCED = {multiplayer_sync = true, paused = true, time_of_day = 21.0}

var server: DayNightCycle
var port: int


## Passes messages on to a real peer, but refuses them while it is `is_full`.
class FaultyPeer:
	extends MultiplayerPeerExtension

	var real: MultiplayerPeer
	var is_full := false
	var largest_bytes := 0

	func _init(peer: MultiplayerPeer):
		real = peer
		real.peer_connected.connect(peer_connected.emit)

	func _put_packet_script(bytes):
		largest_bytes = maxi(largest_bytes, bytes.size())
		return ERR_OUT_OF_MEMORY if is_full else real.put_packet(bytes)

	func _get_packet_script():
		return real.get_packet()

	func _get_available_packet_count():
		return real.get_available_packet_count()

	func _get_packet_peer():
		return real.get_packet_peer()

	func _get_packet_channel():
		return 0

	func _get_packet_mode():
		return TRANSFER_MODE_RELIABLE

	func _set_target_peer(peer):
		real.set_target_peer(peer)

	func _set_transfer_channel(_channel):
		pass

	func _set_transfer_mode(_mode):
		pass

	func _get_unique_id():
		return 1

	func _get_connection_status():
		return real.get_connection_status()

	func _is_server_relay_supported():
		return false

	func _poll():
		real.poll()

	func _close():
		real.close()


func connect_both(properties := {}) -> void:
	server = make(SYNCED.merged(properties, true))
	add_child(server)
	port = host_with(server)
	await start(SYNCED.merged(properties, true).merged({time_of_day = 1.0}, true))
	join_with(cycle, port)
	await until(func(): return cycle.hour == 21)
	heard.clear()


func add_client(properties := {}) -> DayNightCycle:
	var client := make(SYNCED.merged(properties, true))
	add_child(client)
	join_with(client, port)
	return client


## Fills, from now on, with each passage signal's argument or name.
func passage_of(source: DayNightCycle) -> Array:
	var events := []
	source.alarm_fired.connect(events.append)
	source.day_started.connect(events.append)
	for signal_name in ["sun_rose", "sun_set"]:
		source.connect(signal_name, events.append.bind(signal_name))
	return events


func until_in_step(client: DayNightCycle) -> void:
	await until(func(): return client.total_seconds == server.total_seconds)
	await until(func(): return not client.is_catching_up())


func schedule_crops(count: int) -> void:
	for index in count:
		server.schedule_daily("crop %d" % index, index % 24, index % 59)


func stop_listening() -> void:
	for signal_name in SIGNALS:
		for connection in cycle.get_signal_connection_list(signal_name):
			cycle.disconnect(signal_name, connection.callable)


func test_a_night_of_one_repeating_alarm():
	await connect_both()
	var truth := passage_of(server)
	var events := passage_of(cycle)
	server.schedule_every("water the crops", 10)
	server.advance_to(7)
	await until_in_step(cycle)
	equal(events.size(), 3602)
	check(events == truth)


func test_two_weeks_of_ten_thousand_daily_alarms():
	await connect_both()
	stop_listening()
	var truth := passage_of(server)
	var events := passage_of(cycle)
	schedule_crops(10000)
	server.advance(14 * DAY_SECONDS)
	await until(cycle.is_catching_up)
	await until_in_step(cycle)
	equal(events.size(), 140042)
	check(events == truth)


func test_thirty_two_clients():
	await connect_both()
	var clients := range(31).map(func(_it): return add_client({time_of_day = 1.0})) + [cycle]
	await until(func(): return clients.all(func(it): return it.hour == 21))
	var truth := passage_of(server)
	var logs := clients.map(passage_of)
	server.schedule_every("water the crops", 10)
	server.advance_to(7)
	for client in clients:
		await until_in_step(client)
	equal(logs.count(truth), 32)


func test_past_the_limit_a_client_gets_an_error_and_a_jump():
	await connect_both()
	for megabyte in 17:
		server.schedule_in(str(megabyte) + " ".repeat(1 << 20), 1)
	expect_error("this client missed some of the server's events")
	server.advance_to(7)
	await until_in_step(cycle)
	equal([heard_of("time_jumped").size(), passage_heard()], [1, []])
	server.schedule_in("next", 1)
	server.advance(1)
	await until(func(): return passage_heard().size() > 0)
	equal(passage_heard(), [["alarm_fired", "next"]])


func test_messages_keep_to_their_size_and_a_failed_send_is_made_good():
	server = make(SYNCED.merged({sync_message_bytes = 1200}))
	add_child(server)
	var faulty := FaultyPeer.new(Sockets.make_peer(uses_websocket()))
	port = Sockets.host(faulty.real)
	add_peer_with(server).multiplayer.multiplayer_peer = faulty
	cycle = add_client({time_of_day = 1.0})
	await until_in_step(cycle)
	var truth := passage_of(server)
	var events := passage_of(cycle)
	schedule_crops(1000)
	faulty.is_full = true
	server.advance(7 * DAY_SECONDS)
	await ticks(120)
	equal(events, [])
	expect_error("a message failed to reach peer")
	faulty.is_full = false
	await until_in_step(cycle)
	check(events == truth and events.size() > 7000)
	# Godot adds a few bytes to name the call.
	near(faulty.largest_bytes, 1200, 10)
	faulty.real.peer_connected.disconnect(faulty.peer_connected.emit)


func test_a_clients_cancelled_alarm_hides_none_of_the_servers():
	await connect_both()
	cycle.schedule_daily("bell", 9)
	server.advance(3 * DAY_SECONDS)
	await until_in_step(cycle)
	cycle.cancel("bell")
	server.schedule_daily("bell", 9)
	server.advance(3 * DAY_SECONDS)
	await until_in_step(cycle)
	equal(heard_of("alarm_fired").size(), 6)


func test_a_client_never_shows_a_minute_that_the_server_has_not_reached():
	await connect_both({speed = 16.0})
	var leads := []
	var minute_of := func(it): return floori(it.total_seconds / 60.0)
	cycle.minute_changed.connect(
		func(_hour, _minute): leads.append(minute_of.call(cycle) - minute_of.call(server))
	)
	for attempt in 8:
		server.paused = false
		await ticks(100 + attempt)
		server.wind += Vector2.ONE
		await ticks(1)
		server.paused = true
		await until(func(): return minute_of.call(cycle) == minute_of.call(server))
		await ticks(60)
	check(leads.size() > 100)
	equal(leads.max(), 0)


func test_a_client_becomes_the_host_with_every_alarm():
	await connect_both({sync_alarms = true})
	var other := add_client({sync_alarms = true, time_of_day = 1.0})
	schedule_crops(21)
	await until_in_step(other)
	await ticks(120)
	server.advance(60)
	for client in [cycle, other]:
		await until_in_step(client)
	var alarms := server.get_alarms()
	equal([alarms.size(), cycle.get_alarms()], [21, []])
	server.multiplayer.multiplayer_peer.close()
	await until(func(): return not cycle.is_following_server() and not other.is_following_server())
	equal(cycle.get_alarms(), alarms)

	var host := Sockets.make_peer(uses_websocket())
	var guest := Sockets.make_peer(uses_websocket())
	Sockets.join(guest, Sockets.host(host))
	cycle.multiplayer.multiplayer_peer = host
	other.multiplayer.multiplayer_peer = guest
	await other.time_jumped
	server = cycle
	var events := passage_of(other)
	cycle.cancel("crop 0")
	cycle.advance(DAY_SECONDS)
	await until_in_step(other)
	equal([events.size(), heard_of("alarm_fired").size(), other.get_alarms()], [23, 20, []])


func test_clouds_reach_a_late_client_and_a_save_with_the_option():
	await connect_both({save_and_sync_clouds = true})
	server.cloud_cover = 0.9
	server.cloud_seed = 77
	var late := add_client({save_and_sync_clouds = true})
	var own := add_client({cloud_cover = 0.1, time_of_day = 1.0, save_and_sync_clouds = false})
	await until(func(): return cycle.cloud_seed == 77 and late.cloud_seed == 77 and own.hour == 21)
	equal(
		[cycle.cloud_cover, late.cloud_cover, own.cloud_cover, own.cloud_seed], [0.9, 0.9, 0.1, 0]
	)
	refuses_value("cloud_cover", 0.5, "only the authority")
	var loader := make({save_and_sync_clouds = true})
	equal(loader.load_state(JSON.parse_string(JSON.stringify(server.save_state()))), OK)
	equal([loader.cloud_cover, loader.cloud_seed], [0.9, 77])
	loader.free()


func test_a_clients_light_follows_a_tween_of_the_cover_while_the_clock_is_paused():
	await connect_both({save_and_sync_clouds = true, cloud_cover = 0.0})
	cycle.scene_mode = DayNightCycle.SCENE_3D
	server.time_of_day = 12.0
	await until_in_step(cycle)
	var sun := cycle.get_active_sun_light()
	var clear_energy := sun.light_energy
	create_tween().tween_property(server, "cloud_cover", 1.0, 1.0)
	await until(func(): return cycle.cloud_cover == 1.0)
	await ticks(120)
	check(sun.light_energy < clear_energy / 4.0)


func test_a_synchronizer_on_the_time_causes_one_error():
	await connect_both()
	for peer in [cycle, server]:
		var synchronizer := MultiplayerSynchronizer.new()
		synchronizer.name = "Weather"
		synchronizer.replication_config = SceneReplicationConfig.new()
		for property in ["Cycle:time_of_day", "Cycle:day", "Cycle:cloud_cover"]:
			synchronizer.replication_config.add_property(property)
		peer.get_parent().add_child(synchronizer)
	expect_error("Weather sets time_of_day, which this clock already gets from its server")
	server.paused = false
	server.cloud_cover = 0.8
	await until(func(): return cycle.cloud_cover == 0.8)
	await until(func(): return cycle.minute > 2)
	equal(heard_of("time_jumped"), [])
	refuses_value("year", 2000, "only the authority")
	for peer in [cycle, server]:
		peer.get_node("../Weather").free()
