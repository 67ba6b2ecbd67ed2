extends Node3D
## A level as it is before a cycle is added: a sun, a gradient sky, AgX, and a probe round a ball.

const COLUMN_COUNT: int = 12
const RING_METRES: float = 7.0


func _init() -> void:
	var camera := Camera3D.new()
	camera.fov = 50.0
	add_child(camera)
	camera.look_at_from_position(Vector3(5.6, 1.5, 2.2), Vector3(0.0, 2.1, -0.3))
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50.0, 40.0, 0.0)
	sun.shadow_enabled = true
	add_child(sun)
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.sky_material = ProceduralSkyMaterial.new()
	world.environment.tonemap_mode = Environment.TONE_MAPPER_AGX
	add_child(world)

	var stone := _paint(Color(0.86, 0.8, 0.7))
	_add_drum(Vector3(0.0, -0.3, 0.0), 3000.0, 0.2, _paint(Color(0.4, 0.52, 0.27)))
	_add_drum(Vector3(0.0, -0.1, 0.0), RING_METRES + 1.0, 0.2, _paint(Color(0.72, 0.52, 0.42)))
	_add_drum(Vector3(0.0, 0.25, 0.0), 0.7, 0.5, stone)
	for index: int in COLUMN_COUNT:
		var foot := Vector3.FORWARD.rotated(Vector3.UP, TAU * (index + 0.2) / COLUMN_COUNT)
		foot *= RING_METRES
		_add_drum(foot + Vector3.UP * 1.8, 0.26, 3.6, stone)
		for metres: float in [0.1, 3.6]:
			_add_drum(foot + Vector3.UP * metres, 0.4, 0.2, stone)
	_add_mirror_ball()


func _add_mirror_ball() -> void:
	var ball := MeshInstance3D.new()
	var chrome := _paint(Color.WHITE)
	chrome.metallic = 1.0
	chrome.roughness = 0.0
	ball.mesh = SphereMesh.new()
	ball.material_override = chrome
	ball.position.y = 1.5
	ball.scale *= 2.0
	add_child(ball)
	var probe := ReflectionProbe.new()
	probe.position = ball.position
	probe.size = Vector3.ONE * 3.0
	probe.max_distance = 3000.0
	probe.blend_distance = 0.2
	probe.ambient_mode = ReflectionProbe.AMBIENT_DISABLED
	probe.enable_shadows = true
	add_child(probe)


func _add_drum(
	centre: Vector3, radius_metres: float, height_metres: float, paint: Material
) -> void:
	var mesh := CylinderMesh.new()
	mesh.top_radius = radius_metres
	mesh.bottom_radius = radius_metres
	mesh.height = height_metres
	var drum := MeshInstance3D.new()
	drum.mesh = mesh
	drum.material_override = paint
	drum.position = centre
	add_child(drum)


func _paint(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	return material
