class_name CoastCamera
extends Camera3D
## Follows a node without turning with it. Right-drag orbits, and the wheel zooms.

## Short of straight down, past which the view would flip.
const PITCH_RANGE_DEGREES := Vector2(-20.0, 80.0)
const DISTANCE_RANGE_METRES := Vector2(3.0, 30.0)
const CLEARANCE_METRES: float = 0.5
const FOCUS_HEIGHT_METRES: float = 1.2
## A level view is raised by this much, since the sky is the subject.
const SKYWARD_DEGREES: float = 13.0
const DEGREES_PER_PIXEL: float = 0.25
const ZOOM_PER_NOTCH: float = 1.12
const FOLLOW_SECONDS: float = 0.2

@export var target: Node3D
@export var terrain: CoastTerrain
@export var yaw_degrees: float = 0.0
## How high the camera stands above its target's horizon.
@export var pitch_degrees: float = 18.0:
	set(value):
		pitch_degrees = clampf(value, PITCH_RANGE_DEGREES.x, PITCH_RANGE_DEGREES.y)
@export var distance_metres: float = 12.5:
	set(value):
		distance_metres = clampf(value, DISTANCE_RANGE_METRES.x, DISTANCE_RANGE_METRES.y)

@onready var _followed: Vector3 = target.global_position


func _ready() -> void:
	_place()


func _physics_process(delta: float) -> void:
	_followed = _followed.lerp(target.global_position, 1.0 - exp(-delta / FOLLOW_SECONDS))
	_place()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		yaw_degrees = wrapf(yaw_degrees - motion.relative.x * DEGREES_PER_PIXEL, -180.0, 180.0)
		pitch_degrees += motion.relative.y * DEGREES_PER_PIXEL
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance_metres /= ZOOM_PER_NOTCH
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance_metres *= ZOOM_PER_NOTCH


func _place() -> void:
	var yaw := deg_to_rad(yaw_degrees)
	var pitch := deg_to_rad(pitch_degrees)
	var backward := Basis.from_euler(Vector3(-pitch, yaw, 0.0)).z
	var eye := _followed + Vector3.UP * FOCUS_HEIGHT_METRES + backward * distance_metres
	# Held up by the ground, it keeps its tilt: so a further drag looks up at the sky.
	var floor_height := maxf(terrain.get_floor_height(eye), CoastTerrain.SEA_LEVEL_METRES)
	eye.y = maxf(eye.y, floor_height + CLEARANCE_METRES)
	global_position = eye
	global_rotation = Vector3(deg_to_rad(SKYWARD_DEGREES) * cos(pitch) - pitch, yaw, 0.0)
