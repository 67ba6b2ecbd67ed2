@tool
extends RefCounted
## The top of the highest static body in each column of a side view.
##
## Physics classes are named as text, so that this compiles in an export template without them.

## It must match `drops_2d.gdshader`.
const COLUMNS: int = 256
const NO_ROOF: float = 1e9
## Besides new columns, this many are looked at again in each step.
const COLUMNS_PER_STEP: int = 8
const MOST_ACTORS_PER_COLUMN: int = 6
## Roofs count from this many screens above the screen.
const REACH_SCREENS: float = 2.0

## Each column of the world is at its number modulo [constant COLUMNS].
var heights := PackedFloat32Array()
var column_pixels: float = 0.0

var _numbers := PackedInt64Array()
var _next: int = 0
var _top: float = INF
var _query: RefCounted


func _init() -> void:
	heights.resize(COLUMNS)
	heights.fill(NO_ROOF)
	_numbers.resize(COLUMNS)
	if ClassDB.class_exists(&"PhysicsRayQueryParameters2D"):
		_query = ClassDB.instantiate(&"PhysicsRayQueryParameters2D")
		_query.set(&"hit_from_inside", true)


## Call it in a physics step. [param width] is that of the box in which drops repeat.
func follow(world: World2D, screen: Rect2, width: float) -> void:
	if _query == null:
		return
	var is_new := column_pixels != width / COLUMNS or absf(screen.position.y - _top) > screen.size.y
	if is_new:
		column_pixels = width / COLUMNS
		_top = screen.position.y
	var physics: Object = world.get(&"direct_space_state")
	var first := floori(screen.get_center().x / column_pixels) - (COLUMNS >> 1)
	for number: int in range(first, first + COLUMNS):
		var index := posmod(number, COLUMNS)
		if is_new or _numbers[index] != number or posmod(index - _next, COLUMNS) < COLUMNS_PER_STEP:
			_numbers[index] = number
			heights[index] = _find_roof(physics, (number + 0.5) * column_pixels, screen)
	_next = (_next + COLUMNS_PER_STEP) % COLUMNS


func covers(point: Vector2) -> bool:
	return (
		column_pixels > 0.0 and heights[posmod(floori(point.x / column_pixels), COLUMNS)] < point.y
	)


func _find_roof(physics: Object, x: float, screen: Rect2) -> float:
	_query.set(&"from", Vector2(x, screen.position.y - REACH_SCREENS * screen.size.y))
	_query.set(&"to", Vector2(x, screen.end.y + screen.size.y))
	var passed: Array[RID] = []
	for _actor: int in MOST_ACTORS_PER_COLUMN:
		_query.set(&"exclude", passed)
		var hit: Dictionary = physics.call(&"intersect_ray", _query)
		if hit.is_empty():
			break
		var body := hit.collider as Node
		var is_actor := body and (body.is_class("CharacterBody2D") or body.is_class("RigidBody2D"))
		if not is_actor and not (body and body.is_in_group(&"day_night_ignore")):
			return hit.position.y
		passed.append(hit.rid)
	return NO_ROOF
