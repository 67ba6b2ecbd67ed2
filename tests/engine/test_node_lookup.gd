extends "res://support/cycle_suite.gd"
## Which nodes and skies of a level the cycle takes up, and that it doesn't search for them.

const Parts = preload("res://support/level_parts.gd")

const MIDNIGHT = {time_of_day = 0.0, paused = true}


## Only a search of the tree could find it.
func add_unannounced(node: Node) -> void:
	get_tree().set_block_signals(true)
	add_child(node)
	get_tree().set_block_signals(false)


func test_nothing_after_the_first_cycles_arrival_searches_the_tree():
	await start()
	var unannounced := DirectionalLight3D.new()
	add_unannounced(unannounced)
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_child(DirectionalLight3D.new())
	viewport.add_child(make())
	add_child(viewport)
	create_tween().tween_property(cycle, "light_step_degrees", 1.0, 0.1)
	await ticks(notice_ticks)
	equal(viewport.get_child(1).get_active_sun_light(), viewport.get_child(0))
	check(cycle.is_ancestor_of(cycle.get_active_sun_light()))
	remove_child(unannounced)
	add_child(unannounced)
	equal(cycle.get_active_sun_light(), unannounced)


func test_of_equal_lights_the_first_in_the_tree_wins_and_not_the_oldest():
	var lights := [DirectionalLight3D.new(), DirectionalLight3D.new()]
	add_child(lights[1])
	add_child(lights[0])
	await start()
	equal(cycle.get_active_sun_light(), lights[1])


func test_a_cameras_environment_follows_whichever_sky_is_shown():
	var camera := Camera3D.new()
	add_child(camera)
	await start(MIDNIGHT)
	var environment := Parts.environment_with(ProceduralSkyMaterial.new())
	var authored := Parts.stored(environment)
	camera.environment = environment
	await ticks(notice_ticks)
	for replaces_sky in [false, true]:
		cycle.replace_sky = replaces_sky
		await ticks(1)
		check(environment.ambient_light_color != authored.ambient_light_color)
	camera.environment = Environment.new()
	await ticks(notice_ticks)
	equal(Parts.stored(environment), authored)
	check(camera.environment.sky != null, "the new one is taken up")
	camera.add_to_group("day_night_ignore")
	await ticks(notice_ticks)
	equal(camera.environment.sky, null)


func test_a_sky_shader_is_dimmed_unless_it_reads_the_cycle_or_is_ignored():
	var fed := "shader_type sky;\nuniform float day_night_daylight;\nvoid sky() {}"
	var environment := Parts.add_environment(self, Parts.shader_sky())
	environment.background_energy_multiplier = 2.0
	await start(MIDNIGHT.merged({replace_sky = false}))
	check(environment.background_energy_multiplier < 0.1)
	environment.sky.sky_material.shader.code = fed
	await ticks(notice_ticks)
	equal(environment.background_energy_multiplier, 2.0)
	environment.sky.sky_material.shader.code = Parts.DAY_SHADER
	cycle.get_active_world_environment().add_to_group("day_night_ignore")
	await ticks(notice_ticks)
	equal(environment.background_energy_multiplier, 2.0)


func test_a_world_is_lent_camera_attributes_only_while_a_lightmap_is_dimmed():
	await start(MIDNIGHT)
	var world := get_viewport().world_3d
	var lightmap := LightmapGI.new()
	add_child(lightmap)
	await ticks(1)
	equal([world.camera_attributes, cycle.find_children("fill*", "", true, false)], [null, []])
	lightmap.light_data = LightmapGIData.new()
	await ticks(notice_ticks)
	check(world.camera_attributes != null)
	lightmap.free()
	await ticks(notice_ticks)
	equal(world.camera_attributes, null)


func test_a_sky_material_that_a_camera_shares_with_the_world_keeps_the_authors_colours():
	var material := ProceduralSkyMaterial.new()
	var authored := Parts.stored(material)
	var camera := Camera3D.new()
	camera.environment = Parts.add_environment(self, material).duplicate()
	add_child(camera)
	await start(MIDNIGHT.merged({replace_sky = false}))
	for hours in [18.3, 0.0, 12.0]:
		cycle.time_of_day = hours
		await ticks(2)
		equal(material.sky_top_color == authored.sky_top_color, hours == 12.0)
	cycle.time_of_day = 0.0
	await ticks(2)
	cycle.free()
	equal(Parts.stored(material), authored)
