extends Node3D
## Sends the walker to wherever the ground is clicked, and marks the spot with a ring.

const SEA := Plane(Vector3.UP, CoastTerrain.SEA_LEVEL_METRES)
const REACH_METRES: float = 300.0
const SHORE_SEARCH_STEP_METRES: float = 0.2

@export var walker: CoastWalker
@export var terrain: CoastTerrain

var _pop: Tween

@onready var _ring: Node3D = %Ring


func _ready() -> void:
	hide()
	walker.stopped.connect(hide)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT or not click.pressed:
		return
	var camera := get_viewport().get_camera_3d()
	var eye := camera.project_ray_origin(click.position)
	var way := camera.project_ray_normal(click.position)
	var hit := terrain.cast_ray(eye, eye + way * REACH_METRES)
	var point: Variant = hit["position"] if hit else SEA.intersects_ray(eye, way)
	if point != null:
		var target := _last_dry_point(walker.global_position, point)
		_mark(target)
		walker.walk_to(target)


## A click in the sea, or across it, leads to the water's edge.
func _last_dry_point(from: Vector3, to: Vector3) -> Vector3:
	var steps := ceili(from.distance_to(to) / SHORE_SEARCH_STEP_METRES)
	var dry := from
	for step: int in steps:
		var point := from.lerp(to, (step + 1.0) / steps)
		point.y = terrain.get_floor_height(point)
		if point.y < CoastTerrain.SEA_LEVEL_METRES:
			break
		dry = point
	return dry


func _mark(point: Vector3) -> void:
	var ground := terrain.cast_ray(point + Vector3.UP, point + Vector3.DOWN)
	var normal: Vector3 = ground.get("normal", Vector3.UP)
	global_transform = Transform3D(Basis(Quaternion(Vector3.UP, normal)), point)
	show()
	if _pop:
		_pop.kill()
	_pop = create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	_pop.tween_property(_ring, ^"scale", Vector3.ONE, 0.3).from(Vector3.ONE * 0.3)
