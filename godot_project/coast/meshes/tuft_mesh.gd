@tool
class_name CoastTuftMesh
extends PrimitiveMesh
## A tuft of grass for meadow.gdshader, with or without flowers.

const BLADES: int = 6
const PETAL_METRES: float = 0.055

@export var has_flowers: bool = false:
	set(value):
		has_flowers = value
		request_update()


func _create_mesh_array() -> Array:
	var facets := CoastFacets.new()
	for blade: int in BLADES:
		var outward := Vector3.RIGHT.rotated(Vector3.UP, blade * 2.4)
		var root := outward * 0.025 * blade
		var half_width := outward.cross(Vector3.UP) * 0.03
		var tip := root + outward * 0.08 + Vector3.UP * (0.28 - 0.025 * blade)
		facets.add_corner(root - half_width, Vector3.UP, Vector2.ZERO)
		facets.add_corner(root + half_width, Vector3.UP, Vector2.ZERO)
		facets.add_corner(tip, Vector3.UP, Vector2.RIGHT)
		if has_flowers and blade % 2 == 0:
			_add_flower(facets, tip)
	return facets.to_arrays()


func _add_flower(facets: CoastFacets, heart: Vector3) -> void:
	var rim := CoastFacets.ring(5, PETAL_METRES, 0.03)
	for index: int in rim.size():
		for corner: Vector3 in [Vector3.DOWN * 0.015, rim[index - 1], rim[index]]:
			facets.add_corner(heart + corner, Vector3.UP, Vector2.ONE)
