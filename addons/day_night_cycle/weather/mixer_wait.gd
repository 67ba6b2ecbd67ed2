@tool
extends RefCounted
## Holds a quitting game back until the audio thread has let go of the sounds that were stopped.
##
## That thread fades a stopped sound out in its next mix. Godot doesn't wait for that as it quits,
## and then reports the sound as leaked.

## A driver's buffer can be shorter than one of Godot's own mixes, which is 512 samples.
const MIX_MSEC: int = 25
## A driver that has stopped never mixes again.
const LONGEST_WAIT_MSEC: int = 500

static var _stopped_msec: int = 0


## The root leaves the tree only when the game quits, and after all other nodes.
static func note_stop(root: Window) -> void:
	_stopped_msec = Time.get_ticks_msec()
	# A browser's main thread must not wait.
	if not OS.has_feature("web") and not root.tree_exiting.is_connected(_wait):
		root.tree_exiting.connect(_wait)


static func _wait() -> void:
	while true:
		var since_stop_msec := Time.get_ticks_msec() - _stopped_msec
		var since_mix_msec := 1000.0 * AudioServer.get_time_since_last_mix()
		if since_stop_msec - since_mix_msec > MIX_MSEC or since_stop_msec > LONGEST_WAIT_MSEC:
			return
		OS.delay_msec(2)
