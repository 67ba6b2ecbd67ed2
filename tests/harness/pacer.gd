@tool
extends Node
## Runs after every other node, paused or not, so that a test can wait for whole steps.

signal tick_ended
signal frame_ended

const LAST_PRIORITY := (1 << 31) - 1

var _in_tick := false
var _in_frame := false


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = LAST_PRIORITY
	process_physics_priority = LAST_PRIORITY
	get_tree().physics_frame.connect(func() -> void: _in_tick = true)
	get_tree().process_frame.connect(func() -> void: _in_frame = true)


func _physics_process(_delta: float) -> void:
	_in_tick = false
	tick_ended.emit()


func _process(_delta: float) -> void:
	_in_frame = false
	frame_ended.emit()


## A step under way is finished first and not counted: some nodes have had it already.
func ticks(count: int) -> void:
	for _tick: int in count + int(_in_tick):
		await tick_ended


func frames(count: int) -> void:
	for _frame: int in count + int(_in_frame):
		await frame_ended
