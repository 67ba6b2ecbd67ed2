extends "res://support/clock_suite.gd"
## A SkyStyle: edited live, blended, saved, and given bad values.

const STYLES = "res://addons/day_night_cycle/styles/%s.tres"
const AFTERNOON = {scene_mode = DayNightCycle.SCENE_3D, time_of_day = 15.0, cloud_cover = 0.0}

var style := SkyStyle.new()


func before_each():
	await start_paused(AFTERNOON.merged({sky_style = style}))


func flat_curve(value: float) -> Curve:
	var curve := Curve.new()
	curve.min_value = -10.0
	curve.max_value = 1000.0
	curve.add_point(Vector2(0.5, value))
	return curve


func sun_energy() -> float:
	return cycle.get_active_sun_light().light_energy


func values_of(resource: SkyStyle) -> Array:
	return stored_properties("SkyStyle").map(resource.get)


func test_an_edit_reaches_every_node_that_wears_the_style():
	var other := make({sky_style = style})
	add_child(other)
	var changes := []
	style.changed.connect(func(): changes.append(style.saturation))
	style.saturation = 0.0
	for wearer in [cycle, other]:
		near(wearer.get_sky_color(Vector3.UP).s, 0.0, 0.1)
	equal(changes, [0.0])
	cycle.sky_style = null
	style.saturation = 0.1
	check(cycle.get_sky_color(Vector3.UP).s > 0.4, "a style that was taken off does nothing")


func test_new_air_reaches_the_scene_by_itself_while_paused():
	var sun := cycle.get_active_sun_light()
	var before := sun.light_color
	style.air_density = 4.0
	var deadline_msec := Time.get_ticks_msec() + 30000
	while sun.light_color == before and Time.get_ticks_msec() < deadline_msec:
		await ticks(1)
	check(sun.light_color.b < 0.8 * before.b)


func test_new_air_reaches_the_scene_though_a_query_saw_it_first():
	var sun := cycle.get_active_sun_light()
	var before := sun.light_color
	style.air_density = 4.0
	await frames(1)
	cycle.get_sky_color(Vector3.UP)
	await ticks(1)
	check(sun.light_color.b < 0.8 * before.b)


func test_curves_and_gradients_run_by_the_suns_altitude_and_can_be_edited_in_place():
	var plain := sun_energy()
	var curve := flat_curve(1.0)
	style.sun_energy = curve
	style.ambient_energy = curve
	curve.add_point(Vector2(1.0, 0.5))
	near(sun_energy() / plain, 0.5, 1e-3, "the right end is a high sun")
	style.ambient_energy = null
	curve.set_point_value(1, 2.0)
	near(sun_energy() / plain, 2.0, 1e-3, "it still listens for the sun")
	style.sun_energy = null
	curve.set_point_value(1, -5.0)
	equal(sun_energy(), plain)
	style.sky_tint = Gradient.new()
	style.sky_tint.set_color(0, Color.RED)
	check(cycle.get_sky_color(Vector3.UP).b > 0.5)
	cycle.time_of_day = 0.0
	equal(cycle.get_sky_color(Vector3.UP).b, 0.0, "the left end is night")


func test_a_smooth_gradient_or_curve_may_touch_zero():
	var gradient := Gradient.new()
	gradient.interpolation_mode = Gradient.GRADIENT_INTERPOLATE_CUBIC
	gradient.add_point(0.5, Color.BLACK)
	style.sun_tint = gradient
	var curve := flat_curve(0.0)
	curve.add_point(Vector2(1.0, 1.0))
	curve.set_point_right_tangent(0, -0.5)
	style.sky_energy = curve
	equal([style.sun_tint, style.sky_energy], [gradient, curve])


func test_every_property_refuses_a_negative_or_nan_value():
	var before := [values_of(style), cycle.get_sky_color(Vector3.UP), sun_energy()]
	for property in stored_properties("SkyStyle"):
		for number in [-1.0, NAN, 1e9]:
			var value: Variant = number
			if property == "mist_top_metres" and number < 0.0:
				value = -1e9
			elif property.ends_with("_texture"):
				continue
			elif property == "below_horizon" and is_nan(number):
				continue
			elif property.ends_with("_color"):
				value = Color(0.5, number, 0.5)
			elif property.ends_with("_tint"):
				value = Gradient.new()
				value.set_color(1, Color(number, 1, 1))
			elif property in ["sky_energy", "sun_energy", "ambient_energy"]:
				value = flat_curve(number)
			expect_error(property)
			style.set(property, value)
	equal([values_of(style), cycle.get_sky_color(Vector3.UP), sun_energy()], before)


