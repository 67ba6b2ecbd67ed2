extends SceneTree
## Prints what a 640 x 360 frame of sky costs, with the sun moving, beside the engine's own sky.
## It times Sky3D too, if the project has that addon.

const SKY_3D = "res://addons/sky_3d/src/Sky3D.gd"
const ROUNDS = 3
const WARM_UP_FRAMES = 12
## Long enough to hold bakes of the reflections at their usual rate.
const FRAMES_PER_ROUND = 120
const BASELINE_FRAMES_PER_ROUND = 12
## So that three quarters of the picture are sky.
const PITCH_DEGREES = 20.0


func _initialize() -> void:
	var camera := Camera3D.new()
	camera.rotation_degrees.x = PITCH_DEGREES
	root.add_child(camera)
	print("A frame on %s:" % RenderingServer.get_current_rendering_method())
	await _report("No sky at all", Node.new(), BASELINE_FRAMES_PER_ROUND)
	await _report("PhysicalSkyMaterial", _physical_sky(), BASELINE_FRAMES_PER_ROUND)
	if ResourceLoader.exists(SKY_3D):
		await _report("Sky3D", load(SKY_3D).new(), BASELINE_FRAMES_PER_ROUND)
	for quality in [DayNightCycle.QUALITY_HIGH, DayNightCycle.QUALITY_LOW]:
		var label := "DayNightCycle, %s quality, " % ["low", "high"][quality]
		await _report(label + "day", _cycle(10.0, quality), FRAMES_PER_ROUND)
		await _report(label + "moonlit night", _cycle(23.0, quality), FRAMES_PER_ROUND)
	await _report("A night with three moons, one with rings", _three_moons(), FRAMES_PER_ROUND)
	for row in [["dry", DayNightWeather.CLOUDY], ["in a storm's rain", DayNightWeather.STORM]]:
		await _report("With weather and a ground, " + row[0], _weather(row[1]), FRAMES_PER_ROUND)
	quit()


func _report(label: String, scene: Node, frame_count: int) -> void:
	root.add_child(scene)
	await _frames(WARM_UP_FRAMES)
	var least_usec := INF
	for _round in ROUNDS:
		var started_usec := Time.get_ticks_usec()
		await _frames(frame_count)
		least_usec = minf(least_usec, float(Time.get_ticks_usec() - started_usec) / frame_count)
	print("  %-48s %8.1f ms" % [label, least_usec / 1000.0])
	scene.free()


func _frames(count: int) -> void:
	for _frame in count:
		await process_frame


func _cycle(hour: float, quality: int) -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.time_of_day = hour
	cycle.sky_quality = quality
	return cycle


## They are rising in the east, which is turned to face the camera.
func _three_moons() -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.calendar = load("res://addons/day_night_cycle/calendars/three_moons.tres")
	cycle.set_datetime(1, 1, 1, 19, 30)
	cycle.north_degrees = -90.0
	return cycle


func _weather(kind: int) -> DayNightCycle:
	var cycle := _cycle(10.0, DayNightCycle.QUALITY_HIGH)
	var weather := DayNightWeather.new()
	weather.fixed_kind = kind
	weather.volume_db = -80.0
	cycle.add_child(weather)
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2.ONE * 500.0
	ground.position.y = -1.7
	cycle.add_child(ground)
	return cycle


func _physical_sky() -> Node:
	var node := WorldEnvironment.new()
	node.environment = Environment.new()
	node.environment.background_mode = Environment.BG_SKY
	node.environment.sky = Sky.new()
	node.environment.sky.sky_material = PhysicalSkyMaterial.new()
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees.x = -40.0
	node.add_child(sun)
	sun.create_tween().tween_property(sun, "rotation_degrees:x", -50.0, 80.0)
	return node
