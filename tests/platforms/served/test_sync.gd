extends "res://support/browser_suite.gd"
## A browser follows a WebSocket server on Linux. Both run this suite, each in its own role.

const LOOPBACK = "127.0.0.1"
## Six game minutes to a real second.
const CLOCK = {name = "Cycle", multiplayer_sync = true, day_length_minutes = 4.0}
const HIDDEN_SECONDS = 6.0
const STORY_SIGNALS = ["minute_changed", "alarm_fired", "sun_rose", "sun_set", "day_started"]

var port := OS.get_environment("TEST_PORT").to_int()
var peer := WebSocketMultiplayerPeer.new()
var is_done := false
var servers_story := []


func before_each():
	name = "Suite"
	Engine.max_fps = 60
	# A release template logs this for any node that has sent a call, when the connection ends.
	allow_errors("Attempt to disconnect a nonexistent connection")


func test_a_browser_hears_every_event_also_those_of_a_hidden_tab():
	await play_role()


func test_no_event_is_lost_when_a_hidden_tabs_buffer_overflows():
	if OS.has_feature("web"):
		peer.max_queued_packets = 16
		allow_errors("Too many packets in queue")
	else:
		expect_error("a message failed to reach peer")
	await play_role()


func play_role() -> void:
	if OS.has_feature("web"):
		await follow()
	else:
		await serve()
	peer.close()
	multiplayer.multiplayer_peer = null


func serve() -> void:
	require_equal(peer.create_server(port, LOOPBACK), OK)
	multiplayer.multiplayer_peer = peer
	await start_paused(CLOCK)
	cycle.schedule_every("feed", 77.0)
	await until(func(): return is_done, "the browser has finished")
	check(story().size() > 3000)


func follow() -> void:
	await start(CLOCK)
	await until(join, "the server answers")
	await until(func(): return heard_of("time_jumped"), "the clock has joined")
	await ticks(2)
	heard.clear()

	order.rpc_id(1, "set_paused", [false])
	await until(func(): return heard_of("minute_changed").size() > 10, "time flows")
	order.rpc_id(1, "advance", [DAY_SECONDS])
	await until(func(): return heard_of("day_started"), "a day has passed")
	order.rpc_id(1, "fast_forward_to", [7, 0, HIDDEN_SECONDS / 2.0])
	await hide_tab(HIDDEN_SECONDS)
	await until(func(): return heard_of("day_started").size() == 2, "another day has passed")

	order.rpc_id(1, "set_paused", [true])
	tell_story.rpc_id(1)
	await until(func(): return servers_story, "the server has told its story")
	await until(func(): return cycle.total_seconds == servers_story[0], "the clocks agree")
	equal([story().size(), story().hash()], servers_story.slice(1))
	equal([heard_of("time_jumped"), cycle.is_following_server()], [[], true])
	finish.rpc_id(1)
	await until(func(): return not cycle.is_following_server(), "the server has left")


## The server may not be listening yet.
func join() -> bool:
	if peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		peer.create_client("ws://%s:%d" % [LOOPBACK, port])
		multiplayer.multiplayer_peer = peer
	return peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED


func story() -> Array:
	return heard.filter(func(entry): return entry[0] in STORY_SIGNALS).map(str)


@rpc("any_peer", "reliable")
func order(method: String, arguments: Array) -> void:
	cycle.callv(method, arguments)


@rpc("any_peer", "reliable")
func tell_story() -> void:
	await ticks(2)
	hear_story.rpc([cycle.total_seconds, story().size(), story().hash()])


@rpc("reliable")
func hear_story(summary: Array) -> void:
	servers_story = summary


@rpc("any_peer", "reliable")
func finish() -> void:
	is_done = true
