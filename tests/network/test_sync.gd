extends "res://network/network_suite.gd"
## `multiplayer_sync` over ENet, with 150 +/- 50 ms of delay each way and one datagram in ten lost.

const DAY_MINUTES = 1440
const MOST_IDLE_BYTES_PER_SECOND = 50.0
## Lets the messages of the joining go by.
const SETTLING_SECONDS = 2.0
const IDLE_SECONDS = 10.0


func until_flow_arrives(property: String, value: Variant) -> void:
	await server.ask_cycle("set", [property, value])
	await until_clients_answer("get_" + property, value)
	await until_in_step()


## Real seconds as the server counts them, from an arbitrary start.
func server_seconds() -> float:
	return await server.ask_cycle("get_total_seconds") / await server.ask_cycle("get_rate")


func has_each_minute_once(status: Dictionary, least_count: int) -> void:
	var minutes: Array = status.minutes
	check(minutes.size() >= least_count)
	equal(minutes, range(minutes.size()).map(func(it): return (minutes[0] + it) % DAY_MINUTES))


func test_a_late_client_follows_pause_speed_sleep_fast_forward_and_jumps():
	var early := clients[0]
	var late := clients[1]
	await server.ask_cycle("schedule_daily", ["owl", 2])
	await early.ask("add_cycle")
	await connect_client(early)
	await until_joined(early)
	await server.ask_cycle("advance", [2 * 24 * 3600])
	await server.ask_cycle("advance_to", [21, 30])
	var evening_seconds: float = await server.ask_cycle("get_total_seconds")
	var missed_count: int = (await server.ask("status")).passage.size()
	equal(missed_count, 9)
	await connect_client(late)
	await until(func(): return (await late.ask("status")).id != 0, "the late client connects")
	await late.ask("add_cycle")
	await until_joined(late)
	var joined_seconds: float = (await late.ask("status")).jumps[0]
	check(evening_seconds <= joined_seconds)
	check(joined_seconds <= await server.ask_cycle("get_total_seconds"))

	await until_flow_arrives("paused", true)
	await until_clients_answer("get_rate", 0.0)
	await until_flow_arrives("paused", false)
	await until_flow_arrives("speed", 0.5)
	await server.ask_cycle("advance_to", [7])
	await until_in_step()
	await server.ask_cycle("fast_forward_to", [22, 0, 1.5])
	var lapse_end_seconds := Time.get_unix_time_from_datetime_string("2025-04-11T22:00:00")
	for client in clients:
		await until(func(): return (await client.ask("status")).lapses == [true], "a lapse ends")
		var status: Dictionary = await client.ask("status")
		has_each_minute_once(status, int((lapse_end_seconds - status.jumps[0]) / MINUTE_SECONDS))

	await server.ask_cycle("set_datetime", [2025, 12, 24, 12])
	await server.ask_cycle("set_datetime", [2025, 1, 1, 1])
	await server.ask_cycle("advance_to", [3])
	await until_in_step()
	var truth: Dictionary = await server.ask("status")
	equal(truth.passage.size(), missed_count + 5)
	for client in clients:
		var status: Dictionary = await client.ask("status")
		equal(status.passage, truth.passage.slice(missed_count if client == late else 0))
		equal(status.jumps.slice(1), truth.jumps)
		equal([status.backward_steps, status.lapses], [0, [true]])
	check(relays.any(func(relay): return relay.dropped_count > 0))


## Counts whole UDP or TCP payloads, both ways, but not the datagrams that are only ENet's upkeep.
func test_an_idle_server_keeps_clients_in_step_with_few_bytes():
	await join_all()
	var joined_seconds := await server_seconds()
	var has_settled := func(): return await server_seconds() > joined_seconds + SETTLING_SECONDS
	await until(has_settled, "the joining is over")

	var first_seconds := await server_seconds()
	var first_message: int = relays[0].message_sizes.size()
	var gaps_seconds := []
	var sample_until_done := func():
		gaps_seconds.append(await gap_seconds(clients[0]))
		return await server_seconds() > first_seconds + IDLE_SECONDS
	await until(sample_until_done, "the server has idled")
	var sizes: Array = relays[0].message_sizes.slice(first_message)
	var idle_bytes: int = sizes.reduce(func(sum, size): return sum + size, 0)
	var bytes_per_second := idle_bytes / (await server_seconds() - first_seconds)
	gaps_seconds.sort()
	var usual_gap_seconds: float = gaps_seconds[int(gaps_seconds.size() * 0.9)]
	print(
		"idle: %.1f bytes a second, %.1f game seconds apart" % [bytes_per_second, usual_gap_seconds]
	)
	check(idle_bytes > 0 and bytes_per_second < MOST_IDLE_BYTES_PER_SECOND, str(bytes_per_second))
	check(usual_gap_seconds < MINUTE_SECONDS, str(usual_gap_seconds))
	var status: Dictionary = await clients[0].ask("status")
	equal([status.backward_steps, status.jumps.size()], [0, 1])
	has_each_minute_once(status, 3)


