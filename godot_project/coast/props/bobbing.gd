extends Node3D
## Rocks on the swell.

@export var heave_metres: float = 0.04
@export var roll_degrees: float = 3.0

var _seconds: float = 0.0


func _process(delta: float) -> void:
	_seconds += delta
	position.y = heave_metres * sin(_seconds * 1.1)
	rotation.z = deg_to_rad(roll_degrees) * sin(_seconds * 0.8)
