extends "res://support/cycle_suite.gd"
## What a script changes while the game runs, and what a copy of a running level holds.

const Parts = preload("res://support/level_parts.gd")

const NOON = {time_of_day = 12.0, cloud_cover = 0.0, paused = true}
const GREEN = Color(0.2, 0.8, 0.2)


func after_each():
	DirAccess.remove_absolute(scene_path())


func scene_path() -> String:
	return "user://running_%d.tscn" % OS.get_process_id()


func go_to_hour(hours: float) -> void:
	cycle.time_of_day = hours
	await ticks(1)


func add_to(level: Node, node: Node, node_name: String) -> Node:
	node.name = node_name
	level.add_child(node)
	node.owner = level
	return node


## The cycle comes last, as it does when it is added to a finished level.
func build_level(material: Material, properties := {}) -> Node3D:
	var level := Node3D.new()
	var sun := add_to(level, DirectionalLight3D.new(), "Sun")
	sun.rotation = Vector3(-1.0, 0.5, 0.0)
	sun.light_energy = 1.5
	sun.light_color = Color(1.0, 0.875, 0.75)
	add_to(level, WorldEnvironment.new(), "World").environment = Parts.environment_with(material)
	cycle = add_to(level, make(NOON.merged(properties).merged({replace_sky = false})), "Cycle")
	return level


func values_of(level: Node) -> Array:
	var environment: Environment = level.get_node("World").environment
	var material := environment.sky.sky_material if environment.sky else Resource.new()
	var values := [level.get_node("Sun"), environment, material].map(Parts.stored)
	for of_one in values:
		for key in of_one:
			if key.begins_with("metadata"):
				of_one[key] = "a note"
			elif of_one[key] is Resource:
				of_one[key] = of_one[key].get_class()
			elif of_one[key] is float or of_one[key] is Color or of_one[key] is Transform3D:
				of_one[key] = str(of_one[key]).replace("-0.0,", "0.0,")
	return values


