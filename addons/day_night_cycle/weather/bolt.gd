@tool
extends RefCounted
## The latest bolt of lightning: where it is, how bright, and its shape.

const HEIGHT_METRES: float = 1300.0
const TRUNK_STEPS: int = 56

var position := Vector3.ZERO
## Over the land, from the observer.
var offset_metres := Vector2.ZERO
var brightness: float = 0.0
## Goes up with each strike.
var number: int = 0


func move_to(new_position: Vector3, new_offset_metres: Vector2) -> void:
	position = new_position
	offset_metres = new_offset_metres
	number += 1


## Ribbons in a plane, from the strike at the origin up to a Y of 1, as a mesh's arrays. A UV is the
## side of its ribbon, -1 or 1, and the branch's strength. The same place gives the same shape.
func make_arrays() -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = hash(position)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array()
	arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array()
	var trunk := _wander(random, Vector2.ZERO, Vector2(0.0, 1.0 / TRUNK_STEPS), TRUNK_STEPS)
	_add_ribbon(arrays, trunk, 1.0, 1.0)
	for _branch: int in 7:
		var start := trunk[random.randi_range(TRUNK_STEPS >> 2, TRUNK_STEPS - 4)]
		var step := Vector2(random.randf_range(0.4, 1.1) * signf(random.randf() - 0.5), -1.0)
		var steps := roundi(start.y * TRUNK_STEPS * random.randf_range(0.3, 0.8))
		var branch := _wander(random, start, step * 0.7 / TRUNK_STEPS, steps)
		_add_ribbon(arrays, branch, 0.5, 0.05)
		step.x = -0.5 * step.x
		_add_ribbon(
			arrays, _wander(random, branch[steps >> 1], step * 0.6 / TRUNK_STEPS, 7), 0.25, 0.0
		)
	return arrays


func _wander(
	random: RandomNumberGenerator, start: Vector2, step: Vector2, count: int
) -> PackedVector2Array:
	var points := PackedVector2Array([start])
	var sway := 0.0
	for _index: int in count:
		sway = 0.75 * sway + random.randfn(0.0, 0.3)
		var aside := Vector2(absf(step.y) * (sway + random.randfn(0.0, 0.45)), 0.0)
		points.append(points[-1] + step + aside)
	return points


func _add_ribbon(arrays: Array, points: PackedVector2Array, first: float, last: float) -> void:
	for index: int in points.size() - 1:
		for corner: int in [0, 1, 2, 2, 1, 3]:
			var along := index + (corner >> 1)
			var strength := lerpf(first, last, along / (points.size() - 1.0))
			arrays[Mesh.ARRAY_VERTEX].append(points[along])
			arrays[Mesh.ARRAY_TEX_UV].append(Vector2(2 * (corner & 1) - 1, strength))
