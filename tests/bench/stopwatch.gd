extends Node
## Times all that nodes do in one physics step, their deferred calls included.

signal steps_ended

var _started_usec := 0
var _steps_left := 0
var _steps_usec := PackedInt32Array()


func _ready() -> void:
	process_physics_priority = 1
	get_tree().physics_frame.connect(func(): _started_usec = Time.get_ticks_usec())


func _physics_process(_delta: float) -> void:
	_stop.call_deferred()


func steps_usec(step_count: int) -> PackedInt32Array:
	_steps_usec = PackedInt32Array()
	_steps_left = step_count
	await steps_ended
	return _steps_usec


func _stop() -> void:
	if _steps_left > 0:
		_steps_usec.append(Time.get_ticks_usec() - _started_usec)
		_steps_left -= 1
		if _steps_left == 0:
			steps_ended.emit()
