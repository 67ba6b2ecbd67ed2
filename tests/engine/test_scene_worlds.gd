extends "res://support/cycle_suite.gd"
## Environments, scene changes, viewports and several cycles.

const Parts = preload("res://support/level_parts.gd")


func add_environment(material: Material, parent: Node = self) -> WorldEnvironment:
	var node := WorldEnvironment.new()
	node.environment = Environment.new()
	if material:
		node.environment.background_mode = Environment.BG_SKY
		node.environment.sky = Sky.new()
		node.environment.sky.sky_material = material
	parent.add_child(node)
	return node


func add_world() -> SubViewport:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	return viewport


func zenith_in(viewport: Viewport) -> float:
	return viewport.find_world_3d().environment.sky.sky_material.sky_top_color.get_luminance()


func level() -> PackedScene:
	var root := Node3D.new()
	for child in [DirectionalLight3D.new(), WorldEnvironment.new()]:
		root.add_child(child, true)
		child.owner = root
	root.get_child(1).environment = Environment.new()
	var packed := PackedScene.new()
	packed.pack(root)
	root.free()
	return packed


func test_the_authors_environment_follows_the_day_and_comes_back_whole():
	var material := ProceduralSkyMaterial.new()
	material.sky_top_color = Color.TEAL
	var node := add_environment(material)
	var environment := node.environment
	environment.glow_enabled = true
	environment.ssao_enabled = true
	environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	var authored := [Parts.stored(environment), Parts.stored(material)]
	await start({time_of_day = 12.0, replace_sky = false})
	equal(cycle.get_active_world_environment(), node)
	equal(material.sky_top_color, Color.TEAL)
	cycle.set_datetime(2025, 4, 27)
	await frames(1)
	check(material.sky_top_color.get_luminance() < 0.1)
	var driven := Parts.stored(environment).keys().filter(
		func(key): return key in authored[0] and environment.get(key) != authored[0][key]
	)
	equal(driven, ["ambient_light_color", "ambient_light_sky_contribution", "fog_light_color"])
	cycle.free()
	equal([Parts.stored(environment), Parts.stored(material)], authored)


func test_an_environment_without_a_sky_borrows_one():
	var environment := add_environment(null).environment
	var authored := Parts.stored(environment)
	await start()
	equal(environment.background_mode, Environment.BG_SKY)
	check(environment.sky != null)
	cycle.free()
	equal(Parts.stored(environment), authored)


func test_a_node_without_an_environment_still_gets_a_sky():
	var node := WorldEnvironment.new()
	add_child(node)
	await start()
	check(get_viewport().world_3d.environment.sky != null)
	equal(node.environment, null)
	cycle.free()
	equal(get_viewport().world_3d.environment, null)


func test_a_swapped_material_is_taken_up_and_the_old_one_given_back():
	var first := ProceduralSkyMaterial.new()
	var authored := Parts.stored(first)
	var node := add_environment(first)
	await start({time_of_day = 0.0, replace_sky = false})
	var second := PanoramaSkyMaterial.new()
	node.environment.sky.sky_material = second
	await ticks(4)
	equal(Parts.stored(first), authored)
	check(second.energy_multiplier < 0.1)


func test_an_autoload_takes_each_scenes_own_nodes():
	await start()
	for _level in 2:
		get_tree().change_scene_to_packed(level())
		await frames(2)
		var scene := get_tree().current_scene
		equal(cycle.get_active_sun_light(), scene.get_child(0))
		equal(cycle.get_active_world_environment(), scene.get_child(1))
		equal(get_viewport().world_3d.environment, scene.get_child(1).environment)
	get_tree().unload_current_scene()
	await ticks(120)
	check(cycle.is_ancestor_of(cycle.get_active_sun_light()))
	check(get_viewport().world_3d.environment != null)
	equal(heard, [["minute_changed", 8, 1]])


func test_a_viewport_with_its_own_world_keeps_its_own_day():
	var viewport := add_world()
	var inner_light := DirectionalLight3D.new()
	viewport.add_child(inner_light)
	await start({time_of_day = 12.0})
	var inner := make({time_of_day = 0.0})
	viewport.add_child(inner)
	await ticks(1)
	equal(inner.get_active_sun_light(), inner_light)
	check(cycle.get_active_sun_light().visible and inner_light.light_energy == 0.0)
	var ambients := [get_viewport(), viewport].map(
		func(it): return it.find_world_3d().environment.ambient_light_color.get_luminance()
	)
	check(ambients[0] > ambients[1])


func test_two_worlds_that_share_an_environment_each_show_their_own_hour():
	var worlds := [add_world(), add_world()]
	var material := ProceduralSkyMaterial.new()
	var authored := Parts.stored(material)
	var shared := add_environment(material, worlds[0]).environment
	add_environment(null, worlds[1]).environment = shared
	worlds[0].add_child(make({day = 27, time_of_day = 0.0, replace_sky = false}))
	worlds[1].add_child(make({time_of_day = 12.0, replace_sky = false}))
	await ticks(3)
	check(zenith_in(worlds[0]) < 0.1)
	equal(zenith_in(worlds[1]), authored.sky_top_color.get_luminance())
	equal(Parts.stored(material), authored)
	shared.glow_enabled = true
	await ticks(notice_ticks)
	check(worlds.all(func(it): return it.find_world_3d().environment.glow_enabled))


func test_a_second_cycle_in_one_world_drives_only_what_it_is_given():
	await start()
	var second := make({time_of_day = 16.0})
	add_child(second)
	await ticks(1)
	equal([second.get_active_sun_light(), second.get_active_world_environment()], [null, null])
	var light := DirectionalLight3D.new()
	add_child(light)
	await ticks(1)
	equal(cycle.get_active_sun_light(), light)
	second.sun_light = light
	await ticks(3)
	equal(second.get_active_sun_light(), light)
	near(light.global_basis.z, second.get_sun_direction(), 0.001)
	cycle.free()
	await ticks(1)
	check(second.get_active_world_environment() != null)
	second.free()
	equal([light.light_energy, light.basis], [1.0, Basis.IDENTITY])


func test_a_handler_of_the_lights_own_signal_may_call_the_cycle():
	await start()
	var sun := cycle.get_active_sun_light()
	var seen := []
	var on_hidden := func():
		seen.append(cycle.get_active_sun_light())
		cycle.time_of_day = 12.0
	sun.visibility_changed.connect(on_hidden, CONNECT_ONE_SHOT)
	cycle.time_of_day = 0.0
	await frames(2)
	equal(seen, [sun])
	check(sun.visible)
