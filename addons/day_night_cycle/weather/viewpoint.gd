@tool
extends RefCounted
## Where the weather is seen and heard from.
##
## 3D classes are named as text, so that this still compiles in an export template without them.

const DayNightSpace := preload("space.gd")

const SCREEN_HEIGHT_METRES: float = 12.0
## A faster camera has been moved to another place.
const FASTEST_METRES_PER_SECOND: float = 300.0
## A camera that moves in physics steps seems to start and stop from frame to frame.
const VELOCITY_SMOOTHING_SECONDS: float = 0.08

var is_2d: bool = false
var is_side_view: bool = false
var space := RID()
## In the world's units: metres, or pixels in 2D.
var position := Vector3.ZERO
## The 3D camera's.
var velocity := Vector3.ZERO
## The part of a 2D canvas that shows.
var screen := Rect2()
var pixels_per_metre: float = 1.0

var _camera_position := Vector3.INF


## It doesn't work out the velocity.
func locate(weather: Node, is_canvas: bool) -> void:
	is_2d = is_canvas
	space = DayNightSpace.of(weather, is_2d)
	if is_2d:
		_locate_screen(weather)
	else:
		var camera := _find_camera(weather)
		position = camera.get(&"global_position") if camera else Vector3.ZERO
	var observer: Node = weather.get(&"observer")
	if observer and observer.is_inside_tree() and &"global_position" in observer:
		position = DayNightSpace.lift(observer.get(&"global_position"))


func measure_velocity(weather: Node, delta_seconds: float) -> void:
	if delta_seconds == 0.0:
		return
	var camera := _find_camera(weather)
	var before := _camera_position
	_camera_position = camera.get(&"global_position") if camera else Vector3.INF
	var latest := (_camera_position - before) / delta_seconds
	if latest.length() < FASTEST_METRES_PER_SECOND:
		velocity = velocity.lerp(latest, 1.0 - exp(-delta_seconds / VELOCITY_SMOOTHING_SECONDS))
	else:
		velocity = Vector3.ZERO


## A position as X and Z on the land, in metres.
func to_land(world: Vector3) -> Vector2:
	if is_2d:
		return Vector2(world.x, 0.0 if is_side_view else world.y) / pixels_per_metre
	return Vector2(world.x, world.z)


## The opposite of [method to_land], at the observer's height.
func from_land(metres: Vector2) -> Vector3:
	if not is_2d:
		return Vector3(metres.x, position.y, metres.y)
	var pixels := metres * pixels_per_metre
	return Vector3(pixels.x, position.y if is_side_view else pixels.y, 0.0)


func _find_camera(weather: Node) -> Node:
	var camera := (weather.get_parent() as DayNightCycle)._get_camera_3d()
	var viewport := weather.get_viewport()
	# A cycle in SCENE_NONE knows of no camera.
	if camera == null and viewport.has_method(&"get_camera_3d"):
		return viewport.call(&"get_camera_3d")
	return camera


func _locate_screen(weather: Node) -> void:
	var viewport := weather.get_viewport()
	var layer := DayNightSpace.find_layer(weather)
	var to_screen := layer.get_final_transform() if layer else viewport.canvas_transform
	if Engine.is_editor_hint():
		to_screen = viewport.global_canvas_transform * to_screen
	if to_screen.determinant() != 0.0:
		screen = to_screen.affine_inverse() * viewport.get_visible_rect()
	position = DayNightSpace.lift(screen.get_center())
	is_side_view = weather.get(&"side_view")
	pixels_per_metre = weather.get(&"pixels_per_metre")
	if pixels_per_metre == 0.0:
		pixels_per_metre = maxf(screen.size.y, 1.0) / SCREEN_HEIGHT_METRES
