extends Node3D
## Turns steadily about the vertical.

@export var degrees_per_second: float = 30.0


func _process(delta: float) -> void:
	rotation.y = wrapf(rotation.y + deg_to_rad(degrees_per_second) * delta, -PI, PI)
