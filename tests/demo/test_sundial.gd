extends "res://harness/suite.gd"
## The demo's main scene, worked with the mouse and the keyboard.

var demo: Node
var cycle: DayNightCycle


func before_each():
	# Only the picture needs the 3D view, which is slow without a graphics card.
	get_viewport().disable_3d = true
	demo = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	cycle = demo.get_node("DayNightCycle")
	get_tree().root.add_child(demo)
	await ticks(2)


func control(unique_name: String) -> Control:
	return demo.get_node("ClockPanel/%" + unique_name)


func press_mouse(slider_name: String, share: float, is_pressed: bool) -> void:
	var area := control(slider_name).get_global_rect()
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = is_pressed
	click.position = area.position + area.size * Vector2(share, 0.5)
	get_viewport().push_input(click, true)


func click_slider(slider_name: String, share: float) -> void:
	for is_pressed in [true, false]:
		press_mouse(slider_name, share, is_pressed)


func test_the_clock_on_screen_runs_and_the_sun_turns():
	equal([control("Time").text, control("Date").text], ["08:30", "Wednesday, 12 March 2025"])
	var sun: DirectionalLight3D = demo.get_node("Sun")
	var before := sun.basis.z
	await ticks(60)
	equal(control("Time").text, "08:40")
	near(rad_to_deg(sun.basis.z.angle_to(before)), 2.5, 0.05)
	get_viewport().disable_3d = false
	var image := await picture("demo")
	var sky := image.get_pixel(image.get_width() / 2, 8)
	check(sky.b > sky.r and sky.get_luminance() > 0.25, "a daytime sky: %s" % sky)


func test_the_time_slider_holds_the_clock_while_it_is_dragged():
	press_mouse("TimeSlider", 0.5, true)
	var chosen := cycle.time_of_day
	near(chosen, 12.0, 0.1)
	await ticks(10)
	equal(cycle.time_of_day, chosen)
	press_mouse("TimeSlider", 0.5, false)
	await ticks(10)
	check(cycle.time_of_day > chosen)


func test_the_lantern_burns_only_at_night():
	var lantern: Light3D = demo.get_node("Lantern")
	check(not lantern.visible)
	click_slider("TimeSlider", 0.95)
	check(lantern.visible)
	cycle.advance_to(9, 0)
	check(not lantern.visible)
	equal(control("Date").text, "Thursday, 13 March 2025")


func test_the_speed_slider_runs_time_backwards():
	click_slider("SpeedSlider", 0.0)
	equal(control("Speed").text, "Speed -100×")
	await ticks(36)
	equal(control("Time").text, "07:30")


func test_space_pauses():
	var key := InputEventKey.new()
	key.keycode = KEY_SPACE
	key.pressed = true
	get_viewport().push_input(key)
	var paused_hours := cycle.time_of_day
	await ticks(10)
	equal([cycle.paused, cycle.time_of_day], [true, paused_hours])
