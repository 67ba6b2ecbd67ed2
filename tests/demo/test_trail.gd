extends "demo_suite.gd"
## The side view.


func test_the_menu_leads_to_a_hiker_who_rests_through_the_sunset():
	await open(MENU)
	RenderingServer.render_loop_enabled = true
	await picture("menu")
	RenderingServer.render_loop_enabled = false
	click(point_on(scene.get_node("%Trail")))
	await frames(3)
	var hiker: Sprite2D = scene.get_node("%Hiker")
	var start_x := hiker.position.x
	Input.action_press("ui_right")
	await frames(30)
	Input.action_release("ui_right")
	near(hiker.position.x - start_x, 35.0, 2.0)
	equal(scene.get_node("Campfire/Flame").visible, false)
	cycle.paused = true
	var before := cycle.total_seconds
	press_key(KEY_SPACE)
	await scene.get_node("%Cutscenes").animation_finished
	near(cycle.total_seconds - before, 6 * 3600.0, 1e-3)
	equal(scene.get_node("Campfire/Flame").visible, true)
	RenderingServer.render_loop_enabled = true
	var sky := (await picture("trail_night")).get_pixel(20, 20)
	check(sky.v < 0.45 and sky.b > sky.r, str(sky))
