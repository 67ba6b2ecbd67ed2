extends Node
## Stands between one client and the server on 127.0.0.1, as a slow network that loses messages.

const LOOPBACK = "127.0.0.1"
const DELAY_MSEC = 150
const JITTER_MSEC = 50

var loss := 0.1
var dropped_count := 0
## The size in bytes of each message, either way.
var message_sizes: Array[int] = []

var _random := RandomNumberGenerator.new()
var _server_port: int


func _init(server_port: int, random_seed: int):
	_server_port = server_port
	_random.seed = random_seed


## Draws whether a message is lost, and counts it if so.
func _loses_message() -> bool:
	var is_lost := _random.randf() < loss
	dropped_count += int(is_lost)
	return is_lost


func _draw_delay_msec() -> int:
	return DELAY_MSEC + _random.randi_range(-JITTER_MSEC, JITTER_MSEC)
