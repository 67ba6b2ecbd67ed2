class_name Farmer
extends CharacterBody2D
## Walks by the arrow keys or WASD. A hidden farmer is asleep.

## The rows of the sprite sheet.
enum Facing { DOWN, UP, SIDE }

const STEPS_PER_SECOND: float = 9.0

## Off for another player's farmer, whom the lobby moves.
@export var is_local: bool = true
@export var pixels_per_second: float = 340.0

var _steps: float = 0.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _reach: Area2D = $Reach


func _physics_process(delta: float) -> void:
	if is_local:
		velocity = _read_keys() * pixels_per_second if visible else Vector2.ZERO
		move_and_slide()
	_animate(delta)


## The nearest thing in reach that can be used, or null.
func find_spot() -> FarmSpot:
	var nearest: FarmSpot = null
	for area: Area2D in _reach.get_overlapping_areas():
		if area is FarmSpot and (nearest == null or _distance_to(area) < _distance_to(nearest)):
			nearest = area
	return nearest if visible else null


func _distance_to(area: Area2D) -> float:
	return global_position.distance_to(area.global_position)


func _read_keys() -> Vector2:
	var arrows := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	return (arrows + Vector2(_read_axis(KEY_A, KEY_D), _read_axis(KEY_W, KEY_S))).limit_length()


func _read_axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


func _animate(delta: float) -> void:
	var facing := _sprite.frame_coords.y
	if velocity.is_zero_approx():
		_steps = 0.0
	else:
		_steps += delta * STEPS_PER_SECOND
		facing = Facing.DOWN if velocity.y > 0.0 else Facing.UP
		if absf(velocity.x) >= absf(velocity.y):
			facing = Facing.SIDE
		_sprite.flip_h = velocity.x < 0.0
	_sprite.frame_coords = Vector2i(ceili(_steps) % _sprite.hframes, facing)
