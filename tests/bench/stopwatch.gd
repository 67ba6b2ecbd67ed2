extends Node
## Times all that nodes do in one physics step, by running before and after them.

signal step_ended(usec: int)

var _started_usec := 0


func _ready() -> void:
	process_physics_priority = 1
	get_tree().physics_frame.connect(func(): _started_usec = Time.get_ticks_usec())


func _physics_process(_delta: float) -> void:
	step_ended.emit(Time.get_ticks_usec() - _started_usec)


func least_step_usec(step_count: int) -> int:
	var steps_usec := []
	for _step in step_count:
		steps_usec.append(await step_ended)
	return steps_usec.min()