func through_file(level: Node) -> Node:
	var packed := PackedScene.new()
	packed.pack(level)
	require_equal(ResourceSaver.save(packed, scene_path()), OK)
	return ResourceLoader.load(scene_path(), "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func test_a_scripts_fog_keeps_its_density_and_its_colour_under_the_hours_light():
	var authors := Parts.add_environment(self)
	await start(NOON)
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var other := make(NOON)
	viewport.add_child(other)
	for environment in [authors, other.get_active_environment()]:
		environment.fog_enabled = true
		environment.fog_density = 0.04
		environment.fog_light_color = GREEN
		await ticks(notice_ticks)
		near(environment.fog_light_color, GREEN, 1e-4)
		[cycle, other].map(func(it): it.time_of_day = 0.0)
		await ticks(1)
		near(environment.fog_density, 0.04, 1e-8)
		var color: Color = environment.fog_light_color
		check(color.g < 0.3 and color.g > 2.0 * color.r and color.g > color.b, str(color))
		environment.fog_enabled = false
		[cycle, other].map(func(it): it.time_of_day = 12.0)
		await ticks(1)
		equal(environment.fog_enabled, false)


func test_fog_that_a_script_only_turns_on_has_the_authors_density():
	var environment := Parts.add_environment(self)
	environment.fog_density = 0.0625
	await start(NOON)
	equal(environment.fog_enabled, false, "so that a script can toggle it")
	environment.fog_enabled = true
	await ticks(notice_ticks)
	equal([environment.fog_density, environment.fog_sky_affect], [0.0625, 1.0])
	cycle.free()
	equal(environment.fog_enabled, true)


func test_a_sun_that_a_script_turns_off_at_night_stays_off():
	add_child(build_level(null))
	await go_to_hour(0.0)
	var sun := cycle.get_active_sun_light()
	equal(sun.light_energy, 0.0)
	sun.light_energy = 0.0
	await go_to_hour(12.0)
	equal(sun.light_energy, 0.0)


func test_a_replaced_sky_stays_the_authors_to_edit():
	var level := build_level(ProceduralSkyMaterial.new(), {replace_sky = true})
	var environment: Environment = level.get_node("World").environment
	var sky := environment.sky
	var authored := Parts.stored(sky.sky_material)
	add_child(level)
	await go_to_hour(0.0)
	equal([environment.sky, Parts.stored(sky.sky_material)], [sky, authored])
	var panorama := Parts.panorama_sky()
	environment.sky.sky_material = panorama
	await ticks(notice_ticks)
	equal(panorama.energy_multiplier, 1.0)
	cycle.replace_sky = false
	await ticks(1)
	equal([environment.sky, sky.sky_material], [sky, panorama])
	check(panorama.energy_multiplier < 0.1)


func test_a_copy_of_a_running_level_holds_the_authors_values():
	var copiers := [func(it): return it.duplicate(), through_file]
	for material in [null, ProceduralSkyMaterial.new(), Parts.shader_sky(), Parts.panorama_sky()]:
		for hours in [0.0, 18.2]:
			for copier in copiers:
				var level := build_level(material)
				var authored := values_of(level)
				add_child(level)
				await go_to_hour(12.0)
				var at_noon := values_of(level)
				await go_to_hour(hours)
				var copy: Node = copier.call(level)
				level.free()
				add_child(copy)
				cycle = copy.get_node("Cycle")
				await go_to_hour(12.0)
				equal(values_of(copy), at_noon)
				cycle.free()
				equal(values_of(copy), authored)
				copy.free()


func test_a_copy_beside_its_original_has_a_day_of_its_own():
	var level := build_level(ProceduralSkyMaterial.new())
	add_child(level)
	await go_to_hour(12.0)
	var noon_energy: float = level.get_node("Sun").light_energy
	await go_to_hour(0.0)
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var copy := level.duplicate()
	viewport.add_child(copy)
	copy.get_node("Cycle").time_of_day = 12.0
	await ticks(notice_ticks)
	equal(
		[copy.get_node("Sun").light_energy, level.get_node("Sun").light_energy], [noon_energy, 0.0]
	)
	var tops := [viewport, get_viewport()].map(
		func(it): return it.find_world_3d().environment.sky.sky_material.sky_top_color
	)
	equal(tops[0], ProceduralSkyMaterial.new().sky_top_color)
	check(tops[1].v < 0.3)


func test_a_copied_light_keeps_what_a_script_gave_it_and_gets_the_rest_back():
	var level := build_level(null)
	add_child(level)
	await go_to_hour(0.0)
	var copy: DirectionalLight3D = level.get_node("Sun").duplicate()
	copy.light_energy = 0.25
	copy.name = "Fill"
	add_child(copy)
	equal([copy.light_energy, copy.light_color, copy.visible], [0.25, Color(1, 0.875, 0.75), true])
	equal(copy.get_meta_list(), [])


## Saved games hold these names, so every release must read them.
func test_the_notes_in_a_saved_level_are_read():
	await start(NOON)
	var sun := DirectionalLight3D.new()
	sun.light_energy = 0.0
	sun.set_meta("_day_night_authored_light_energy", [1.5, 0.0])
	var lamp := OmniLight3D.new()
	lamp.light_energy = 0.5
	lamp.set_meta("_day_night_switch_dimmed", [2.0, 0.5])
	lamp.add_child(DayNightSwitch.new())
	[sun, lamp].map(add_child)
	equal([sun.light_energy, lamp.light_energy], [1.5, 2.0])


func test_a_copied_environment_gets_the_authors_values():
	var level := build_level(null)
	var authored := values_of(level)
	add_child(level)
	await go_to_hour(0.0)
	level.get_node("World").environment = level.get_node("World").environment.duplicate()
	await ticks(notice_ticks)
	cycle.free()
	equal(values_of(level), authored)


func test_a_copy_of_a_2d_level_holds_the_authors_values():
	var level := Node2D.new()
	add_to(level, CanvasModulate.new(), "Tint").color = Color(1.0, 0.5, 0.25)
	add_to(level, DirectionalLight2D.new(), "Sun").energy = 0.5
	var authored := level.get_children().map(Parts.stored)
	cycle = add_to(level, make(NOON.merged({scene_mode = DayNightCycle.SCENE_2D})), "Cycle")
	add_child(level)
	await go_to_hour(18.2)
	var copy := through_file(level)
	level.free()
	add_child(copy)
	await ticks(1)
	copy.get_node("Cycle").free()
	equal(copy.get_children().map(Parts.stored), authored)


func test_two_cycles_never_tint_one_backdrop():
	var clear_color := RenderingServer.get_default_clear_color()
	var backdrop := add_to(self, ParallaxBackground.new(), "Backdrop")
	var own_tint := add_to(backdrop, CanvasModulate.new(), "Tint")
	var properties := {
		scene_mode = DayNightCycle.SCENE_2D, tint_backdrops = true, time_of_day = 18.3
	}
	await start(properties)
	var alone := [own_tint.color, RenderingServer.get_default_clear_color()]
	var second := add_to(add_to(self, CanvasLayer.new(), "Front"), make(properties), "Second")
	await ticks(notice_ticks)
	near(own_tint.color, alone[0], 0.01)
	cycle.free()
	await ticks(notice_ticks)
	near(RenderingServer.get_default_clear_color(), alone[1], 0.01)
	second.free()
	equal([own_tint.color, RenderingServer.get_default_clear_color()], [Color.WHITE, clear_color])


func test_a_lamp_copied_in_the_middle_of_its_fade_reaches_its_full_light():
	var level := build_level(null)
	var lamp := add_to(level, OmniLight3D.new(), "Lamp")
	lamp.light_energy = 2.0
	lamp.add_child(DayNightSwitch.new())
	lamp.get_child(0).owner = level
	add_child(level)
	await frames(1)
	cycle.advance_to(20, 0)
	await frames(15)
	near(lamp.light_energy, 0.5, 0.05)
	for copy in [level.duplicate(), through_file(level)]:
		add_child(copy)
		await frames(1)
		equal(
			[copy.get_node("Lamp").light_energy, copy.get_node("Lamp").get_meta_list()], [2.0, []]
		)


func test_a_2d_sky_keeps_any_layer_through_a_file():
	for layer in [-128, -5, 1]:
		var level := Node2D.new()
		add_to(level, DayNightSky2D.new(), "Sky").layer = layer
		var copy := through_file(level)
		equal(copy.get_node("Sky").layer, layer)
		level.free()
		copy.free()
