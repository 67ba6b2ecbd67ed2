@tool
extends "res://editor/editor_suite.gd"
## Volumes, climates, the 2D sky and drop shadows work on after a hot reload.

const EXTENSION = "res://addons/day_night_cycle/day_night_cycle.gdextension"
const CLIMATES = "res://addons/day_night_cycle/climates/%s.tres"


func reload() -> void:
	require_equal(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	await ticks(SETTLING_TICKS)


func test_a_volume_and_both_climates_stay_and_follow_edits():
	var scene := build()
	var made := add_to(scene.get_node("Cycle"), DayNightWeather.new(), "Weather")
	made.owner = scene
	made.seed = 7
	made.climate = load(CLIMATES % "arctic").duplicate()
	made = add_to(scene, DayNightVolume3D.new(), "Oasis")
	made.climate = load(CLIMATES % "desert").duplicate()
	made.shelter = true
	await open(scene)
	var weather: DayNightWeather = cycle.get_node("Weather")
	var answers := func(): return [weather.get_forecast(3), weather.get_forecast(3, Vector3.ZERO)]
	var before := [save(), answers.call(), true]
	await reload()
	equal([save(), answers.call(), weather.is_sheltered(Vector3.ZERO)], before)
	weather.climate.high_celsius.fill(30)
	root.get_node("Oasis").climate.low_celsius = range(-20, -8)
	check(answers.call()[0] != before[1][0] and answers.call()[1] != before[1][1])


func test_the_2d_sky_and_shadows_look_the_same():
	var scene := Node2D.new()
	scene.name = "Level"
	var made := add_to(scene, DayNightCycle.new(), "Cycle")
	made.scene_mode = DayNightCycle.SCENE_2D
	made.time_of_day = 8.0
	add_to(scene, DayNightSky2D.new(), "Sky").horizon = 0.4
	var ground := add_to(scene, ColorRect.new(), "Ground")
	ground.size = Vector2(300, 200)
	ground.z_index = -2
	var post := add_to(add_to(scene, DayNightShadows2D.new(), "Shadows"), Sprite2D.new(), "Post")
	post.owner = scene
	post.texture = GradientTexture2D.new()
	post.position = Vector2(200, 100)
	await open(scene)
	EditorInterface.set_main_screen_editor("2D")
	await ticks(SETTLING_TICKS)
	var view := EditorInterface.get_editor_viewport_2d()
	var before := await picture("places_before_reload", view)
	await reload()
	var after := await picture("places_after_reload", view)
	near(after.compute_image_metrics(before, false).max, 0.0, 3.0, "of 255")
	equal(root.get_node("Sky").get_child_count(true), 1)
	for node_name in ["Shadows", "Sky"]:
		root.get_node(node_name).free()
		before = after
		after = await picture("places_without_" + node_name, view)
		check(after.compute_image_metrics(before, false).max > 20.0, node_name + " showed")
