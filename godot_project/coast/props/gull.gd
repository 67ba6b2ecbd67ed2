extends Node3D
## Beats its wings for a while, and glides for a while.

@onready var _seconds: float = get_index() * 2.7
@onready var _left_wing: Node3D = %LeftWing
@onready var _right_wing: Node3D = %RightWing


func _process(delta: float) -> void:
	_seconds += delta
	var effort := smoothstep(-0.2, 0.4, sin(_seconds * 0.8))
	_right_wing.rotation.z = 0.4 + 0.5 * effort * sin(_seconds * 8.0)
	_left_wing.rotation.z = -_right_wing.rotation.z
