extends SceneTree
## Prints what the drivers add to the frames of a large level. It needs a window, but draws nothing.

const MESHES = 50000
const VOLUMES = 2000
const FRAMES = 300


func _initialize() -> void:
	await process_frame
	RenderingServer.render_loop_enabled = false
	OS.low_processor_usage_mode_sleep_usec = 0
	var warm_up := DayNightCycle.new()
	root.add_child(warm_up)
	await _worst_frame_usec(FRAMES)
	warm_up.free()
	print("A level of %d meshes, with a cycle and with none:" % MESHES)
	var bare := await _time_meshes(Node.new())
	var driven := await _time_meshes(DayNightCycle.new())
	for label in driven:
		print("  %-44s %8.2f %8.2f ms" % [label, driven[label] / 1000.0, bare[label] / 1000.0])
	print("The worst frame of a camera that passes %d volumes, half of them rooms:" % VOLUMES)
	for is_2d in [false, true]:
		var usec := await _time_rooms(is_2d)
		print("  %-44s %8.2f ms" % ["2D" if is_2d else "3D", usec / 1000.0])
	quit()


func _time_meshes(cycle: Node) -> Dictionary:
	var level := Node3D.new()
	var mesh := BoxMesh.new()
	for _index in MESHES:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		level.add_child(instance)
	root.add_child(level)
	var times := {"The cycle enters it": _usec_of(root.add_child.bind(cycle))}
	await _worst_frame_usec(FRAMES)
	times["It leaves"] = _usec_of(root.remove_child.bind(level))
	times["The worst frame after that"] = await _worst_frame_usec(FRAMES)
	times["It enters"] = _usec_of(root.add_child.bind(level))
	await _worst_frame_usec(2)
	times["The worst frame while it is new"] = await _worst_frame_usec(FRAMES)
	level.free()
	cycle.free()
	return times


func _time_rooms(is_2d: bool) -> int:
	var level := Node.new()
	var spacing := 100.0 if is_2d else 12.0
	for index in VOLUMES:
		var volume: Node = DayNightVolume2D.new() if is_2d else DayNightVolume3D.new()
		var place := Vector2(index % 50, index / 50) * spacing
		volume.position = place if is_2d else Vector3(place.x, 0.0, place.y)
		volume.indoors = index % 2 == 0
		level.add_child(volume)
	var camera: Node = Camera2D.new() if is_2d else Camera3D.new()
	var cycle := DayNightCycle.new()
	cycle.scene_mode = DayNightCycle.SCENE_2D if is_2d else DayNightCycle.SCENE_3D
	level.add_child(camera)
	level.add_child(cycle)
	root.add_child(level)
	await _worst_frame_usec(FRAMES)
	var walk := func(): camera.position += camera.scale * spacing / 10.0
	var usec := await _worst_frame_usec(FRAMES, walk)
	level.free()
	return usec


func _usec_of(action: Callable) -> int:
	var started_usec := Time.get_ticks_usec()
	action.call()
	return Time.get_ticks_usec() - started_usec


func _worst_frame_usec(count: int, each_frame := func(): pass) -> int:
	var worst_usec := 0
	for _frame in count:
		var started_usec := Time.get_ticks_usec()
		each_frame.call()
		await process_frame
		worst_usec = maxi(worst_usec, Time.get_ticks_usec() - started_usec)
	return worst_usec
