class_name CoastWalker
extends CharacterBody3D
## Turns the short way toward a target, and walks straight to it. It faces -Z.

## It has arrived, or something is in the way.
signal stopped

## Nearer than this, a target is underfoot and has no direction.
const ARRIVAL_METRES: float = 0.03
const STRIDE_METRES: float = 1.5

@export var terrain: CoastTerrain
@export var metres_per_second: float = 3.2
@export var turn_degrees_per_second: float = 600.0

var _target := Vector3.ZERO
var _is_walking: bool = false
var _stride_radians: float = 0.0
var _swing: float = 0.0

@onready var _figure: Node3D = %Figure
@onready var _leading_limbs: Array[Node3D] = [%LeftLeg, %RightArm]
@onready var _trailing_limbs: Array[Node3D] = [%RightLeg, %LeftArm]


func _physics_process(delta: float) -> void:
	if _is_walking:
		_step(delta)
	_swing_limbs(delta)


func walk_to(target: Vector3) -> void:
	_target = target
	_is_walking = true


func is_walking() -> bool:
	return _is_walking


func _step(delta: float) -> void:
	var way := _get_way_to_target()
	if way.length() < ARRIVAL_METRES:
		_stop()
		return
	# An angle from atan2 is sound dead ahead and dead behind, where a cross product is zero.
	var heading := atan2(-way.x, -way.z)
	rotation.y = rotate_toward(rotation.y, heading, deg_to_rad(turn_degrees_per_second) * delta)
	if absf(angle_difference(rotation.y, heading)) > PI / 4.0:
		return
	var step := way.limit_length(metres_per_second * delta)
	var before := global_position
	velocity = step / delta
	move_and_slide()
	global_position.y = terrain.get_floor_height(global_position)
	if global_position.y < CoastTerrain.SEA_LEVEL_METRES - 0.1:
		global_position = before
	if way.length() - _get_way_to_target().length() < 0.02 * step.length():
		_stop()


func _get_way_to_target() -> Vector3:
	return (_target - global_position) * Vector3(1.0, 0.0, 1.0)


func _stop() -> void:
	_is_walking = false
	stopped.emit()


func _swing_limbs(delta: float) -> void:
	_swing = move_toward(_swing, float(_is_walking), 6.0 * delta)
	_stride_radians += _swing * TAU * metres_per_second * delta / STRIDE_METRES
	var angle := 0.7 * _swing * sin(_stride_radians)
	for limb: Node3D in _leading_limbs:
		limb.rotation.x = angle
	for limb: Node3D in _trailing_limbs:
		limb.rotation.x = -angle
	_figure.position.y = 0.05 * _swing * absf(cos(_stride_radians))
