extends "res://support/sky_suite.gd"
## The sky of a level that has an environment: kept or replaced, fogged, tonemapped, orthographic.

const Parts = preload("res://support/level_parts.gd")

const NOON = "2025-03-29 12:00"
const MIDNIGHT = "2025-03-29 00:00"


func before_each():
	super()
	look(toward(35.0, 0.0), 50.0)


func sky_color(picture_name: String) -> Color:
	return mean_color(await shoot("level_" + picture_name))


func mean_levels_apart(one: Image, other: Image) -> float:
	return one.compute_image_metrics(other, false).mean


func test_replace_sky_shows_the_addons_sky_and_the_checkbox_brings_the_authors_back():
	show_sky(NOON, {cloud_cover = 0.4})
	var own := await shoot("level_own")
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	var environment := Parts.add_environment(self, Parts.panorama_sky())
	environment.sky_rotation.y = 1.0
	for background in [Environment.BG_SKY, Environment.BG_COLOR]:
		environment.background_mode = background
		cycle.scene_mode = DayNightCycle.SCENE_NONE
		var authored := await shoot("level_authored")
		cycle.scene_mode = DayNightCycle.SCENE_3D
		cycle.replace_sky = true
		near(mean_levels_apart(await shoot("level_replaced"), own), 0.0, 0.5)
		cycle.replace_sky = false
		near(mean_levels_apart(await shoot("level_kept"), authored), 0.0, 0.5)
	camera.environment = Parts.environment_with(Parts.shader_sky())
	cycle.replace_sky = true
	near(mean_levels_apart(await shoot("level_of_camera"), own), 0.0, 0.5)


# On one renderer.
func test_a_replaced_sky_holds_while_a_script_turns_or_assigns_its_own():
	var environment := Parts.add_environment(self, Parts.panorama_sky())
	show_sky("2025-03-29 18:00", {replace_sky = true, paused = false})
	var first := await sky_color("before_edits")
	environment.sky = environment.sky
	await ticks(notice_ticks)
	near(levels_apart(await sky_color("assigned_again"), first), 0.0, 2.0)
	create_tween().tween_property(environment, "sky_rotation:x", 3.0, 1.0)
	await ticks(notice_ticks)
	for _frame in notice_ticks:
		near(levels_apart(await sky_color("turned"), first), 0.0, 2.0)


func test_a_fog_whose_colour_is_tweened_at_night_does_not_glow():
	var environment := Parts.add_environment(self)
	environment.fog_enabled = true
	environment.fog_density = 0.05
	show_sky(MIDNIGHT)
	await frames(1)
	create_tween().tween_property(environment, "fog_light_color", Color.GREEN, 0.6)
	await ticks(notice_ticks)
	for _frame in 24:
		check((await sky_color("tweened_fog")).g < 0.25)


func test_below_a_replaced_sky_is_blue_haze_and_not_grey_ground():
	look(toward(-35.0, 0.0), 30.0)
	show_sky(NOON, {replace_sky = true})
	var color := await sky_color("depths")
	check(color.b > 0.6 and color.b > 1.25 * color.r, str(color))


func test_a_kept_picture_is_warm_at_sunset_and_dark_at_night():
	var environment := Parts.add_environment(self, Parts.shader_sky())
	for material in [Parts.shader_sky(), Parts.panorama_sky()]:
		var label: String = material.get_class()
		environment.sky.sky_material = material
		cycle.scene_mode = DayNightCycle.SCENE_NONE
		var authored := await sky_color(label)
		show_sky(NOON, {scene_mode = DayNightCycle.SCENE_3D, replace_sky = false})
		near(levels_apart(await sky_color(label + "_noon"), authored), 0.0, 1.0, label)
		lower_sun_to(0.5)
		var sunset := await sky_color(label + "_sunset")
		check(sunset.r > sunset.b and sunset.r > 0.4, "%s: %s" % [label, sunset])
		show_sky(MIDNIGHT)
		var night := await sky_color(label + "_night")
		check(night.v < 0.2 and night.v > 0.04 and night.b > night.r, "%s: %s" % [label, night])


func test_thick_fog_hides_the_sky_and_thin_fog_does_not():
	var environment := Parts.add_environment(self)
	show_sky(NOON)
	var clear := await sky_color("no_fog")
	environment.fog_enabled = true
	await ticks(notice_ticks)
	near(levels_apart(await sky_color("default_fog"), clear), 0.0, 1.0)
	environment.fog_density = 0.04
	environment.fog_light_color = Color(0.3, 0.7, 0.3)
	for share in [0.95, 1.0]:
		environment.fog_sky_affect = share
		show_sky(NOON)
		near(await sky_color("thick_fog"), Color(0.3, 0.7, 0.3), 0.12, str(share))


func test_water_melts_into_a_thick_fog_with_no_edge():
	var environment := Parts.add_environment(self)
	environment.fog_enabled = true
	environment.fog_density = 0.05
	environment.fog_light_color = Color(0.3, 0.7, 0.3)
	add_mesh(PlaneMesh.new(), Vector3.DOWN * 5.0, WATER).mesh.size = Vector2(4000, 4000)
	look(toward(0.0, 270.0), 10.0)
	show_sky("2025-03-29 17:30", {sky_materials = [WATER]})
	var image := await shoot("level_fogged_water")
	near(levels_apart(color_at(image, Vector2(32, 38)), color_at(image, Vector2(32, 26))), 0.0, 3.0)