func test_a_curve_dragged_out_of_range_keeps_the_last_good_light():
	style.sun_energy = flat_curve(0.5)
	var good := sun_energy()
	expect_error("sun_energy")
	style.sun_energy.set_point_value(0, -2.0)
	equal(sun_energy(), good)
	style.sun_energy.set_point_value(0, 1.0)
	near(sun_energy(), 2.0 * good, 1e-5)


func test_a_blend_takes_its_real_seconds_while_the_clock_is_paused():
	var plain := sun_energy()
	var dim := SkyStyle.new()
	dim.sun_energy = flat_curve(0.2)
	equal(cycle.blend_to_style(dim, 2.0), OK)
	equal([cycle.sky_style, sun_energy()], [dim, plain])
	await ticks(60)
	near(sun_energy() / plain, 0.6, 0.01)
	dim.sun_energy.set_point_value(0, 0.0)
	near(sun_energy() / plain, 0.5, 0.01, "an edit to the target shows")
	equal(cycle.blend_to_style(null, 1.0), OK)
	near(sun_energy() / plain, 0.5, 0.01, "turning back is no jump")
	await ticks(59)
	check(cycle.is_blending_style())
	await ticks(2)
	equal([cycle.is_blending_style(), cycle.sky_style], [false, null])
	near(sun_energy(), plain, 1e-5)


func test_setting_the_style_ends_a_blend_and_a_bad_duration_starts_none():
	for seconds in [-1.0, NAN, INF]:
		refuses("real_seconds", cycle.blend_to_style.bind(null, seconds))
	cycle.blend_to_style(load(STYLES % "storybook"), 10.0)
	cycle.sky_style = style
	check(not cycle.is_blending_style())


func test_the_presets_are_earth_and_two_other_looks():
	var colors := {}
	for preset_name in ["earth", "storybook", "alien"]:
		cycle.sky_style = load(STYLES % preset_name)
		colors[preset_name] = cycle.get_sky_color(Vector3.UP)
	cycle.sky_style = null
	equal(colors.earth, cycle.get_sky_color(Vector3.UP))
	check(
		colors.storybook.get_luminance() > 1.1 * colors.earth.get_luminance(),
		"lighter: %s" % colors
	)
	check(colors.alien.h < colors.earth.h - 0.05, "greener: %s" % colors)


func test_a_copy_of_a_style_gives_the_same_sky():
	var storybook: SkyStyle = load(STYLES % "storybook")
	cycle.sky_style = storybook
	var expected := cycle.get_sky_color(Vector3.UP)
	cycle.sky_style = storybook.duplicate(true)
	near(cycle.get_sky_color(Vector3.UP), expected, 1e-5)
	cycle.sky_style.sky_energy.set_point_value(2, 0.1)
	check(cycle.get_sky_color(Vector3.UP).v < 0.5 * expected.v)


func test_a_fed_material_saves_nothing_that_it_was_fed():
	var material: ShaderMaterial = load("res://addons/day_night_cycle/materials/water.tres")
	var own := ShaderMaterial.new()
	own.shader = Shader.new()
	own.shader.code = "shader_type spatial;\nuniform vec3 day_night_sun_direction;"
	own.next_pass = material.duplicate()
	var path := "user://fed_%d.tres" % OS.get_process_id()
	var saved_parameters := func():
		equal(ResourceSaver.save(own, path), OK)
		var lines := Array(FileAccess.get_file_as_string(path).split("\n"))
		return lines.filter(func(line): return "shader_parameter/" in line or "Image" in line)
	var before: Array = saved_parameters.call()
	check(not before.is_empty())
	cycle.sky_materials = [own, own.next_pass]
	await ticks(2)
	equal(saved_parameters.call(), before)
	DirAccess.remove_absolute(path)
