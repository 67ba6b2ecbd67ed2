extends "res://support/cycle_suite.gd"
## Styles that a script lays over the node's own.

const NIGHT = {time_of_day = 0.0, moon_every_night = true, cloud_cover = 0.0, paused = true}


func style_with(properties: Dictionary) -> SkyStyle:
	var style := SkyStyle.new()
	for key in properties:
		style.set(key, properties[key])
	return style


func moonlight() -> float:
	return cycle.get_active_moon_light().light_energy


func test_a_layer_changes_only_what_its_style_changes():
	await start(NIGHT)
	var plain := moonlight()
	cycle.sky_style = style_with({moon_energy = 3.0})
	equal(cycle.set_style_layer("blood", style_with({moon_color = Color.RED}), 1.0), OK)
	near(cycle.get_active_moon_light().light_color, Color.RED, 0.001)
	equal(cycle.set_style_layer("blood", style_with({saturation = 0.0}), 1.0), OK)
	near(moonlight() / plain, 3.0, 0.001)


func test_a_layer_that_changes_a_curve_keeps_the_gradient_below():
	await start({time_of_day = 12.0, cloud_cover = 0.0, paused = true})
	var red := Gradient.new()
	red.colors = [Color.RED, Color.RED]
	var half := Curve.new()
	half.add_point(Vector2(0.0, 0.5))
	cycle.sky_style = style_with({sun_tint = red})
	var energy := cycle.get_active_sun_light().light_energy
	cycle.set_style_layer("dim", style_with({sun_energy = half}), 1.0)
	near(cycle.get_active_sun_light().light_color, Color.RED, 0.001)
	near(cycle.get_active_sun_light().light_energy / energy, 0.5, 0.001)


func test_a_new_weight_keeps_a_layers_place_and_removing_it_restores_the_light():
	await start(NIGHT)
	var plain := moonlight()
	var low := style_with({moon_energy = 4.0})
	cycle.set_style_layer("low", low, 0.0)
	cycle.set_style_layer("high", style_with({moon_energy = 2.0}), 0.5)
	cycle.set_style_layer("low", low, 1.0)
	equal(cycle.get_style_layer_ids(), PackedStringArray(["low", "high"]))
	equal([cycle.get_style_layer_weight("high"), cycle.get_style_layer_weight("none")], [0.5, 0.0])
	near(moonlight() / plain, 3.0, 0.001)
	check(cycle.remove_style_layer("low") and cycle.remove_style_layer("high"))
	check(not cycle.remove_style_layer("high"))
	equal(moonlight(), plain)


func test_a_weight_shows_by_the_next_frame_in_a_paused_tree():
	await start(NIGHT)
	var moon := cycle.get_active_moon_light()
	var plain := moon.light_energy
	get_tree().paused = true
	cycle.set_style_layer("bright", style_with({moon_energy = 3.0}), 0.5)
	await frames(1)
	get_tree().paused = false
	near(moon.light_energy / plain, 2.0, 0.001)


func test_an_edit_reaches_each_use_of_a_style_and_no_former_one():
	await start(NIGHT)
	var plain := moonlight()
	var style := SkyStyle.new()
	cycle.sky_style = style
	cycle.set_style_layer("one", style, 0.5)
	cycle.set_style_layer("two", style, 0.5)
	cycle.sky_style = null
	cycle.remove_style_layer("one")
	style.moon_energy = 5.0
	near(moonlight() / plain, 3.0, 0.001, "as a layer, and no longer as the style")
	cycle.sky_style = style
	cycle.remove_style_layer("two")
	style.moon_energy = 2.0
	near(moonlight() / plain, 2.0, 0.001, "as the style")


func test_a_styles_fog_and_a_layers_dim_the_sun_under_any_fog_or_sky():
	var holder := WorldEnvironment.new()
	add_child(holder)
	await start({time_of_day = 9.0, cloud_cover = 0.0, paused = true, replace_sky = false})
	var clear := cycle.get_active_sun_light().light_energy
	var thick := style_with({fog_distance = 50.0})
	for level in ["plain", "own fog", "own sky", "plain"]:
		holder.environment = Environment.new()
		holder.environment.fog_enabled = level == "own fog"
		if level == "own sky":
			holder.environment.sky = Sky.new()
			holder.environment.sky.sky_material = ProceduralSkyMaterial.new()
		await ticks(notice_ticks)
		cycle.sky_style = thick
		near(cycle.get_active_sun_light().light_energy / clear, 0.2, 0.001, level)
		cycle.sky_style = null
		near(cycle.get_active_sun_light().light_energy / clear, 1.0, 0.001, level + ", clear")
		cycle.set_style_layer("fog", thick, 1.0)
		near(cycle.get_active_sun_light().light_energy / clear, 0.2, 0.001, level + ", layer")
		cycle.remove_style_layer("fog")


func test_queries_follow_a_layers_air_with_no_scene():
	await start({scene_mode = DayNightCycle.SCENE_NONE, paused = true})
	var alien: SkyStyle = load("res://addons/day_night_cycle/styles/alien.tres")
	var earths := cycle.get_sky_color(Vector3.UP)
	cycle.set_style_layer("alien", alien, 1.0)
	var layered := cycle.get_sky_color(Vector3.UP)
	cycle.remove_style_layer("alien")
	cycle.sky_style = alien
	near(layered, cycle.get_sky_color(Vector3.UP), 1e-5)
	check(absf(layered.b - earths.b) > 0.05)


func test_bad_arguments_are_named_and_change_nothing():
	await start(NIGHT)
	var style := SkyStyle.new()
	cycle.set_style_layer("kept", style, 0.25)
	expect_error("weight must be from 0 to 1, not 1.5")
	equal(cycle.set_style_layer("kept", style, 1.5), ERR_INVALID_PARAMETER)
	expect_error("not NaN")
	equal(cycle.set_style_layer("new", style, NAN), ERR_INVALID_PARAMETER)
	expect_error("remove_style_layer")
	equal(cycle.set_style_layer("kept", null, 1.0), ERR_INVALID_PARAMETER)
	expect_error("id must be a name")
	equal(cycle.set_style_layer("", style, 1.0), ERR_INVALID_PARAMETER)
	equal(cycle.get_style_layer_ids(), PackedStringArray(["kept"]))
	equal(cycle.get_style_layer_weight("kept"), 0.25)
