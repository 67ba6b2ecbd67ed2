@tool
extends "res://editor/editor_suite.gd"
## What the editor's 3D view shows.

const MOONLESS_MIDNIGHT = {month = 1, day = 30, time_of_day = 0.0}


func ground_luminance(picture_name: String) -> float:
	var image := await picture("editor_" + picture_name, EditorInterface.get_editor_viewport_3d())
	image = image.get_region(Rect2i(image.get_size() * 2 / 3, image.get_size() / 6))
	image.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return image.get_pixel(0, 0).get_luminance()


func frames_drawn_in(tick_count: int) -> int:
	var before := Engine.get_frames_drawn()
	await ticks(tick_count)
	return Engine.get_frames_drawn() - before


func test_deleting_the_node_gives_the_light_and_environment_back():
	var scene := build(MOONLESS_MIDNIGHT, gradient_environment())
	scene.get_node("Cycle").free()
	await open(scene)
	var authored := [stored(sun), stored(environment), stored(environment.sky.sky_material)]
	var as_authored := await ground_luminance("authored")
	cycle = add_to(root, DayNightCycle.new(), "Cycle")
	for key in MOONLESS_MIDNIGHT:
		await edit(cycle, key, MOONLESS_MIDNIGHT[key])
	for _round in 2:
		check(await ground_luminance("midnight") < as_authored / 2.0, "the author's sun is out")
		await delete(cycle)
		equal(shown_environment(), environment)
		equal([stored(sun), stored(environment), stored(environment.sky.sky_material)], authored)
		near(await ground_luminance("deleted"), as_authored, 0.01)
		await undo()


func test_deleting_a_bare_node_brings_back_the_editors_own_sun():
	await open(build(MOONLESS_MIDNIGHT))
	var midnight := await ground_luminance("bare_midnight")
	await delete(cycle)
	check(await ground_luminance("bare_deleted") > midnight * 2.0)
	await undo()
	check(await ground_luminance("bare_undone") < midnight * 1.5)


func test_edits_show_in_the_preview_even_when_the_node_is_disabled():
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED]:
		await open(
			build(
				{time_of_day = 12.0, process_mode = mode, replace_sky = false},
				gradient_environment()
			)
		)
		await edit(environment, "fog_enabled", true)
		await edit(environment.sky.sky_material, "sky_top_color", Color.PURPLE)
		await edit(sun, "shadow_enabled", true)
		await ticks(SETTLING_TICKS)
		check(shown_environment().fog_enabled and shown_light().shadow_enabled)
		equal(shown_environment().sky.sky_material.sky_top_color, Color.PURPLE)
		for _edit in 3:
			await undo()
		await ticks(SETTLING_TICKS)
		check(not shown_environment().fog_enabled and not shown_light().shadow_enabled)


func test_a_swapped_environment_is_previewed_and_left_alone():
	await open(build(MOONLESS_MIDNIGHT, gradient_environment()))
	var other := gradient_environment()
	other.glow_enabled = true
	var authored := stored(other)
	await edit(root.get_node("World"), "environment", other)
	check(shown_environment().glow_enabled and stored(shown_environment()) != authored)
	equal(stored(other), authored)


## Godot puts a warning sign on a WorldEnvironment whose world has any other environment.
func test_the_preview_leaves_the_world_its_authors_environment():
	await open(build(MOONLESS_MIDNIGHT, gradient_environment()))
	var midnight := await ground_luminance("own_world")
	equal(root.get_world_3d().environment, environment)
	check(shown_environment() not in [environment, null], "a copy is shown")
	# There and back between two ticks: the world hands the original to the renderer again.
	root.get_node("World").environment = null
	root.get_node("World").environment = environment
	await ticks(2)
	near(await ground_luminance("own_world_again"), midnight, 0.01)
	equal(root.get_world_3d().environment, environment)


func test_each_tab_shows_its_own_hour():
	var luminances := {}
	var no_cycle := build({}, gradient_environment())
	no_cycle.get_node("Cycle").free()
	for scene in [build(MOONLESS_MIDNIGHT, gradient_environment()), build(), no_cycle]:
		await open(scene)
		luminances[root.scene_file_path] = await ground_luminance("tab")
	equal(shown_environment(), environment)
	check(luminances.values()[0] < luminances.values()[1] / 2.0)
	for path in luminances:
		await switch_to(path)
		near(await ground_luminance("tab"), luminances[path], 0.01)


func test_an_idle_editor_draws_nothing():
	for scene in [build(), build({}, gradient_environment())]:
		await open(scene)
		# The editor has fades of its own to finish first.
		var tries := 0
		while tries < 20 and await frames_drawn_in(3 * SETTLING_TICKS) > 0:
			tries += 1
		check(tries < 20, "the editor never rests")
		cycle.run_in_editor = true
		check(await frames_drawn_in(3 * SETTLING_TICKS) > 0, "a write would be noticed")
