class_name CoastCamera
extends Camera3D
## Follows a node without turning with it. Right-drag orbits, and the wheel zooms.
##
## It comes in front of whatever would hide the node, at once, and glides back out afterwards.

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
const BACK_OUT_SECONDS: float = 0.4
## Less than the target's own radius: a sweep misses a wall that it starts in.
const PROBE_RADIUS_METRES: float = 0.25
## From nearer than this, the target would fill the view.
const HIDING_DISTANCE_METRES: float = 0.9

@export var target: Node3D
@export var terrain: CoastTerrain
## What the camera stays in front of. Posts and fences are too thin to be worth a jump.
@export_flags_3d_physics var collision_mask: int = 8
@export var yaw_degrees: float = 0.0
## How high the camera stands above its target's horizon.
@export var pitch_degrees: float = 18.0:
	set(value):
		pitch_degrees = clampf(value, PITCH_RANGE_DEGREES.x, PITCH_RANGE_DEGREES.y)
@export var distance_metres: float = 12.5:
	set(value):
		distance_metres = clampf(value, DISTANCE_RANGE_METRES.x, DISTANCE_RANGE_METRES.y)

var _probe := SphereShape3D.new()
## How far out the camera is, as a share of the way to where it would be in the open.
var _reach_share: float = 1.0

@onready var _followed: Vector3 = target.global_position


func _ready() -> void:
	_probe.radius = PROBE_RADIUS_METRES
	_place()


func _physics_process(delta: float) -> void:
	_followed = _followed.lerp(target.global_position, 1.0 - exp(-delta / FOLLOW_SECONDS))
	_reach_share = lerpf(_reach_share, 1.0, 1.0 - exp(-delta / BACK_OUT_SECONDS))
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
	var to_focus := Vector3.UP * FOCUS_HEIGHT_METRES
	var open_eye := _keep_above_ground(_followed + to_focus + backward * distance_metres)
	# From the target itself: the point that lags behind it cuts corners.
	var focus := target.global_position + to_focus
	_reach_share = minf(_reach_share, _measure_clear_share(focus, open_eye))
	global_position = _keep_above_ground(focus.lerp(open_eye, _reach_share))
	global_rotation = Vector3(deg_to_rad(SKYWARD_DEGREES) * cos(pitch) - pitch, yaw, 0.0)
	target.visible = global_position.distance_to(focus) > HIDING_DISTANCE_METRES


## Held up by the ground, the camera keeps its tilt: so a further drag looks up at the sky.
func _keep_above_ground(eye: Vector3) -> Vector3:
	var floor_height := maxf(terrain.get_floor_height(eye), CoastTerrain.SEA_LEVEL_METRES)
	return Vector3(eye.x, maxf(eye.y, floor_height + CLEARANCE_METRES), eye.z)


func _measure_clear_share(from: Vector3, to: Vector3) -> float:
	var sweep := PhysicsShapeQueryParameters3D.new()
	sweep.shape = _probe
	sweep.transform = Transform3D(Basis.IDENTITY, from)
	sweep.motion = to - from
	sweep.collision_mask = collision_mask
	return get_world_3d().direct_space_state.cast_motion(sweep)[0]
