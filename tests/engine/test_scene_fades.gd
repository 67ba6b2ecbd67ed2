extends "res://support/cycle_suite.gd"
## While a layer fades, most ticks write to the scene without first looking for edits.

const Parts = preload("res://support/level_parts.gd")

const NOON = {time_of_day = 12.0, cloud_cover = 0.0, paused = true}

var style := SkyStyle.new()
var weight := 0.0


func before_each():
	var dim := Curve.new()
	dim.add_point(Vector2(0.0, 0.25))
	style.sun_energy = dim
	style.ambient_energy = dim
	style.fog_distance = 100.0


func fade(tick_count: int, step := 0.02) -> void:
	for _tick in tick_count:
		weight += step
		cycle.set_style_layer("fade", style, weight)
		await ticks(1)


func end_fade() -> void:
	weight = 0.0
	cycle.remove_style_layer("fade")
	await ticks(notice_ticks)


func add_sun(parent: Node = self) -> DirectionalLight3D:
	var sun := DirectionalLight3D.new()
	parent.add_child(sun)
	return sun


func test_an_edit_on_any_tick_of_a_fade_is_kept():
	var sun := add_sun()
	var environment := Parts.add_environment(self)
	for tick in notice_ticks + 1:
		await start(NOON)
		await fade(tick + 1)
		var edits := [2.0 + tick, Color(0.5, 0.25, tick / 32.0), Color(tick / 32.0, 0.5, 0.25)]
		sun.light_energy = edits[0]
		environment.ambient_light_color = edits[1]
		environment.fog_light_color = edits[2]
		await fade(3)
		check(sun.light_energy != edits[0], "the edit is dimmed at once")
		await end_fade()
		cycle.free()
		equal(
			[sun.light_energy, environment.ambient_light_color, environment.fog_light_color], edits
		)
		equal(sun.get_meta_list() + environment.get_meta_list(), [])


func test_a_fog_that_a_script_sets_on_any_tick_of_a_fade_is_kept():
	for tick in notice_ticks + 1:
		await start(NOON)
		var environment := cycle.get_active_environment()
		await fade(tick + 1)
		environment.fog_enabled = true
		environment.fog_density = 0.0625
		await fade(3)
		await end_fade()
		equal([environment.fog_enabled, environment.fog_density], [true, 0.0625])
		cycle.free()


func test_a_light_and_a_camera_may_be_freed_on_any_tick_of_a_fade():
	style.mist_density_per_metre = 0.01
	await start(NOON)
	for tick in notice_ticks + 1:
		var camera := Camera3D.new()
		camera.environment = Environment.new()
		add_child(camera)
		var nodes := [add_sun(), add_sun(), camera]
		await fade(tick + 1)
		nodes.map(func(it): it.free())
		await fade(2)
		check(find_children("*", "DirectionalLight3D", true, false).any(is_shining), str(tick))
		await end_fade()


func is_shining(light: DirectionalLight3D) -> bool:
	return light.visible and light.light_energy > 0.0


func test_a_light_that_is_packed_during_a_fade_gets_the_authors_energy():
	var sun := add_sun()
	sun.light_energy = 1.5
	await start(NOON)
	await fade(12)
	var packed := PackedScene.new()
	packed.pack(sun)
	await fade(12)
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var copy := packed.instantiate()
	check(copy.light_energy < 1.5)
	viewport.add_child(copy)
	equal([copy.light_energy, copy.get_meta_list()], [1.5, []])


func test_steps_too_small_to_write_still_end_at_the_exact_value():
	var sun := add_sun()
	await start(NOON)
	await ticks(notice_ticks)
	var plain_energy := sun.light_energy
	await fade(40, 0.0001)
	await fade(39, -0.0001)
	await end_fade()
	equal(sun.light_energy, plain_energy)
