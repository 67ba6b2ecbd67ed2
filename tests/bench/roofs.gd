extends SceneTree
## Prints the weather's longest frames in large levels. It needs a window.
##
## The times leave out the drawing of the roofs, so the most draw calls stand beside them.

const WeatherStopwatch = preload("weather_stopwatch.gd")

const FRAMES = 150
const GRID_CELLS = 300

var _stopwatch := WeatherStopwatch.new()
var _camera := Camera3D.new()
var _cycle := DayNightCycle.new()
var _weather: DayNightWeather
var _most_draw_calls := 0


func _initialize() -> void:
	await process_frame
	# Only the roofs are drawn, since a software driver takes long over a level and a sky.
	root.disable_3d = true
	RenderingServer.frame_post_draw.connect(_count_draw_calls)
	for node in [_stopwatch, _camera, _cycle]:
		root.add_child(node)
	print("  %-44s %10s %10s %10s" % ["The weather's frames", "longest", "mean", "draws"])
	for label in ["The first node, with its shaders", "A later node"]:
		await _add_weather(label)
		_weather.free()
	for level in [[5000, 20], [50000, 20], [5000, 5000]]:
		print("%d meshes of %d kinds:" % level)
		await _time_level(_scatter(level[0], level[1]))
	print("A grid of %d by %d cells:" % [GRID_CELLS, GRID_CELLS])
	await _time_level(_floor())
	quit()


func _add_weather(label: String) -> void:
	_weather = DayNightWeather.new()
	_weather.fixed_kind = DayNightWeather.CLEAR
	_cycle.add_child(_weather)
	await _report(label, 10)


func _time_level(level: Node) -> void:
	root.add_child(level)
	_camera.position = Vector3.UP * 2.0
	# The renderer takes the level in, which the first search would otherwise have to wait for.
	await _stopwatch.frames_usec(2)
	await _add_weather("The node is added")
	_weather.fixed_kind = DayNightWeather.STORM
	await _report("A storm starts")
	await _report("It goes on")
	_camera.position.x += 17.0
	await _report("The camera has walked")
	if level is GridMap:
		level.set_cell_item(Vector3i(8, 3, 0), 0)
		await _report("A cell is placed")
	_weather.fixed_kind = DayNightWeather.CLEAR
	await _report("The storm ends", 10)
	_weather.fixed_kind = DayNightWeather.STORM
	await _stopwatch.frames_usec(3)
	var started_usec := Time.get_ticks_usec()
	_weather.free()
	print("  %-44s %7d us" % ["The node is freed", Time.get_ticks_usec() - started_usec])
	level.free()


func _scatter(count: int, kind_count: int) -> Node:
	var level := Node3D.new()
	var meshes := range(kind_count).map(func(_kind): return BoxMesh.new())
	seed(1)
	for index in count:
		var instance := MeshInstance3D.new()
		instance.mesh = meshes[index % kind_count]
		instance.position = Vector3(randf_range(-50, 50), 0.0, randf_range(-50, 50))
		level.add_child(instance)
	return level


func _floor() -> Node:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, BoxMesh.new())
	for x in GRID_CELLS:
		for z in GRID_CELLS:
			grid.set_cell_item(Vector3i(x - (GRID_CELLS >> 1), 0, z - (GRID_CELLS >> 1)), 0)
	return grid


func _count_draw_calls() -> void:
	var info := RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME
	_most_draw_calls = maxi(_most_draw_calls, RenderingServer.get_rendering_info(info))


func _report(label: String, frame_count := FRAMES) -> void:
	_most_draw_calls = 0
	var frames_usec := await _stopwatch.frames_usec(frame_count)
	var mean_usec: int = frames_usec.reduce(func(sum, it): return sum + it) / frame_count
	print("  %-44s %7d us %7d us %10d" % [label, frames_usec.max(), mean_usec, _most_draw_calls])
