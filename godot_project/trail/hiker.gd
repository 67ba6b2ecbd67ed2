class_name TrailHiker
extends Sprite2D
## Walks along the trail by the arrow keys, or A and D.

const STEPS_PER_SECOND: float = 8.0

@export var pixels_per_second: float = 70.0
@export var trail_length_pixels: float = 1024.0

var _steps: float = 0.0


func _process(delta: float) -> void:
	var keys := (
		float(Input.is_physical_key_pressed(KEY_D)) - float(Input.is_physical_key_pressed(KEY_A))
	)
	var way := clampf(Input.get_axis(&"ui_left", &"ui_right") + keys, -1.0, 1.0)
	position.x = clampf(position.x + way * pixels_per_second * delta, 0.0, trail_length_pixels)
	_steps = _steps + delta * STEPS_PER_SECOND if way else 0.0
	frame = ceili(_steps) % hframes
	if way:
		flip_h = way < 0.0
