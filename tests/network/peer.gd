extends SceneTree
## A server or a client in a process of its own. It does what the test asks over TCP, and quits
## when that connection ends, so it can't outlive the test.

const Sockets = preload("res://support/sockets.gd")

var cycle: DayNightCycle

var _control := StreamPeerTCP.new()
var _requests := PacketPeerStream.new()
var _peer: MultiplayerPeer
var _passage := []
var _minutes := []
var _jumps := []
var _lapses := []
var _backward_steps := 0
var _last_seconds := -INF


func _initialize():
	Engine.max_fps = 60
	# A busy machine must not make the engine drop steps.
	Engine.max_physics_steps_per_frame = 600
	_control.connect_to_host(Sockets.LOOPBACK, int(OS.get_cmdline_user_args()[0]))
	_requests.stream_peer = _control
	_requests.output_buffer_max_size = 1 << 20


func _process(_delta):
	_control.poll()
	if _control.get_status() == StreamPeerTCP.STATUS_CONNECTED:
		while _requests.get_available_packet_count() > 0:
			var request: Array = _requests.get_var()
			var target: Object = self if request[0] == "peer" else cycle
			_requests.put_var(target.callv(request[1], request[2]))
	return _control.get_status() in [StreamPeerTCP.STATUS_NONE, StreamPeerTCP.STATUS_ERROR]


func _physics_process(_delta):
	if cycle:
		_backward_steps += int(cycle.total_seconds < _last_seconds)
		_last_seconds = cycle.total_seconds


func add_cycle() -> void:
	cycle = DayNightCycle.new()
	cycle.name = "Cycle"
	cycle.multiplayer_sync = true
	for signal_name in ["sun_rose", "sun_set"]:
		cycle.connect(signal_name, _note_passage.bind("", signal_name))
	for signal_name in ["day_started", "alarm_fired"]:
		cycle.connect(signal_name, _note_passage.bind(signal_name))
	cycle.minute_changed.connect(func(hour, minute): _minutes.append(hour * 60 + minute))
	cycle.fast_forward_finished.connect(_lapses.append)
	cycle.time_jumped.connect(_note_jump)
	root.add_child(cycle)


func host(uses_websocket: bool) -> int:
	_peer = Sockets.make_peer(uses_websocket)
	var port := Sockets.host(_peer)
	get_multiplayer().multiplayer_peer = _peer
	return port


func join(uses_websocket: bool, port: int) -> void:
	_peer = Sockets.make_peer(uses_websocket)
	Sockets.join(_peer, port)
	get_multiplayer().multiplayer_peer = _peer


func leave() -> void:
	_peer.close()


## As a game does that loads a level.
func freeze(msec: int) -> void:
	OS.delay_msec(msec)


func pause_tree(pauses: bool) -> void:
	paused = pauses


## Sends what the node's own link would, but with any contents and to any peer.
func send_as_link(peer_id: int, contents: Variant) -> void:
	cycle.get_node("_Sync").rpc_id(peer_id, "receive", contents)


## In one frame, so that no snapshot of the node's own comes between them.
func send_many_as_link(peer_id: int, messages: Array) -> void:
	for contents in messages:
		send_as_link(peer_id, contents)


func status() -> Dictionary:
	var is_online := _peer and _peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED
	return {
		id = _peer.get_unique_id() if is_online else 0,
		peers = get_multiplayer().get_peers(),
		passage = _passage,
		minutes = _minutes,
		jumps = _jumps,
		lapses = _lapses,
		backward_steps = _backward_steps,
	}


func _note_passage(argument: Variant, signal_name: String) -> void:
	_passage.append([signal_name, argument])


## The minutes start again, with the one that the jump landed on.
func _note_jump(_from_seconds: float, to_seconds: float) -> void:
	_jumps.append(to_seconds)
	_minutes = [cycle.hour * 60 + cycle.minute]
	_last_seconds = to_seconds
