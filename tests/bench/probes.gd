extends SceneTree
## Prints what a frame of a level with 30 reflection probes costs, with refresh_probes off and on.
##
## A shared machine's pace drifts by as much as the probes cost, so the two sides take turns of a
## few frames. Each is a process of its own, since the engine captures probes in any frame it draws.

const PROBE_COUNT = 30
## Enough to capture them all.
const WARM_UP_FRAMES = 320
const WARM_UP_PIXELS = Vector2i(64, 36)
const FRAMES_PER_TURN = 6
const TURNS = 96
const HOURS = {"Morning": 9.0, "Sunset": 18.35, "Night": 23.0}
const REPLY_MARK = "usec "

var _view := SubViewport.new()
var _cycle := DayNightCycle.new()


func _initialize() -> void:
	await process_frame
	_build_level()
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		await _report()
	else:
		await _take_turns_on_request(arguments[0] == "on")
	quit()


func _report() -> void:
	var renderer := RenderingServer.get_current_rendering_method()
	print("A frame with %d probes on %s:" % [PROBE_COUNT, renderer])
	var sides := ["off", "on"].map(_start_side.bind(renderer))
	for label in HOURS:
		for side in sides:
			_ask(side, str(HOURS[label]))
		var msec := [0.0, 0.0]
		for _turn in TURNS:
			for index in sides.size():
				msec[index] += _ask(sides[index], "turn") / 1000.0 / TURNS / FRAMES_PER_TURN
		var figures := [label, msec[0], msec[1], msec[1] / msec[0]]
		print("  %-8s off %6.1f ms, on %6.1f ms, ratio %.3f" % figures)
	for side in sides:
		side.stdio.store_line("")
		while OS.is_process_running(side.pid):
			OS.delay_msec(10)
		printraw(side.stderr.get_buffer(1 << 16).get_string_from_utf8())


func _start_side(side: String, renderer: String) -> Dictionary:
	var arguments := ["--path", ProjectSettings.globalize_path("res://"), "--fixed-fps", "60"]
	arguments += ["--rendering-method", renderer, "--audio-driver", "Dummy"]
	arguments += ["--script", get_script().resource_path, "--", side]
	return OS.execute_with_pipe(OS.get_environment("GODOT"), arguments)


## Returns the microseconds that the side took.
func _ask(side: Dictionary, request: String) -> float:
	side.stdio.store_line(request)
	while OS.is_process_running(side.pid):
		var line: String = side.stdio.get_line()
		if line.begins_with(REPLY_MARK):
			return line.trim_prefix(REPLY_MARK).to_float()
	push_error("One side of the benchmark ended early")
	return NAN


## A request is an hour to warm up at, "turn", or an empty line to end.
func _take_turns_on_request(refreshes: bool) -> void:
	_cycle.refresh_probes = refreshes
	var request := OS.read_string_from_stdin(1024).strip_edges()
	while request:
		var started_usec := Time.get_ticks_usec()
		if request == "turn":
			await _frames(FRAMES_PER_TURN)
		else:
			await _warm_up(request.to_float())
		# Reading the picture waits for the renderer, whose work would run into the other's turn.
		_view.get_texture().get_image()
		print(REPLY_MARK, Time.get_ticks_usec() - started_usec)
		request = OS.read_string_from_stdin(1024).strip_edges()


## Goes to the hour, and waits out the captures that a jump starts.
func _warm_up(hours: float) -> void:
	_cycle.time_of_day = hours
	_view.size = WARM_UP_PIXELS
	await _frames(WARM_UP_FRAMES)
	_view.size = root.size
	await _frames(2)


func _frames(count: int) -> void:
	for _frame in count:
		await process_frame


## Every probe is in sight, and holds a chrome ball.
func _build_level() -> void:
	root.disable_3d = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera := Camera3D.new()
	camera.position = Vector3(0, 5, 16)
	camera.rotation_degrees.x = -12.0
	_view.add_child(camera)
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(120, 120)
	_view.add_child(ground)
	var ball := SphereMesh.new()
	ball.radial_segments = 16
	ball.rings = 8
	ball.material = StandardMaterial3D.new()
	ball.material.metallic = 1.0
	ball.material.roughness = 0.1
	for index in PROBE_COUNT:
		var probe := ReflectionProbe.new()
		probe.size = Vector3(8, 8, 8)
		probe.position = Vector3(index % 5 * 8 - 16, 2, index / 5 * -8)
		probe.add_child(MeshInstance3D.new())
		probe.get_child(0).mesh = ball
		_view.add_child(probe)
	_view.add_child(_cycle)
	root.add_child(_view)
