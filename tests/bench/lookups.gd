extends SceneTree
## Prints what it costs to take up a new light or material, in a small game and in a large one.

const ROUNDS = 9
const SHADER = "shader_type spatial;\nuniform float day_night_daylight;\nvoid fragment() {}"


func _initialize() -> void:
	await process_frame
	for node_count in [1000, 100000]:
		_report_tree(node_count)
	await _report_levels()
	print("Appending to sky_materials, until it is fed:")
	for material_count in [1, 1000]:
		_report_materials(material_count)
	quit()


func _report_tree(node_count: int) -> void:
	print("Among %d nodes:" % node_count)
	var level := Node3D.new()
	for _group in node_count / 100:
		var group := Node3D.new()
		for _member in 99:
			group.add_child(Node3D.new())
		level.add_child(group)
	root.add_child(level)
	var cycle := DayNightCycle.new()
	_report("The first cycle enters, and lists the tree", level.add_child.bind(cycle), 1)
	cycle.get_active_sun_light()
	var add_world := func():
		var viewport := SubViewport.new()
		viewport.own_world_3d = true
		viewport.add_child(DirectionalLight3D.new())
		level.add_child(viewport)
		cycle.get_active_sun_light()
	_report("A SubViewport with its own world and light", add_world)
	var step := func():
		cycle.light_step_degrees += 0.01
		cycle.get_active_sun_light()
	_report("A change of light_step_degrees", step)
	level.free()


func _report_levels() -> void:
	var level := Node3D.new()
	var box := BoxMesh.new()
	for _index in 50000:
		var mesh := MeshInstance3D.new()
		mesh.mesh = box
		level.add_child(mesh)
	print("A level of 50,000 meshes enters and leaves:")
	var game := Node.new()
	root.add_child(game)
	for row in [
		["Without the addon", Node.new()],
		["With a cycle", DayNightCycle.new()],
		["With a schedule too", DayNightSchedule.new()],
	]:
		game.add_child(row[1])
		var least_usec := [INF, INF]
		for _round in ROUNDS:
			await process_frame
			for index in 2:
				var started_usec := Time.get_ticks_usec()
				[root.add_child, root.remove_child][index].call(level)
				least_usec[index] = minf(least_usec[index], Time.get_ticks_usec() - started_usec)
		print("  %-48s %8.3f %8.3f ms" % [row[0], least_usec[0] / 1000.0, least_usec[1] / 1000.0])
	game.free()
	level.free()


func _report_materials(material_count: int) -> void:
	var cycle := DayNightCycle.new()
	root.add_child(cycle)
	var shader := Shader.new()
	shader.code = SHADER
	var append := func():
		var material := ShaderMaterial.new()
		material.shader = shader
		cycle.sky_materials.append(material)
	for _material in material_count:
		append.call()
	cycle.get_active_sun_light()
	var append_and_feed := func():
		append.call()
		cycle.get_active_sun_light()
	_report("Among %d" % material_count, append_and_feed)
	_report("To compare: a refresh with no new one", cycle.get_active_sun_light)
	cycle.free()


func _report(label: String, action: Callable, rounds := ROUNDS) -> void:
	var least_usec := INF
	for _round in rounds:
		var started_usec := Time.get_ticks_usec()
		action.call()
		least_usec = minf(least_usec, Time.get_ticks_usec() - started_usec)
	print("  %-48s %8.3f ms" % [label, least_usec / 1000.0])