func test_an_authors_environment_gets_the_haze_and_loses_it_with_the_cycle():
	var black := StandardMaterial3D.new()
	black.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	black.albedo_color = Color.BLACK
	var wall := add_mesh(BoxMesh.new(), toward(35.0, 0.0) * 50.0, black)
	wall.mesh.size = Vector3.ONE * 20.0
	cycle.sky_style.fog_distance = 100.0
	show_sky(NOON)
	var in_made := color_of(await shoot("level_made_haze"), wall)
	check(in_made.v > 0.3)
	Parts.add_environment(self)
	near(color_of(await shoot("level_haze"), wall), in_made, 0.01)
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	near(color_of(await shoot("level_no_haze"), wall), Color.BLACK, 0.01)


func test_under_agx_clouds_are_white_and_the_sky_keeps_its_colours():
	var environment := Parts.add_environment(self)
	for datetime in [NOON, "2025-03-29 18:05", MIDNIGHT]:
		environment.tonemap_mode = Environment.TONE_MAPPER_LINEAR
		show_sky(datetime, {cloud_cover = 0.45})
		var linear := await shoot("level_linear_%d" % cycle.hour)
		environment.tonemap_mode = Environment.TONE_MAPPER_AGX
		show_sky(datetime)
		var agx := await shoot("level_agx_%d" % cycle.hour)
		near(levels_apart(mean_color(agx), mean_color(linear)), 0.0, 5.0, datetime)
		near(agx.compute_image_metrics(linear, false).max, 0.0, 14.0, datetime)


func test_under_agx_a_white_wall_in_dim_shade_is_darker_at_midnight_than_at_noon():
	var environment := Parts.add_environment(self)
	environment.tonemap_mode = Environment.TONE_MAPPER_AGX
	environment.ambient_light_sky_contribution = 0.5
	var wall := add_mesh(BoxMesh.new(), Vector3.BACK * 5.0, StandardMaterial3D.new())
	wall.mesh.size = Vector3(4, 4, 0.1)
	look(Vector3.BACK, 50.0)
	show_sky(NOON, {replace_sky = true})
	var noon := color_of(await shoot("level_dim_noon"), wall).get_luminance()
	show_sky(MIDNIGHT)
	var midnight := color_of(await shoot("level_dim_midnight"), wall).get_luminance()
	check(midnight < 0.5 * noon, "%s against %s" % [midnight, noon])


func test_an_orthographic_camera_sees_the_sky_through_a_lens():
	look(toward(35.0, 0.0), 60.0)
	show_sky(MIDNIGHT)
	var through_lens := await shoot("level_lens")
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 20.0
	await ticks(notice_ticks)
	near(mean_levels_apart(await shoot("level_orthographic"), through_lens), 0.0, 0.2)


func test_water_is_even_under_an_orthographic_camera_at_any_distance():
	var water := WATER.duplicate()
	water.set_shader_parameter("wave_steepness", 0.0)
	var bed := StandardMaterial3D.new()
	bed.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	for layer in [[0.0, water], [-2.0, bed]]:
		add_mesh(PlaneMesh.new(), Vector3.UP * layer[0], layer[1]).mesh.size = Vector2(200, 200)
	cycle.sky_style.fog_distance = 0.0
	show_sky("2025-03-29 09:00", {sky_materials = [water]})
	cycle.get_active_sun_light().shadow_enabled = false
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 24.0
	look(toward(-50.0, 0.0), 60.0)
	var colors := []
	for metres in [20.0, 200.0]:
		camera.position = camera.basis.z * metres
		var image := await shoot("level_orthographic_water")
		colors += [Vector2(32, 32), Vector2(4, 4), Vector2(60, 58)].map(
			func(at): return color_at(image, at)
		)
	check(colors[0].b > colors[0].r + 0.1, "it is water")
	near(colors.map(levels_apart.bind(colors[0])).max(), 0.0, 2.0, str(colors))


# On one renderer.
func test_a_change_to_the_list_of_materials_leaves_the_others_alone():
	var code := "shader_type spatial;\nuniform float day_night_daylight;\nvoid fragment() {}"
	var materials := [shader_material(code), shader_material(code), shader_material(code)]
	var daylight_of := func(it): return RenderingServer.material_get_param(it, "day_night_daylight")
	show_sky(NOON, {sky_materials = materials.slice(0, 2)})
	await frames(1)
	# Binding it again would write over this.
	RenderingServer.material_set_param(materials[1], "day_night_daylight", 7.0)
	cycle.sky_materials = materials.slice(1)
	await frames(1)
	equal(materials.slice(1).map(daylight_of), [7.0, 1.0])


func test_a_replaced_sky_ignores_the_background_energy_which_stays_the_authors():
	var environment := Parts.add_environment(self, ProceduralSkyMaterial.new())
	show_sky(NOON, {replace_sky = false})
	var own := mean_color(await shoot("own_sky_at_full_energy"))
	cycle.replace_sky = true
	var replaced := mean_color(await shoot("replaced_at_full_energy"))
	environment.background_energy_multiplier = 0.25
	near(mean_color(await shoot("replaced_at_low_energy")), replaced, 0.004)
	equal(environment.background_energy_multiplier, 0.25)
	cycle.replace_sky = false
	check(light_of(mean_color(await shoot("own_sky_at_low_energy"))) < 0.3 * light_of(own))
