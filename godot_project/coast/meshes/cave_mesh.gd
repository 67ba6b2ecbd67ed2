@tool
class_name CoastCaveMesh
extends PrimitiveMesh
## A knoll of rock with a chamber in it. Its mouth is at the origin, and opens toward -Z.

const SIDES: int = 9
## The arches reach this far under the ground, so that a slope leaves no gap.
const SUNK_RADIANS: float = 0.3
## The half width, height and depth of each arch: from the chamber's end, out through the mouth and
## back over the knoll.
const ARCHES: Array[Vector3] = [
	Vector3(0.0, 0.0, 7.1),
	Vector3(1.7, 2.3, 6.8),
	Vector3(2.3, 3.0, 5.2),
	Vector3(2.3, 3.0, 3.2),
	Vector3(1.8, 2.8, 1.4),
	Vector3(1.6, 2.7, 0.0),
	Vector3(2.6, 3.5, -0.3),
	Vector3(3.9, 4.3, 1.0),
	Vector3(4.6, 4.9, 3.2),
	Vector3(4.7, 4.9, 5.6),
	Vector3(4.2, 4.3, 7.9),
	Vector3(2.8, 2.6, 9.6),
	Vector3(0.0, 0.0, 11.0),
]


func _create_mesh_array() -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = 4
	var facets := CoastFacets.new()
	var former := PackedVector3Array()
	for arch: Vector3 in ARCHES:
		var points := PackedVector3Array()
		for index: int in SIDES + 1:
			var turn := lerpf(-SUNK_RADIANS, PI + SUNK_RADIANS, float(index) / SIDES)
			var across := Vector2.from_angle(turn) * random.randf_range(0.92, 1.08)
			var depth := arch.z + 0.3 * random.randf_range(-1.0, 1.0) * signf(arch.x)
			points.append(Vector3(across.x * arch.x, across.y * arch.y, depth))
		for index: int in range(1, former.size()):
			if former[index - 1] != former[index]:
				facets.add_flat(former[index - 1], points[index - 1], former[index])
			if arch.x > 0.0:
				facets.add_flat(former[index], points[index - 1], points[index])
		former = points
	return facets.to_arrays()
