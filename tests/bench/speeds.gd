extends SceneTree
## Prints what a headless frame with one tick costs at several speeds of the clock, and how many
## times cheaper that is than Sky3D's, if the project has that addon.
##
## Words after `--` pick the rows whose labels contain them, for a profiler.

const SKY_3D = "res://addons/sky_3d/src/Sky3D.gd"
const ROUNDS = 8
const WARM_UP_FRAMES = 40
const FRAMES_PER_ROUND = 510
## One for each half hour of the day, so that their mean is that of a whole day.
const NODE_COUNT = 48
const SUNSET_HOUR = 18.0


class LayerFade:
	extends Node

	var style := SkyStyle.new()
	var seconds := 0.0

	func _physics_process(delta: float) -> void:
		seconds += delta
		get_parent().set_style_layer("fade", style, pingpong(seconds / 10.0, 1.0))


func _initialize() -> void:
	await process_frame
	var rows := {"No sky": func(_hour): return Node.new()}
	if ResourceLoader.exists(SKY_3D):
		rows["Sky3D"] = _sky_3d
	for minutes in [48.0, 15.0, 2.0]:
		rows["A day of %d minutes" % minutes] = _cycle.bind(minutes)
		rows["The same at sunset (%d)" % minutes] = func(_hour): return _cycle(SUNSET_HOUR, minutes)
	rows["With the climate's weather"] = _with_weather.bind(DayNightWeather.NONE)
	rows["In a storm"] = _with_weather.bind(DayNightWeather.STORM)
	rows["While a layer of fog fades"] = _fading.bind("fog_distance", 90.0)
	rows["While a layer of air fades"] = _fading.bind("haze", 0.8)
	var words := Array(OS.get_cmdline_user_args())
	var groups := {}
	for label in rows:
		if label == "No sky" or words.is_empty() or words.any(label.contains):
			groups[label] = _group(rows[label])
	var least_usec := {}
	for _round in ROUNDS:
		for label in groups:
			var usec := await _mean_frame_usec(groups[label])
			least_usec[label] = minf(usec, least_usec.get(label, INF))
	for group in groups.values():
		group.free()
	_report(least_usec)
	quit()


func _report(least_usec: Dictionary) -> void:
	var empty_usec: float = least_usec["No sky"]
	least_usec.erase("No sky")
	print("What one node adds to a headless frame with one tick, among %d:" % NODE_COUNT)
	for label in least_usec:
		var usec: float = least_usec[label] - empty_usec
		var line := "  %-40s %8.2f us" % [label, usec]
		if "Sky3D" in least_usec:
			line += " %6.1f times cheaper" % ((least_usec["Sky3D"] - empty_usec) / usec)
		print(line)


func _group(make_sky: Callable) -> Node:
	var group := Node.new()
	for index in NODE_COUNT:
		var viewport := SubViewport.new()
		viewport.own_world_3d = true
		viewport.add_child(Camera3D.new())
		viewport.add_child(make_sky.call(24.0 * index / NODE_COUNT))
		group.add_child(viewport)
	return group


func _mean_frame_usec(group: Node) -> float:
	root.add_child(group)
	for _frame in WARM_UP_FRAMES:
		await process_frame
	var started_usec := Time.get_ticks_usec()
	for _frame in FRAMES_PER_ROUND:
		await process_frame
	var usec := float(Time.get_ticks_usec() - started_usec) / FRAMES_PER_ROUND / NODE_COUNT
	root.remove_child(group)
	return usec


## At its defaults, it updates once in each frame of a 60th of a second.
func _sky_3d(hour: float) -> Node:
	var sky: Node = load(SKY_3D).new()
	sky.ready.connect(func(): sky.current_time = hour)
	return sky


func _cycle(hour: float, day_minutes := 48.0) -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.tree_entered.connect(func(): cycle.time_of_day = hour)
	cycle.day_length_minutes = day_minutes
	return cycle


func _with_weather(hour: float, kind: int) -> DayNightCycle:
	var cycle := _cycle(hour)
	var weather := DayNightWeather.new()
	weather.seed = int(2.0 * hour)
	weather.fixed_kind = kind
	cycle.add_child(weather)
	return cycle


func _fading(hour: float, property: String, value: float) -> DayNightCycle:
	var cycle := _cycle(hour)
	var fade := LayerFade.new()
	fade.style.set(property, value)
	cycle.add_child(fade)
	return cycle
