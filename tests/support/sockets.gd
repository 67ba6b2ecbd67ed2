extends RefCounted
## Either kind of peer on 127.0.0.1, with its default buffers.

const LOOPBACK = "127.0.0.1"


static func make_peer(uses_websocket: bool) -> MultiplayerPeer:
	if uses_websocket:
		return WebSocketMultiplayerPeer.new()
	return ENetMultiplayerPeer.new()


## Returns the port.
static func host(peer: MultiplayerPeer) -> int:
	if peer is ENetMultiplayerPeer:
		peer.set_bind_ip(LOOPBACK)
		peer.create_server(0)
		return peer.host.get_local_port()
	# A WebSocket server doesn't tell its port.
	var finder := TCPServer.new()
	finder.listen(0, LOOPBACK)
	var port := finder.get_local_port()
	finder.stop()
	peer.create_server(port, LOOPBACK)
	return port


static func join(peer: MultiplayerPeer, port: int) -> void:
	if peer is ENetMultiplayerPeer:
		peer.create_client(LOOPBACK, port)
	else:
		peer.create_client("ws://%s:%d" % [LOOPBACK, port])
