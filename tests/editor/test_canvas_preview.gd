@tool
extends "res://editor/editor_suite.gd"
## SCENE_2D previews in the editor, and writes none of the author's nodes.

const GROUND_COLOR = Color(0.8, 0.7, 0.6)
const AUTHORED_TINT = Color(1.0, 1.0, 0.5)
const TOLERANCE = 0.008


func open_level(has_own_nodes: bool) -> void:
	var scene := Node3D.new()
	scene.name = "Level"
	var made := add_to(scene, DayNightCycle.new(), "Cycle")
	made.scene_mode = DayNightCycle.SCENE_2D
	made.time_of_day = 18.0
	var ground := add_to(scene, ColorRect.new(), "Ground")
	ground.color = GROUND_COLOR
	ground.position = Vector2(-5000, -5000)
	ground.size = Vector2(10000, 10000)
	var post := Sprite2D.new()
	add_to(scene, DayNightShadows2D.new(), "Shadows").add_child(post)
	post.owner = scene
	if has_own_nodes:
		add_to(scene, CanvasModulate.new(), "Tint").color = AUTHORED_TINT
		add_to(scene, DirectionalLight2D.new(), "Light").rotation = 0.5
	await open(scene)
	EditorInterface.set_main_screen_editor("2D")
	await ticks(2)


func ground_pixel() -> Color:
	return (await picture("canvas_preview", EditorInterface.get_editor_viewport_2d())).get_pixel(
		1, 1
	)


func test_a_bare_node_previews_and_saves_nothing_that_it_made():
	await open_level(false)
	near(await ground_pixel(), GROUND_COLOR * cycle.get_tint_2d(), TOLERANCE)
	equal(root.get_node("Shadows").get_caster_count(), 1)
	var text := save()
	check("Light" not in text and "Modulate" not in text and "Material" not in text, text)


func test_a_2d_sky_and_a_backdrop_are_previewed_and_save_only_themselves():
	await open_level(false)
	root.get_node("Ground").hide()
	add_to(root, DayNightSky2D.new(), "Sky")
	add_to(root, ParallaxBackground.new(), "Backdrop")
	await edit(cycle, "tint_backdrops", true)
	var view := EditorInterface.get_editor_viewport_2d()
	var colors := []
	for hours in [12.0, 0.0]:
		await edit(cycle, "time_of_day", hours)
		var image := await picture("canvas_sky_%d" % hours, view)
		colors.append(image.get_pixelv(view.global_canvas_transform * Vector2(100, 100)))
	check(colors[0].b > 0.7 and colors[1].v < 0.4 and colors[1].b > colors[1].r, str(colors))
	var text := save()
	check("Material" not in text and "ColorRect" not in text.get_slice('name="Sky"', 1), text)


func test_the_authors_nodes_are_previewed_and_never_written():
	await open_level(true)
	var tint: CanvasModulate = root.get_node("Tint")
	var light: Light2D = root.get_node("Light")
	var text := save()
	for hours in [12.0, 0.0, 18.0]:
		await edit(cycle, "time_of_day", hours)
		var pixel := await ground_pixel()
		var expected := GROUND_COLOR * cycle.get_tint_2d()
		near(Vector2(pixel.r, pixel.g), Vector2(expected.r, expected.g), TOLERANCE)
		check(pixel.b < expected.b - 0.05, "the author's tint counts")
		equal([tint.color, light.energy, light.rotation], [AUTHORED_TINT, 1.0, 0.5])
	equal(save(), text)
	await edit(tint, "color", Color.WHITE)
	near(await ground_pixel(), GROUND_COLOR * cycle.get_tint_2d(), TOLERANCE)
	await delete(light)
	near(await ground_pixel(), GROUND_COLOR * cycle.get_tint_2d(), TOLERANCE)
	await edit(cycle, "scene_mode", DayNightCycle.SCENE_NONE)
	near(await ground_pixel(), GROUND_COLOR, TOLERANCE)
