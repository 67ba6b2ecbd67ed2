@tool
class_name CoastTreeMesh
extends PrimitiveMesh
## A broadleaf tree about six metres tall, with single leaves that tree.gdshader can drop.

const CROWN_CENTER := Vector3(0.0, 3.6, 0.0)
const FORKS: int = 3
const CLUMP_RADIUS_METRES: float = 0.85

@export var variant: int = 1:
	set(value):
		variant = value
		request_update()
## Fewer leaves are drawn larger, for trees far away.
@export_range(4, 100) var leaves_per_twig: int = 60:
	set(value):
		leaves_per_twig = value
		request_update()

var _random := RandomNumberGenerator.new()


func _create_mesh_array() -> Array:
	_random.seed = variant
	var facets := CoastFacets.new()
	var fork := Vector3(0.12, 1.7, 0.0)
	facets.add_limb(Vector3.DOWN * 0.3, Vector3.UP * 0.35, 0.42, 0.24)
	facets.add_limb(Vector3.UP * 0.3, fork * 1.05, 0.245, 0.2)
	_branch(facets, fork, Vector3.UP, 1.35, FORKS)
	return facets.to_arrays()


func _branch(facets: CoastFacets, from: Vector3, way: Vector3, length: float, forks: int) -> void:
	var first_turn := _random.randf() * TAU
	for index: int in 3:
		var side := way.cross(Vector3.RIGHT).normalized().rotated(way, first_turn + index * TAU / 3)
		var onward := (way + side * _random.randf_range(0.55, 1.1) + Vector3.UP * 0.15).normalized()
		var to := from + onward * length * _random.randf_range(0.8, 1.2)
		facets.add_limb(from, to, 0.05 * forks, 0.05 * forks - 0.04)
		if forks > 1:
			_branch(facets, to, onward, length * 0.8, forks - 1)
		else:
			_add_clump(facets, to)


func _add_clump(facets: CoastFacets, center: Vector3) -> void:
	var leaf_metres := 1.75 / sqrt(leaves_per_twig)
	for _leaf: int in leaves_per_twig:
		var outward := _random_direction()
		var reach := CLUMP_RADIUS_METRES * _random.randf_range(0.55, 1.0)
		var middle := center + outward * Vector3(reach, reach * 0.72, reach)
		# Lit as one round crown, the leaves don't glitter.
		var normal := (outward * 0.6 + CROWN_CENTER.direction_to(middle)).normalized()
		var facing := (outward + _random_direction() * 0.7).normalized()
		var along := facing.cross(_random_direction()).normalized() * leaf_metres
		var across := facing.cross(along) * 0.62
		var uv := Vector2(_random.randf_range(0.01, 0.99), 0.5 + 0.5 * normal.y)
		for corner: Vector3 in [along, across, -along, -along, -across, along]:
			facets.add_corner(middle + corner, normal, uv)


func _random_direction() -> Vector3:
	return Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
