extends MeshInstance3D
## Green hills out to the horizon, with a wooded valley at the origin.

const RINGS := 110
const SPOKES := 360
const RADIUS_METRES := 9000.0
const TREE_COUNT := 2500
const WOOD_METRES := 700.0

var _noise := FastNoiseLite.new()


func _init() -> void:
	_noise.frequency = 0.0007
	_noise.fractal_gain = 0.42
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for ring: int in RINGS + 1:
		for spoke: int in SPOKES:
			var radius_metres := RADIUS_METRES * pow(float(ring) / RINGS, 2.5)
			surface.add_vertex(_on_ground(Vector2.from_angle(TAU * spoke / SPOKES) * radius_metres))
	for own: int in RINGS * SPOKES:
		var next := own + 1 if (own + 1) % SPOKES > 0 else own + 1 - SPOKES
		for index: int in [own, own + SPOKES, next + SPOKES, own, next + SPOKES, next]:
			surface.add_index(index)
	surface.generate_normals()
	mesh = surface.commit()
	material_override = _matt(Color(0.36, 0.47, 0.22))
	_add_trees()


func _on_ground(place: Vector2) -> Vector3:
	var relief_metres := 520.0 * place.length() / (place.length() + 2600.0)
	return Vector3(place.x, relief_metres * (_noise.get_noise_2dv(place) + 0.3), place.y)


func _add_trees() -> void:
	var cone := CylinderMesh.new()
	cone.top_radius = 0.0
	cone.bottom_radius = 2.6
	cone.height = 11.0
	cone.radial_segments = 7
	cone.rings = 0
	cone.material = _matt(Color(0.16, 0.3, 0.17))
	var trees := MultiMeshInstance3D.new()
	trees.multimesh = MultiMesh.new()
	trees.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	trees.multimesh.mesh = cone
	trees.multimesh.instance_count = TREE_COUNT
	var random := RandomNumberGenerator.new()
	random.seed = 2
	for index: int in TREE_COUNT:
		var place := Vector2.ZERO
		while place.length() < 28.0 or _noise.get_noise_2dv(place * 14.0) < 0.1:
			place = Vector2.from_angle(random.randf() * TAU) * WOOD_METRES * random.randf() ** 0.7
		var tree := Transform3D(Basis().scaled(Vector3.ONE * random.randf_range(0.6, 1.3)))
		tree.origin = _on_ground(place) + Vector3.UP * 3.0
		trees.multimesh.set_instance_transform(index, tree)
	add_child(trees)


func _matt(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.metallic_specular = 0.0
	return material
