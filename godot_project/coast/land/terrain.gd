@tool
class_name CoastTerrain
extends StaticBody3D
## An island with a bay toward -Z. It is built on loading, so the scene file stays small.

const SEA_LEVEL_METRES: float = -0.8
## The physics layer of all that can be stood on.
const GROUND_LAYER: int = 1
const GRID_POINTS: int = 101
const RADIUS_METRES: float = 150.0
const FOOTPATH: Array[Vector2] = [
	Vector2(12.7, -5.7),
	Vector2(11.4, -3.0),
	Vector2(9.0, -0.4),
	Vector2(4.5, 1.2),
	Vector2(0.6, 0.4),
	Vector2(0.5, -3.5),
	Vector2(2.2, -7.0),
	Vector2(2.6, -9.0),
	Vector2(2.2, -7.0),
	Vector2(0.5, -3.5),
	Vector2(0.6, 0.4),
	Vector2(-1.6, 4.5),
	Vector2(-6.6, 5.8),
	Vector2(-8.5, 8.5),
	Vector2(-10.7, 10.3),
	Vector2(-12.4, 13.2),
	Vector2(-10.7, 14.2),
	Vector2(-8.9, 11.3),
	Vector2(-8.5, 8.5),
	Vector2(-6.6, 5.8),
	Vector2(-1.6, 4.5),
	Vector2(-1.0, 10.0),
	Vector2(3.0, 19.0),
	Vector2(3.5, 27.0),
	Vector2(0.0, 38.0),
	Vector2(0.5, 60.0),
]

@export var material: Material

var _noise := FastNoiseLite.new()


func _ready() -> void:
	var view := MeshInstance3D.new()
	view.mesh = _build_mesh()
	view.material_override = material
	view.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(view)
	var collider := CollisionShape3D.new()
	collider.shape = view.mesh.create_trimesh_shape()
	add_child(collider)


## The height of the bare land, which lies at 0 round the origin.
func get_land_height(place: Vector2) -> float:
	var shore_z := -15.0 - 11.0 * smoothstep(6.0, 28.0, absf(place.x))
	var inland := minf(place.y - shore_z, 85.0 - place.distance_to(Vector2(0.0, 25.0)))
	inland += 2.2 * _noise.get_noise_2dv(place * 6.0)
	if inland < 0.0:
		return SEA_LEVEL_METRES + maxf(0.07 * inland - 0.004 * inland * inland, -30.0)
	var beach := minf(inland * 0.065, 0.52) + 0.28 * smoothstep(7.0, 10.0, inland)
	var hilliness := smoothstep(17.0, 55.0, place.length()) * smoothstep(7.0, 30.0, inland)
	return SEA_LEVEL_METRES + beach + hilliness * (5.0 + 5.0 * _noise.get_noise_2dv(place * 2.0))


func get_metres_to_footpath(place: Vector2) -> float:
	var least := INF
	for index: int in range(1, FOOTPATH.size()):
		var nearest := Geometry2D.get_closest_point_to_segment(
			place, FOOTPATH[index - 1], FOOTPATH[index]
		)
		least = minf(least, place.distance_to(nearest))
	return least


## The height of the land or the pier, straight above or below a point.
func get_floor_height(point: Vector3) -> float:
	var hit := cast_ray(Vector3(point.x, 50.0, point.z), Vector3(point.x, -50.0, point.z))
	return hit["position"].y if hit else get_land_height(Vector2(point.x, point.z))


## As [method PhysicsDirectSpaceState3D.intersect_ray], against the land and the pier.
func cast_ray(from: Vector3, to: Vector3) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(from, to, GROUND_LAYER)
	return get_world_3d().direct_space_state.intersect_ray(ray)


func _build_mesh() -> ArrayMesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row: int in GRID_POINTS:
		for column: int in GRID_POINTS:
			var place := Vector2(_grid_metres(column), _grid_metres(row))
			surface.set_uv(Vector2(get_metres_to_footpath(place), 0.0))
			surface.add_vertex(Vector3(place.x, get_land_height(place), place.y))
			if row > 0 and column > 0:
				for back: int in [GRID_POINTS + 1, GRID_POINTS, 0, GRID_POINTS + 1, 0, 1]:
					surface.add_index(row * GRID_POINTS + column - back)
	surface.generate_normals()
	return surface.commit()


## The grid is fine in the middle, where the player is, and coarse far away.
func _grid_metres(index: int) -> float:
	var share := 2.0 * index / (GRID_POINTS - 1) - 1.0
	return RADIUS_METRES * (0.18 * share + 0.82 * share * share * share)