func test_a_night_of_alarms_reaches_a_frozen_client_and_a_pause_leaves_all_at_one_minute():
	await join_all()
	await server.ask_cycle("schedule_every", ["drip", 10])
	clients[1].ask("freeze", [1500])
	await server.ask_cycle("advance", [24 * 3600])
	await server.ask_cycle("set_speed", [16.0])
	await until(func(): return await clients[0].ask_cycle("get_speed") == 16.0, "the speed arrives")
	await server.ask_cycle("set_wind", [Vector2(9, 9)])
	await server.ask_cycle("set_paused", [true])
	var truth: Dictionary = await server.ask("status")
	check(truth.passage.size() > 8640)
	await until(func(): return not clients[1].is_waiting, "the client thaws")
	await until_clients_answer("get_paused", true)
	for method in ["get_hour", "get_minute"]:
		await until_clients_answer(method, await server.ask_cycle(method))
	for client in clients:
		var status: Dictionary = await client.ask("status")
		check(status.passage == truth.passage, client.name)
		equal([status.backward_steps, status.jumps.size()], [0, 1])
		equal(status.minutes[-1], truth.minutes[-1])


func test_only_sound_messages_from_the_authority_count():
	await server.ask_cycle("set_paused", [true])
	await join_all()
	var rogue := clients[0]
	var other := clients[1]
	var other_id: int = (await other.ask("status")).id
	await until(func(): return other_id in (await rogue.ask("status")).peers, "the clients meet")
	var before: Dictionary = await server.ask_cycle("save_state")

	for _change in 2:
		expect_error("first: ERROR: DayNightCycle: this clock follows a server")
	equal(await rogue.ask_cycle("advance", [3600]), ERR_UNAUTHORIZED)
	await rogue.ask_cycle("set_paused", [false])

	var forger := DayNightCycle.new()
	forger.year = 1999
	for victim in [[server, 1], [other, other_id]]:
		expect_error("%s: ERROR: DayNightCycle: ignored a snapshot" % victim[0].name)
		for _attempt in 3:
			await rogue.ask("send_as_link", [victim[1], forger.get_sync_snapshot()])
		await until_logged(victim[0], "not the authority")
	var malformed := [forger.get_sync_snapshot().slice(0, 30), PackedByteArray([1]), "noon", null]
	forger.free()

	for contents in malformed:
		expect_error("second: ERROR: DayNightCycle: a sync snapshot was refused")
		await server.ask("send_as_link", [other_id, contents])
	await until_logged(other, "was refused", malformed.size())

	for peer in [server] + clients:
		equal(await peer.ask_cycle("save_state"), before, peer.name)
	await server.ask_cycle("advance_to", [12])
	await until_clients_answer("get_time_of_day", 12.0)


func test_a_server_of_another_version_causes_one_error():
	await server.ask_cycle("set_paused", [true])
	await join_all()
	var client_id: int = (await clients[0].ask("status")).id
	# Version 200, one byte of anything, and their CRC-32.
	var snapshot := PackedByteArray([200, 255, 52, 160, 248, 111])
	expect_error(
		"first: ERROR: DayNightCycle: a sync snapshot was refused: the server uses version 200"
	)
	await server.ask("send_many_as_link", [client_id, [snapshot, snapshot, snapshot]])
	await server.ask_cycle("advance_to", [12])
	await until_clients_answer("get_time_of_day", 12.0)


func test_a_paused_tree_and_peers_that_leave():
	await join_all()
	await server.ask("pause_tree", [true])
	await until_clients_answer("get_rate", 0.0)
	await server.ask("pause_tree", [false])
	await until_flow_arrives("speed", 2.0)

	# ENet says goodbye only once, and without it a peer waits for a long timeout.
	for relay in relays:
		relay.loss = 0.0
	await clients[1].ask("leave")
	await until(func(): return (await server.ask("status")).peers.size() == 1, "a client has left")
	await server.ask_cycle("fast_forward_to", [7, 0, 1000.0])
	await until(clients[0].ask_cycle.bind("is_fast_forwarding"), "a lapse starts")
	await server.ask("leave")
	await until_clients_answer("is_following_server", false)

	equal((await clients[0].ask("status")).lapses, [false])
	for client in clients:
		equal(await client.ask_cycle("get_rate"), 60.0)
		equal(await client.ask_cycle("advance", [60]), OK)
		var status: Dictionary = await client.ask("status")
		equal([status.backward_steps, status.jumps.size()], [0, 1])
		has_each_minute_once(status, 2)
