class_name FarmLobby
extends Node
## Hosts or joins a game on this machine, and shows the other players' farmers.
##
## There is no code for the clock: the cycle's multiplayer_sync keeps it with the host's.

signal changed(news: String)

const ADDRESS: String = "127.0.0.1"

@export var farmer: Farmer
@export var guest_scene: PackedScene
@export var port: int = 24650
## How long to look for a host.
@export var patience_seconds: float = 3.0

var _guests: Dictionary[int, Farmer] = {}
## A short timeout in ENet would also drop a guest whose game stalls later.
var _patience := Timer.new()


func _ready() -> void:
	add_child(_patience)
	_patience.timeout.connect(_leave.bind("Nobody is hosting"))
	multiplayer.peer_connected.connect(_add_guest)
	multiplayer.peer_disconnected.connect(_remove_guest)
	multiplayer.connected_to_server.connect(_on_connected)
	multiplayer.connection_failed.connect(_leave.bind("Nobody is hosting"), CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(_leave.bind("The host has left"), CONNECT_DEFERRED)


func _physics_process(_delta: float) -> void:
	if not multiplayer.get_peers().is_empty():
		_move_guest.rpc(farmer.position, farmer.velocity, farmer.visible)


func _exit_tree() -> void:
	_go_offline()


func host() -> void:
	if not _may_connect():
		return
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if peer.create_server(port) != OK:
		changed.emit("Port %d is taken. Is another window hosting?" % port)
		return
	multiplayer.multiplayer_peer = peer
	changed.emit("Hosting. Start the demo again, and press Join there")


func join() -> void:
	if not _may_connect():
		return
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(ADDRESS, port) != OK:
		changed.emit("Can't reach port %d" % port)
		return
	_patience.start(patience_seconds)
	multiplayer.multiplayer_peer = peer
	changed.emit("Looking for a host…")


func is_connecting() -> bool:
	var status := multiplayer.multiplayer_peer.get_connection_status()
	return status != MultiplayerPeer.CONNECTION_CONNECTED


## A press of either button while online leaves the game instead.
func _may_connect() -> bool:
	if OS.has_feature("web"):
		changed.emit("Two players need the desktop demo: a browser can't use ENet")
		return false
	if _is_online():
		_leave("You farm alone again")
		return false
	return true


func _is_online() -> bool:
	return multiplayer.multiplayer_peer is ENetMultiplayerPeer


func _go_offline() -> void:
	if _is_online():
		multiplayer.multiplayer_peer.close()
		multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _on_connected() -> void:
	_patience.stop()
	changed.emit("You joined the host's farm")


func _leave(news: String) -> void:
	_patience.stop()
	_go_offline()
	for peer_id: int in _guests.keys():
		_remove_guest(peer_id)
	changed.emit(news)


func _add_guest(peer_id: int) -> void:
	var guest: Farmer = guest_scene.instantiate()
	guest.hide()
	_guests[peer_id] = guest
	farmer.add_sibling(guest, true)


func _remove_guest(peer_id: int) -> void:
	if peer_id in _guests:
		_guests[peer_id].queue_free()
		_guests.erase(peer_id)


@rpc("any_peer", "unreliable_ordered")
func _move_guest(place: Vector2, velocity: Vector2, is_awake: bool) -> void:
	var guest: Farmer = _guests.get(multiplayer.get_remote_sender_id())
	if guest:
		guest.position = place
		guest.velocity = velocity
		guest.visible = is_awake
