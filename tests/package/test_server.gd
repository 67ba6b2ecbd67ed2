extends "res://harness/suite.gd"
## A game that was exported as a dedicated server, which replaces its textures, meshes and materials
## with placeholders. Its engine also lacks a method, as a trimmed export template does.

const ADDON = "res://addons/day_night_cycle/"
const LEVEL = "res://package/stripped_level.tscn"

var level: Node3D
var cycle: DayNightCycle


func add_level() -> void:
	level = load(LEVEL).instantiate()
	add_child(level)
	cycle = level.get_node("Cycle")


func files_in(folder: String) -> Array:
	var files := []
	for entry in ResourceLoader.list_directory(folder):
		files += files_in(folder + entry) if entry.ends_with("/") else [folder + entry]
	return files


## With every node of the addon that draws, through a stormy day and night.
func check_a_storm_passes(extras: Array) -> void:
	var weather := DayNightWeather.new()
	weather.fixed_kind = DayNightWeather.STORM
	cycle.add_child(weather)
	var clock := DayNightClock.new()
	# Debian's release template logs these whenever any Container is freed, also without the addon.
	for signal_name in ["size_flags_changed", "visibility_changed"]:
		allow_errors("Signal: '%s', callable: ''" % signal_name)
	var panel := DayNightDebugPanel.new()
	panel.in_release_builds = true
	var lamp := DayNightSwitch.new()
	for node in [clock, panel, lamp] + extras:
		level.add_child(node)
	await ticks(20)
	weather.strike(Vector3(100, 0, 0))
	cycle.paused = true
	cycle.advance_to(23, 30)
	await ticks(20)
	equal([weather.get_kind(), clock.get_time_text()], [DayNightWeather.STORM, "23:30"])
	check(lamp.is_on() and weather.get_conditions().wetness > 0.5)


# This comes first, while none of the level's resources is loaded.
func test_a_level_with_a_style_and_a_calendar_loads_on_another_thread():
	var loader := Thread.new()
	loader.start(func(): return load(LEVEL).instantiate())
	# Loading a shader waits for the main thread's renderer.
	while loader.is_alive():
		await frames(1)
	level = loader.wait_to_finish()
	add_child(level)
	cycle = level.get_node("Cycle")
	check(cycle.sky_style is SkyStyle and cycle.calendar.moons[1].name == "Ember")


func test_the_export_is_stripped_and_its_engine_is_trimmed():
	add_level()
	check(OS.has_feature("dedicated_server"))
	check(level.get_node("Roof").mesh is PlaceholderMesh)
	var textures := [cycle.sky_style.moon_texture, cycle.calendar.moons[1].texture]
	check(textures.all(func(it): return it is PlaceholderTexture2D), str(textures))
	check(not ClassDB.class_has_method("XRPose", "get_has_tracking_data"))


func test_every_script_compiles_and_every_resource_loads():
	var files := files_in(ADDON).filter(func(it): return not it.begins_with(ADDON + "editor/"))
	check(ADDON + "weather/drops_3d.tres" in files)
	for file in files:
		var loaded := load(file)
		check(loaded != null and (loaded is not Script or loaded.can_instantiate()), file)


func test_sky_materials_keeps_its_materials():
	add_level()
	var materials: Array[ShaderMaterial] = cycle.sky_materials
	equal(
		materials, [load(ADDON + "materials/water.tres"), level.get_node("Roof").material_override]
	)
	equal(materials[1].get_shader_parameter("frost"), 0.25)


func test_a_3d_level_runs_under_its_own_sky_and_under_the_addons():
	for replaces_sky in [false, true]:
		add_level()
		cycle.replace_sky = replaces_sky
		var room := DayNightVolume3D.new()
		room.indoors = true
		await check_a_storm_passes([room])
		cycle.calendar = null
		await ticks(20)
		level.free()


func test_a_2d_level_runs():
	add_level()
	cycle.scene_mode = DayNightCycle.SCENE_2D
	var shadows := DayNightShadows2D.new()
	shadows.add_child(level.get_node("Sprite").duplicate())
	var room := DayNightVolume2D.new()
	room.indoors = true
	await check_a_storm_passes([DayNightSky2D.new(), shadows, room])


func test_the_example_runs():
	var example: Node3D = load(ADDON + "example/example.tscn").instantiate()
	add_child(example)
	await ticks(2)
	example.cycle.advance_to(23, 0)
	await ticks(100)
	check(example.find_child("Lights").visible and "The sun sets" in example.news.text)
