extends Node
## Does something in each physics step, on the thread of its process group.

var step: Callable


func _physics_process(_delta):
	step.call()
