@tool
extends RefCounted
## Emits a signal that tells a state, so that no listener misses the first.
##
## A node is ready before its parent, so the first signal comes before the parent's
## [code]_ready[/code] can connect to it. Whoever connects later in that frame is told the state at
## the frame's end. Those who have heard it don't hear it twice.

## [code]CONNECT_APPEND_SOURCE_OBJECT[/code], which Godot 4.4 doesn't have.
const _APPEND_SOURCE_OBJECT: int = 16

var _signal: Signal
var _has_emitted: bool = false
var _is_first_frame: bool = false
var _state: Variant
## The connections when it was last emitted.
var _informed: Array = []


func _init(state_signal: Signal) -> void:
	_signal = state_signal


func emit(state: Variant) -> void:
	if not _has_emitted:
		_has_emitted = true
		_is_first_frame = true
		_inform_late_listeners.call_deferred()
	if _is_first_frame:
		_state = state
		_informed = _signal.get_connections()
	_signal.emit(state)


func _inform_late_listeners() -> void:
	# A handler may free the node, disconnect another handler or cause a newer signal.
	for connection: Dictionary in _signal.get_connections():
		# A one-shot connection that has heard the signal is gone, so this would be a new one.
		var is_one_shot: bool = connection.flags & CONNECT_ONE_SHOT != 0
		if not is_one_shot and connection in _informed:
			continue
		if typeof(_state) == TYPE_OBJECT and not is_instance_valid(_state):
			break
		var listener: Callable = connection.callable
		if not _signal.get_object() or not _signal.is_connected(listener):
			continue
		if is_one_shot:
			_signal.disconnect(listener)
		if connection.flags & _APPEND_SOURCE_OBJECT and listener.get_argument_count() > 1:
			listener.call(_state, _signal.get_object())
		else:
			listener.call(_state)
	_is_first_frame = false
	_state = null
	_informed.clear()
