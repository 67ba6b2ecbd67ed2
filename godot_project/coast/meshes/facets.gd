@tool
class_name CoastFacets
extends RefCounted
## Gathers triangles for a [PrimitiveMesh], which a scene stores as a few numbers.

var _surface := SurfaceTool.new()


func _init() -> void:
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)


## The corners go clockwise, seen from outside.
func add_flat(a: Vector3, b: Vector3, c: Vector3) -> void:
	var normal := Plane(a, b, c).normal
	for corner: Vector3 in [a, b, c]:
		add_corner(corner, normal, Vector2.ZERO)


func add_corner(corner: Vector3, normal: Vector3, uv: Vector2) -> void:
	_surface.set_normal(normal)
	_surface.set_uv(uv)
	_surface.add_vertex(corner)


## Joins two rings with as many points each. They run clockwise, seen from above.
func add_band(lower: PackedVector3Array, upper: PackedVector3Array) -> void:
	for index: int in lower.size():
		var next := (index + 1) % lower.size()
		add_flat(lower[index], lower[next], upper[index])
		if upper[index] != upper[next]:
			add_flat(lower[next], upper[next], upper[index])


func add_limb(from: Vector3, to: Vector3, from_radius: float, to_radius: float) -> void:
	var turn := Basis(Quaternion(Vector3.UP, from.direction_to(to)))
	var sides := 6 if from_radius > 0.08 else 3
	var lower := Transform3D(turn, from) * ring(sides, from_radius, 0.0)
	add_band(lower, Transform3D(turn, to) * ring(sides, to_radius, 0.0))


func to_arrays() -> Array:
	_surface.index()
	return _surface.commit_to_arrays()


static func ring(sides: int, radius: float, height: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	for index: int in sides:
		var spoke := Vector2.from_angle(TAU * index / sides) * radius
		points.append(Vector3(spoke.x, height, spoke.y))
	return points
