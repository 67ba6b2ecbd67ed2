extends "res://harness/suite.gd"
## A suite with a server and two clients, each in a process of its own and not yet connected.

const PeerProcess = preload("res://network/peer_process.gd")
const Relay = preload("res://network/relay.gd")
const TcpRelay = preload("res://network/tcp_relay.gd")
const UdpRelay = preload("res://network/udp_relay.gd")

## Only a failing test waits this long.
const PATIENCE_MSEC = 40000
const MINUTE_SECONDS = 60.0

var server: PeerProcess
var clients: Array[PeerProcess]
var relays: Array[Relay]

var _server_port: int
var _has_given_up := false


## A suite overrides this to run again on the other kind of peer.
func uses_websocket() -> bool:
	return false


func before_each():
	Engine.max_fps = 120
	server = _launch("server")
	clients = [_launch("first"), _launch("second")]
	for peer in [server] + clients:
		await until(peer.is_listening, "%s starts" % peer.name)
	_server_port = await server.ask("host", [uses_websocket()])
	await server.ask("add_cycle")


func after_each():
	# The server goes first: Godot logs an error when it tells one leaving client of another.
	for peer in [server] + clients:
		peer.tell_to_quit()
		await until(func(): return not peer.is_running(), "%s quits" % peer.name)
		require_equal(peer.exit_code(), 0, peer.name)


func until(condition: Callable, what: String) -> void:
	var deadline_msec := Time.get_ticks_msec() + (2000 if _has_given_up else PATIENCE_MSEC)
	while not await condition.call():
		if Time.get_ticks_msec() > deadline_msec:
			_has_given_up = true
			check(false, "gave up waiting until " + what)
			return
		await frames(2)


func connect_client(client: PeerProcess) -> void:
	var relay_script: GDScript = TcpRelay if uses_websocket() else UdpRelay
	relays.append(relay_script.new(_server_port, relays.size() + 1))
	add_child(relays[-1])
	await client.ask("join", [uses_websocket(), relays[-1].port()])


func join_all() -> void:
	for client in clients:
		await client.ask("add_cycle")
		await connect_client(client)
	for client in clients:
		await until_joined(client)


func until_joined(client: PeerProcess) -> void:
	await until(func(): return (await client.ask("status")).jumps.size() > 0, "a client joins")


func gap_seconds(client: PeerProcess) -> float:
	var client_seconds: float = await client.ask_cycle("get_total_seconds")
	return absf(await server.ask_cycle("get_total_seconds") - client_seconds)


func until_clients_answer(method: String, answer: Variant) -> void:
	for client in clients:
		var agrees := func(): return await client.ask_cycle(method) == answer
		await until(agrees, "%s's %s gives %s" % [client.name, method, answer])


func until_in_step() -> void:
	for client in clients:
		var is_close := func(): return await gap_seconds(client) < MINUTE_SECONDS
		await until(is_close, "%s is within a game minute" % client.name)


func until_logged(peer: PeerProcess, fragment: String, count := 1) -> void:
	var is_logged := func(): return "\n".join(peer.lines).count(fragment) >= count
	await until(is_logged, "%s logs %s" % [peer.name, fragment])


func _launch(peer_name: String) -> PeerProcess:
	var peer := PeerProcess.new()
	peer.name = peer_name
	add_child(peer)
	return peer
