@tool
class_name CoastRockMesh
extends PrimitiveMesh
## A boulder with a radius and a height of about one metre, and a nearly level top.

## The radius and the height of each ring, from the bottom up.
const PROFILE: Array[Vector2] = [
	Vector2(0.95, -0.5), Vector2(1.05, 0.15), Vector2(0.85, 0.65), Vector2(0.58, 0.95)
]

@export var variant: int = 1:
	set(value):
		variant = value
		request_update()
@export_range(5, 24) var sides: int = 7:
	set(value):
		sides = value
		request_update()


func _create_mesh_array() -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = variant
	var facets := CoastFacets.new()
	var below := PackedVector3Array()
	for level: int in PROFILE.size():
		var ring := CoastFacets.ring(sides, PROFILE[level].x, PROFILE[level].y)
		for index: int in sides:
			var bulge := random.randf_range(0.84, 1.14)
			var jitter := Vector3(bulge, random.randf_range(0.88, 1.06), bulge)
			ring[index] = ring[index].rotated(Vector3.DOWN, level * PI / sides) * jitter
		if level > 0:
			facets.add_band(below, ring)
		below = ring
	facets.add_band(below, CoastFacets.ring(sides, 0.0, 1.0))
	return facets.to_arrays()
