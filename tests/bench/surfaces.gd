extends SceneTree
## Prints what weather and cloud shadows add to a 640 x 360 frame with 200,000 triangles.

const TIMED_FRAMES = 24
const SETTLING_FRAMES = 24
const TREE_COUNT = 300
const HILL_METRES = 6.0

var _noise := FastNoiseLite.new()
var _cycle := DayNightCycle.new()
var _weather := DayNightWeather.new()


func _initialize() -> void:
	root.add_child(_level())
	_cycle.paused = true
	_cycle.month = 7
	_cycle.time_of_day = 15.0
	_cycle.cloud_cover = 0.5
	_weather.volume_db = -80.0
	root.add_child(_cycle)
	print("A level on %s:" % RenderingServer.get_current_rendering_method())
	await _frames_ms(SETTLING_FRAMES)
	var plain_ms := await _report("No weather node", 0.0)
	_cycle.cloud_shadows = true
	await _frames_ms(SETTLING_FRAMES)
	await _report("Cloud shadows", plain_ms)
	_cycle.cloud_shadows = false
	_cycle.add_child(_weather)
	await _start(DayNightWeather.CLOUDY)
	await _frames_ms(SETTLING_FRAMES)
	await _report("A dry day", plain_ms)
	for kind_name: String in ["Overcast", "Fog", "Rain", "Snow"]:
		var worst_ms := await _start(_weather.get(kind_name.to_upper()))
		await _report(kind_name, plain_ms)
		print("    its worst frame after a sudden start: %.2f times" % (worst_ms / plain_ms))
	quit()


## Returns the longest of the first frames.
func _start(kind: int) -> float:
	_weather.clear_forced()
	_weather.force(kind, _cycle.total_seconds - 43200.0, 86400.0)
	return (await _frames_ms(SETTLING_FRAMES)).max()


func _report(label: String, plain_ms: float) -> float:
	var least_ms: float = (await _frames_ms(TIMED_FRAMES)).min()
	var type := Viewport.RENDER_INFO_TYPE_VISIBLE
	var primitives := root.get_render_info(type, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
	var ratio := least_ms / plain_ms if plain_ms > 0.0 else 1.0
	print("  %-24s %8.1f ms, %.2f times, %d primitives" % [label, least_ms, ratio, primitives])
	return least_ms


func _frames_ms(count: int) -> Array:
	var frames_ms := []
	for _frame in count:
		var started_usec := Time.get_ticks_usec()
		await process_frame
		frames_ms.append((Time.get_ticks_usec() - started_usec) / 1000.0)
	return frames_ms


func _level() -> Node3D:
	var level := Node3D.new()
	var sun := DirectionalLight3D.new()
	sun.shadow_enabled = true
	level.add_child(sun)
	var camera := Camera3D.new()
	camera.position.y = _height_at(Vector3.ZERO) + 3.0
	camera.rotation_degrees.x = -15.0
	level.add_child(camera)
	level.add_child(_mesh(_land(), Vector3.ZERO, Color.DARK_OLIVE_GREEN))
	var crown := SphereMesh.new()
	crown.radius = 2.0
	crown.height = 5.0
	crown.radial_segments = 14
	crown.rings = 11
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _tree in TREE_COUNT:
		var place := Vector3(random.randf_range(-70, 70), 0.0, random.randf_range(-120, -8))
		level.add_child(
			_mesh(crown, place + Vector3.UP * (_height_at(place) + 4.0), Color.SEA_GREEN)
		)
	return level


## It has half of the triangles.
func _land() -> Mesh:
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 300.0
	plane.subdivide_width = 222
	plane.subdivide_depth = 222
	var arrays := plane.get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	for index in vertices.size():
		vertices[index].y = _height_at(vertices[index])
	var land := ArrayMesh.new()
	land.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return land


func _height_at(place: Vector3) -> float:
	return HILL_METRES * _noise.get_noise_2d(place.x, place.z)


func _mesh(mesh: Mesh, place: Vector3, color: Color) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = place
	instance.material_override = StandardMaterial3D.new()
	instance.material_override.albedo_color = color
	return instance
