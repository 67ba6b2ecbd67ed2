extends "res://network/relay.gd"
## A relay for ENet's datagrams. One that is sent again is listed once, and upkeep not at all.
##
## A message is lost once at most. ENet doubles its wait on each loss, so bad luck could otherwise
## outlast any bound that a test sets.

const ENET_HAS_TIME_FLAG = 0x80
const ENET_COMMAND_MASK = 0x0F
## Acknowledgements, pings and bandwidth limits, which ENet sends for any connection.
const ENET_UPKEEP_BYTES = {1: 8, 5: 4, 10: 12}

var _socket := PacketPeerUDP.new()
var _client_port: int
var _waiting := []
var _seen := {}


func _init(server_port: int, random_seed: int):
	super(server_port, random_seed)
	_socket.bind(0, LOOPBACK)


func _process(_delta):
	var now_msec := Time.get_ticks_msec()
	while _socket.get_available_packet_count() > 0:
		_take(_socket.get_packet(), _socket.get_packet_port(), now_msec)
	for datagram in _waiting.filter(func(it): return it.due_msec <= now_msec):
		_socket.set_dest_address(LOOPBACK, datagram.port)
		_socket.put_packet(datagram.bytes)
	_waiting = _waiting.filter(func(it): return it.due_msec > now_msec)


func port() -> int:
	return _socket.get_local_port()


func _take(bytes: PackedByteArray, from_port: int, now_msec: int) -> void:
	var is_from_server := from_port == _server_port
	if not is_from_server:
		_client_port = from_port
	var command := _first_message_command(bytes)
	var is_resent := [from_port, command] in _seen
	if command and not is_resent:
		_seen[[from_port, command]] = true
		message_sizes.append(bytes.size())
	if not is_resent and _loses_message():
		return
	var due_msec := now_msec + _draw_delay_msec()
	var to_port := _client_port if is_from_server else _server_port
	_waiting.append({due_msec = due_msec, port = to_port, bytes = bytes})


## The four bytes with its kind, channel and sequence number. Empty if there is only upkeep.
func _first_message_command(bytes: PackedByteArray) -> PackedByteArray:
	var offset := 4 if bytes[0] & ENET_HAS_TIME_FLAG else 2
	while offset < bytes.size() and bytes[offset] & ENET_COMMAND_MASK in ENET_UPKEEP_BYTES:
		offset += ENET_UPKEEP_BYTES[bytes[offset] & ENET_COMMAND_MASK]
	return bytes.slice(offset, offset + 4)
