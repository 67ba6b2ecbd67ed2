extends Node
## Starts peer.gd and asks things of it. Its log is copied into ours, where it is judged.

## Every line that it has logged so far.
var lines := PackedStringArray()
## Whether a request has had no answer yet.
var is_waiting := false

var _listener := TCPServer.new()
var _control: StreamPeerTCP
var _replies := PacketPeerStream.new()
var _process_id: int
## What each pipe has given since its last whole line.
var _unfinished_by_pipe := {}


func _ready():
	_replies.input_buffer_max_size = 1 << 20
	_listener.listen(0, "127.0.0.1")
	# The running binary may need a launcher, which GODOT then names.
	var program := OS.get_environment("GODOT")
	var arguments := [
		"--headless", "--no-header", "--path", ProjectSettings.globalize_path("res://")
	]
	arguments += ["--script", "res://network/peer.gd", "--", _listener.get_local_port()]
	var child := OS.execute_with_pipe(
		program if program else OS.get_executable_path(), arguments, false
	)
	_process_id = child.pid
	_unfinished_by_pipe = {child.stdio: "", child.stderr: ""}


func _process(_delta):
	if _listener.is_connection_available():
		_control = _listener.take_connection()
		_replies.stream_peer = _control
	_copy_log()


func _exit_tree():
	if is_running():
		OS.kill(_process_id)


func is_running() -> bool:
	return OS.is_process_running(_process_id)


func is_listening() -> bool:
	return _control != null


## Calls a method of peer.gd.
func ask(method: String, arguments := []) -> Variant:
	return await _request(["peer", method, arguments])


## Calls a method of its DayNightCycle.
func ask_cycle(method: String, arguments := []) -> Variant:
	return await _request(["cycle", method, arguments])


func tell_to_quit() -> void:
	_listener.stop()
	if _control:
		_control.disconnect_from_host()


func exit_code() -> int:
	_copy_log()
	return OS.get_process_exit_code(_process_id)


func _request(request: Array) -> Variant:
	_replies.put_var(request)
	is_waiting = true
	while is_running() and _replies.get_available_packet_count() == 0:
		await get_tree().process_frame
	is_waiting = false
	return _replies.get_var()


func _copy_log() -> void:
	for pipe: FileAccess in _unfinished_by_pipe:
		var text: String = (
			_unfinished_by_pipe[pipe] + pipe.get_buffer(1 << 16).get_string_from_utf8()
		)
		var parts := Array(text.split("\n"))
		_unfinished_by_pipe[pipe] = parts.pop_back()
		for line in parts:
			lines.append(line)
			printerr("%s: %s" % [name, line])
