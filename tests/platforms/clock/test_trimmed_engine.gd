extends "res://support/cycle_suite.gd"
## These hold for any export template, also for one without 3D.


func test_a_2d_game_works():
	var lamp := PointLight2D.new()
	lamp.add_child(DayNightSwitch.new())
	var clock := DayNightClock.new()
	var room := DayNightVolume2D.new()
	room.indoors = true
	add_child(room)
	for node in [lamp, clock, DayNightSky2D.new(), DayNightShadows2D.new(), Sprite2D.new()]:
		add_child(node)
	await start({scene_mode = DayNightCycle.SCENE_2D, time_of_day = 12.0, paused = true})
	await frames(2)
	var tint: CanvasModulate = cycle.get_active_canvas_modulate()
	var noon := tint.color
	check(not lamp.visible, "by day")
	cycle.advance_to(23, 0)
	await ticks(90)
	check(lamp.visible, "by night")
	check(tint.color.get_luminance() < 0.7 * noon.get_luminance(), str([noon, tint.color]))
	equal(clock.get_time_text(), "23:00")


func test_the_3d_mode_lights_the_scene_or_names_the_missing_class():
	var has_3d := ClassDB.class_exists("Node3D")
	if not has_3d:
		expect_error("built without DirectionalLight3D")
	await start()
	check(await seconds_in(60) > 0.0)
	for getter in ["get_active_sun_light", "get_active_environment"]:
		equal(cycle.call(getter) != null, has_3d, getter)
