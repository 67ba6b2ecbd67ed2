extends Node
## Times what all weathers do in one frame. They run after every other node of the main thread.

signal frames_ended

var _started_usec := 0
var _frames_left := 0
var _frames_usec := []


class Finish:
	extends Node

	func _process(_delta: float) -> void:
		get_parent().stop()


func _init() -> void:
	process_priority = (1 << 31) - 1
	var finish := Finish.new()
	finish.process_thread_group = PROCESS_THREAD_GROUP_MAIN_THREAD
	finish.process_thread_group_order = 2
	add_child(finish)


func _process(_delta: float) -> void:
	_started_usec = Time.get_ticks_usec()


func frames_usec(frame_count: int) -> Array:
	_frames_usec = []
	_frames_left = frame_count
	await frames_ended
	await get_tree().process_frame
	return _frames_usec


func stop() -> void:
	if _frames_left > 0:
		_frames_usec.append(Time.get_ticks_usec() - _started_usec)
		_frames_left -= 1
		if _frames_left == 0:
			frames_ended.emit()
