extends SceneTree
## Plays a whole game day in a large level, and prints the worst frame.
##
## Nothing is drawn and the level has no scripts, so after the first frame all the time is the
## addon's. The day is played several times, and each frame counts with its least time, since other
## work on the machine can only make it longer.

const ROUNDS = 3
const DAY_FRAMES = 48 * 60 * 60
const HOUR_SECONDS = 3600.0
const MESH_COUNT = 5000
const VOLUME_COUNT = 200
const SCHEDULE_COUNT = 200
## Everything lies within this distance of the middle, at each size.
const REACH_METRES = 150.0
const WALK_RADIUS_METRES = 100.0
const WALK_METRES_PER_SECOND = 5.0
## Each is a kind and the hour after the start at which it comes, for two hours.
const SPELLS = [
	[DayNightWeather.RAIN, 2],
	[DayNightWeather.STORM, 7],
	[DayNightWeather.FOG, 13],
	[DayNightWeather.SNOW, 18],
]

var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	await process_frame
	print("A game day with weather and a walking camera:")
	for scale in [1, 10]:
		var least_usec := await _play_day(scale)
		for _round in ROUNDS - 1:
			var frames_usec := await _play_day(scale)
			for frame in DAY_FRAMES:
				least_usec[frame] = mini(least_usec[frame], frames_usec[frame])
		_report(scale, Array(least_usec))
		var bare_msec := await _time_bare_first_frame_usec(scale) / 1000.0
		print("    A first frame of the meshes alone, with no addon: %.2f ms" % bare_msec)
	quit()


func _report(scale: int, frames_usec: Array) -> void:
	var counts := [MESH_COUNT * scale, VOLUME_COUNT * scale, SCHEDULE_COUNT * scale]
	print("  %d meshes, %d volumes and %d schedules" % counts)
	print("    The level's first frame %10.2f ms" % (frames_usec[0] / 1000.0))
	var later_usec := frames_usec.slice(1)
	var worst_usec: int = later_usec.max()
	var worst_frame := later_usec.find(worst_usec) + 1
	print("    The worst later frame   %10.2f ms, in frame %d" % [worst_usec / 1000.0, worst_frame])
	var total_usec: int = later_usec.reduce(func(sum, usec): return sum + usec, 0)
	print("    The mean frame          %10.2f us" % (float(total_usec) / later_usec.size()))


## Returns the time of each frame.
func _play_day(scale: int) -> PackedInt32Array:
	_random.seed = 1
	var level := _make_level(scale)
	var camera := Camera3D.new()
	level.add_child(camera)
	root.add_child(level)
	var cycle: DayNightCycle = level.get_child(0)
	for spell in SPELLS:
		var from_seconds: float = cycle.total_seconds + spell[1] * HOUR_SECONDS
		cycle.get_child(0).force(spell[0], from_seconds, 2.0 * HOUR_SECONDS)
	var frames_usec := PackedInt32Array()
	frames_usec.resize(DAY_FRAMES)
	for frame in DAY_FRAMES:
		var radians := frame / 60.0 * WALK_METRES_PER_SECOND / WALK_RADIUS_METRES
		camera.position = Vector3(WALK_RADIUS_METRES, 1.7, 0.0).rotated(Vector3.UP, radians)
		var started_usec := Time.get_ticks_usec()
		await process_frame
		frames_usec[frame] = Time.get_ticks_usec() - started_usec
	level.free()
	return frames_usec


func _time_bare_first_frame_usec(scale: int) -> float:
	var least_usec := INF
	for _round in ROUNDS:
		var level := Node3D.new()
		_add_meshes(level, scale)
		root.add_child(level)
		var started_usec := Time.get_ticks_usec()
		await process_frame
		least_usec = minf(least_usec, Time.get_ticks_usec() - started_usec)
		level.free()
	return least_usec


func _make_level(scale: int) -> Node3D:
	var level := Node3D.new()
	var cycle := DayNightCycle.new()
	cycle.add_child(DayNightWeather.new())
	level.add_child(cycle)
	level.add_child(DirectionalLight3D.new())
	_add_meshes(level, scale)
	var mist := SkyStyle.new()
	mist.fog_distance = 90.0
	for index in VOLUME_COUNT * scale:
		level.add_child(_make_volume(index, mist))
	for _schedule in SCHEDULE_COUNT * scale:
		level.add_child(_make_schedule())
	return level


func _add_meshes(level: Node3D, scale: int) -> void:
	var box := BoxMesh.new()
	box.material = StandardMaterial3D.new()
	for _mesh in MESH_COUNT * scale:
		var mesh := MeshInstance3D.new()
		mesh.mesh = box
		mesh.position = _random_place()
		level.add_child(mesh)


## By turns, it is a room, a shelter, a misty place and a desert.
func _make_volume(index: int, mist: SkyStyle) -> DayNightVolume3D:
	var volume := DayNightVolume3D.new()
	volume.position = _random_place()
	match index % 4:
		0:
			volume.indoors = true
		1:
			volume.shelter = true
		2:
			volume.style = mist
		3:
			volume.climate = load("res://addons/day_night_cycle/climates/desert.tres")
	return volume


## Whole hours make many of them change in the same frame, as they do in a game.
func _make_schedule() -> DayNightSchedule:
	var periods: Array[DayNightPeriod] = []
	for row in [["work", 8], ["tavern", 17], ["sleep", 21]]:
		var period := DayNightPeriod.new()
		period.id = row[0]
		period.from_hour = row[1] + _random.randi_range(0, 1)
		period.to_hour = fmod(period.from_hour + 4.0, 24.0)
		periods.append(period)
	var schedule := DayNightSchedule.new()
	schedule.periods = periods
	schedule.current_changed.connect(func(_id): pass)
	return schedule


func _random_place() -> Vector3:
	var across := func(): return _random.randf_range(-REACH_METRES, REACH_METRES)
	return Vector3(across.call(), _random.randf_range(0.0, 6.0), across.call())
