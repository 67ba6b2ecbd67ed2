extends Node3D
## A level that knows nothing of the weather: plain materials, a sun with shadows, and street lamps.

const WALLS: Array[Color] = [
	Color(0.93, 0.86, 0.7), Color(0.78, 0.4, 0.3), Color(0.62, 0.74, 0.8), Color(0.9, 0.72, 0.4)
]
const WOOD := Color(0.36, 0.25, 0.17)
const LAMPLIGHT := Color(1.0, 0.72, 0.38)
const PINE_COUNT: int = 260

var lamps := Node3D.new()

var _random := RandomNumberGenerator.new()
var _noise := FastNoiseLite.new()


func _init() -> void:
	_random.seed = 4
	var camera := Camera3D.new()
	camera.fov = 50.0
	add_child(camera)
	camera.look_at_from_position(Vector3(1.6, 3.0, 15.0), Vector3(-1.0, 2.4, -10.0))
	var sun := DirectionalLight3D.new()
	sun.shadow_enabled = true
	add_child(sun)
	add_child(lamps)
	_add(self, _land(), Vector3.ZERO, Color(0.4, 0.55, 0.25))
	_add_box(self, Vector3(4.6, 0.06, 100.0), Vector3.ZERO, Color(0.3, 0.29, 0.3))
	for index: int in 16:
		_add_box(
			self, Vector3(0.12, 0.07, 1.4), Vector3(0, 0, 12 - 4 * index), Color(0.85, 0.85, 0.8)
		)
	for index: int in 6:
		var side := 1.0 if index % 2 else -1.0
		_add_house(Vector3(8.5 * side, 0.0, -1.0 - 6.5 * index), side, WALLS[index % WALLS.size()])
		_add_lamp(Vector3(-3.0 * side, 0.0, 1.5 - 6.5 * index))
	_add_pine(Vector3(-8.5, 0.0, 6.0))
	for _pine: int in PINE_COUNT:
		var place := Vector3(
			_random.randf_range(13.0, 90.0), 0.0, _random.randf_range(-150.0, -8.0)
		)
		place.x *= signf(_random.randf() - 0.5)
		_add_pine(place + Vector3.UP * _height_at(place))


func _height_at(place: Vector3) -> float:
	var from_street := Vector2(place.x, minf(place.z + 35.0, 0.0)).length()
	var hills := 0.45 + _noise.get_noise_2d(0.4 * place.x, 0.4 * place.z)
	return hills * 70.0 * smoothstep(14.0, 330.0, from_street)


func _land() -> Mesh:
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 900.0
	plane.subdivide_width = 149
	plane.subdivide_depth = 149
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner: Vector3 in plane.get_faces():
		tool.add_vertex(corner + Vector3.UP * _height_at(corner))
	tool.generate_normals()
	return tool.commit()


## Its porch faces the street, from the `side` of -1 or 1.
func _add_house(place: Vector3, side: float, wall: Color) -> void:
	var house := Node3D.new()
	house.position = place
	house.rotation_degrees.y = 90.0 + 90.0 * side
	add_child(house)
	_add_box(house, Vector3(4.6, 3.0, 6.0), Vector3(-0.6, 1.5, 0.0), wall)
	var gable := PrismMesh.new()
	gable.size = Vector3(4.6, 1.5, 6.0)
	_add(house, gable, Vector3(-0.6, 3.75, 0.0), wall)
	for slope: Vector3 in [Vector3(1.1, 3.5, 4.2), Vector3(-1.95, 3.72, 3.3)]:
		var centre := Vector3(slope.x, slope.y, 0.0)
		var roof := _add_box(house, Vector3(slope.z, 0.16, 6.7), centre, Color(0.4, 0.22, 0.2))
		roof.rotation_degrees.z = -33.0 * signf(slope.x)
	_add_box(house, Vector3(0.6, 1.5, 0.6), Vector3(-1.3, 4.5, 1.5), Color(0.5, 0.45, 0.42))
	_add_box(house, Vector3(1.1, 0.2, 6.0), Vector3(2.2, 0.1, 0.0), WOOD)
	_add_box(house, Vector3(0.1, 2.0, 1.0), Vector3(1.7, 1.2, 0.0), WOOD)
	for end: float in [-1.0, 1.0]:
		_add_box(house, Vector3(0.14, 2.4, 0.14), Vector3(2.6, 1.2, 2.9 * end), WOOD)
		for x: float in [-1.7, 0.5]:
			var window := Vector3(x, 1.8, 3.0 * end)
			_add_box(house, Vector3(1.0, 1.2, 0.1), window, Color(0.95, 0.93, 0.88))
			_add_box(house, Vector3(0.8, 1.0, 0.12), window, Color(0.16, 0.22, 0.3))
			_add_glow(Vector3(0.8, 1.0, 0.14), house.transform * window)


func _add_lamp(place: Vector3) -> void:
	var iron := Color(0.12, 0.13, 0.14)
	_add_box(self, Vector3(0.09, 3.3, 0.09), place + Vector3.UP * 1.65, iron)
	_add_box(self, Vector3(0.24, 0.3, 0.24), place + Vector3.UP * 3.4, Color(0.8, 0.8, 0.75))
	_add_box(self, Vector3(0.4, 0.06, 0.4), place + Vector3.UP * 3.6, iron)
	_add_glow(Vector3(0.26, 0.32, 0.26), place + Vector3.UP * 3.4)
	var light := OmniLight3D.new()
	light.position = place + Vector3.UP * 3.2
	light.light_color = LAMPLIGHT
	light.light_energy = 3.0
	light.omni_range = 11.0
	lamps.add_child(light)


func _add_glow(size: Vector3, place: Vector3) -> void:
	var paint: StandardMaterial3D = (
		_add_box(lamps, size, place, LAMPLIGHT.lightened(0.3)).material_override
	)
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED


func _add_pine(foot: Vector3) -> void:
	var metres := _random.randf_range(1.3, 2.1)
	var green := Color(0.13, 0.33, 0.2).lerp(Color(0.25, 0.42, 0.2), _random.randf())
	_add_box(self, Vector3(0.3, 3.0, 0.3), foot + Vector3.UP, WOOD)
	for tier: int in 5:
		var cone := CylinderMesh.new()
		cone.resource_name = "Pine"
		cone.top_radius = 0.0
		cone.bottom_radius = metres * (1.15 - 0.2 * tier)
		cone.height = cone.bottom_radius * 1.5
		cone.radial_segments = 7
		cone.rings = 0
		var place := foot + Vector3.UP * metres * (1.6 + tier * (0.72 - 0.04 * tier))
		_add(self, cone, place, green).rotation.y = _random.randf() * TAU


func _add_box(parent: Node, size: Vector3, place: Vector3, color: Color) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return _add(parent, box, place, color)


func _add(parent: Node, mesh: Mesh, place: Vector3, color: Color) -> MeshInstance3D:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = color
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = place
	instance.material_override = paint
	parent.add_child(instance)
	return instance
