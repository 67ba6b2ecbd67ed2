extends "res://network/relay.gd"
## A relay for streams. The bytes that come in one frame count as a message.
##
## TCP hides a loss, which only delays those bytes and all behind them.

const RESEND_MSEC = 400

var _listener := TCPServer.new()
## The client's connection and the server's, each with what waits to be sent on it.
var _waiting := {}


func _init(server_port: int, random_seed: int):
	super(server_port, random_seed)
	_listener.listen(0, LOOPBACK)


func _process(_delta):
	if _listener.is_connection_available():
		var to_server := StreamPeerTCP.new()
		to_server.connect_to_host(LOOPBACK, _server_port)
		_waiting = {_listener.take_connection(): [], to_server: []}
	var ends := _waiting.keys()
	for index in ends.size():
		_carry(ends[index], ends[1 - index])


func port() -> int:
	return _listener.get_local_port()


func _carry(source: StreamPeerTCP, target: StreamPeerTCP) -> void:
	var now_msec := Time.get_ticks_msec()
	var queue: Array = _waiting[target]
	source.poll()
	if source.get_status() == StreamPeerTCP.STATUS_CONNECTED and source.get_available_bytes() > 0:
		var bytes: PackedByteArray = source.get_data(source.get_available_bytes())[1]
		var is_lost := _loses_message()
		var delay_msec := _draw_delay_msec()
		message_sizes.append(bytes.size())
		queue.append({due_msec = now_msec + delay_msec + RESEND_MSEC * int(is_lost), bytes = bytes})
	if target.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return
	target.set_no_delay(true)
	while queue and queue[0].due_msec <= now_msec:
		target.put_data(queue.pop_front().bytes)
	var is_closed := source.get_status() in [StreamPeerTCP.STATUS_NONE, StreamPeerTCP.STATUS_ERROR]
	if is_closed and queue.is_empty():
		target.disconnect_from_host()
