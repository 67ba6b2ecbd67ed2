extends SceneTree
## Prints what many volumes, and many drop shadows, cost a script.

const ROUNDS = 5
const COUNTS = [1000, 10000]
const SPACING_METRES = 30.0
const DESERT = "res://addons/day_night_cycle/climates/desert.tres"


func _initialize() -> void:
	await process_frame
	for count: int in COUNTS:
		await _report_volumes(count)
	for count: int in COUNTS:
		await _report_shadows(count)
	quit()


func _report_volumes(count: int) -> void:
	var level := Node3D.new()
	var weather := DayNightWeather.new()
	weather.volume_db = -80.0
	level.add_child(DayNightCycle.new())
	level.get_child(0).add_child(weather)
	var style := SkyStyle.new()
	var volumes := range(count).map(_add_volume.bind(level, style))
	root.add_child(level)
	await process_frame
	print("Among %d volumes, each with a style, a climate, a room and a shelter:" % count)
	var climate: DayNightClimate = load(DESERT).duplicate()
	var give := func(index: int): volumes[index].climate = climate
	_report("Giving one a climate that all get", give, count, 1)
	var shelter := func(index: int): weather.is_sheltered(_place_of(index * 7 % count))
	_report("is_sheltered()", shelter)
	_report("get_conditions(position)", func(index): weather.get_conditions(_place_of(index)))
	var move := func(_index: int):
		volumes[500].position.x += 0.1
		volumes[500].force_update_transform()
	_report("Moving one", move)
	var edit := func(index: int):
		climate.high_celsius.fill(40.0 + index % 9)
		climate.storm_share = randf()
		weather.get_kind()
	_report("Editing the climate of all, and a query", edit, 20)
	_report("Editing the style of all", func(_index): style.sun_size = 1.0 + randf(), 20)
	level.free()


func _report_shadows(count: int) -> void:
	var level := Node2D.new()
	var cycle := DayNightCycle.new()
	cycle.scene_mode = DayNightCycle.SCENE_2D
	level.add_child(cycle)
	var shadows := DayNightShadows2D.new()
	level.add_child(shadows)
	var texture := GradientTexture2D.new()
	root.add_child(level)
	print("With %d drop shadows:" % count)
	var add := func(_index: int):
		var sprite := Sprite2D.new()
		sprite.texture = texture
		shadows.add_child(sprite)
	_report("Making and adding one sprite", add, count, 1)
	await process_frame
	_report("A new max_length_pixels", func(_index): shadows.max_length_pixels += 1.0, 1)
	_report("refresh()", func(_index): shadows.refresh(), 1)
	level.free()


func _place_of(index: int) -> Vector3:
	return Vector3(index % 100, 0.0, floorf(index / 100.0)) * SPACING_METRES


func _add_volume(index: int, level: Node, style: SkyStyle) -> DayNightVolume3D:
	var volume := DayNightVolume3D.new()
	volume.position = _place_of(index)
	volume.style = style
	volume.indoors = true
	level.add_child(volume)
	return volume


func _report(label: String, work: Callable, call_count := 500, rounds := ROUNDS) -> void:
	var least_usec := INF
	for _round in rounds:
		var started_usec := Time.get_ticks_usec()
		for index in call_count:
			work.call(index)
		least_usec = minf(least_usec, Time.get_ticks_usec() - started_usec)
	print("  %-48s %8.1f us" % [label, least_usec / call_count])
