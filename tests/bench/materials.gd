extends SceneTree
## Prints what the search for materials adds to a frame. It needs a window, but draws nothing.

const ROUNDS = 7
const FRAMES = 300


func _initialize() -> void:
	await process_frame
	RenderingServer.render_loop_enabled = false
	OS.low_processor_usage_mode_sleep_usec = 0
	for mesh_count in [100, 20000]:
		var bare := await _time_level(mesh_count, false)
		var searched := await _time_level(mesh_count, true)
		print("A level of %d meshes, with a paused cycle and with none:" % mesh_count)
		print("  %-40s %8.1f %8.1f us" % ["A frame", searched.mean_usec, bare.mean_usec])
		print(
			"  %-40s %8.1f %8.1f us" % ["A frame while it is new", searched.new_usec, bare.new_usec]
		)
	quit()


func _time_level(mesh_count: int, has_cycle: bool) -> Dictionary:
	var cycle: Node = DayNightCycle.new() if has_cycle else Node.new()
	cycle.set("paused", true)
	root.add_child(cycle)
	await _mean_frame_usec(FRAMES)
	var level := Node3D.new()
	var mesh := BoxMesh.new()
	mesh.material = StandardMaterial3D.new()
	for _index in mesh_count:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		level.add_child(instance)
	root.add_child(level)
	await _mean_frame_usec(2)
	var times := {new_usec = await _mean_frame_usec(10), mean_usec = INF}
	for _round in ROUNDS:
		times.mean_usec = minf(times.mean_usec, await _mean_frame_usec(FRAMES))
	level.free()
	cycle.free()
	return times


func _mean_frame_usec(count: int) -> float:
	var started_usec := Time.get_ticks_usec()
	for _frame in count:
		await process_frame
	return float(Time.get_ticks_usec() - started_usec) / count
