extends "res://support/sky_suite.gd"
## A level's own lights, ambient light, fog and cameras, whichever sky it shows.

const Parts = preload("res://support/level_parts.gd")

const NOON = "2025-03-29 12:00"
const MIDNIGHT = "2025-03-29 00:00"


## A white wall that fills the view, and faces south.
func add_wall() -> MeshInstance3D:
	var wall := add_mesh(BoxMesh.new(), Vector3.FORWARD * 3.0, StandardMaterial3D.new())
	wall.mesh.size = Vector3(8, 8, 0.1)
	return wall


func add_light(light_name: String) -> DirectionalLight3D:
	var light := DirectionalLight3D.new()
	light.name = light_name
	add_child(light)
	return light


## The draw calls of the last frame, besides that of the wall itself.
func shadow_draws() -> int:
	var calls := Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	var of_shadows := viewport.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, calls)
	return of_shadows + viewport.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, calls) - 1


func seen(picture_name: String) -> Color:
	return mean_color(await shoot("level_light_" + picture_name))


func test_a_further_directional_light_shines_by_day_and_not_at_night():
	add_wall()
	add_light("Sun")
	show_sky(MIDNIGHT)
	var night := await seen("without_fill")
	var fill := add_light("Fill")
	fill.light_energy = 0.5
	await ticks(1)
	near(await seen("fill_at_night"), night, 0.005)
	fill.light_energy = 0.6
	await ticks(notice_ticks)
	near(await seen("fill_edited"), night, 0.005)
	show_sky(NOON)
	var noon := await seen("fill_at_noon")
	near(fill.light_energy, 0.6, 1e-6)
	fill.add_to_group("day_night_ignore")
	await ticks(notice_ticks)
	near(await seen("fill_ignored_at_noon"), noon, 0.005)


# On one renderer.
func test_a_further_light_is_left_alone_with_a_switch_or_when_ignored_or_without_the_cycle():
	add_wall()
	add_light("Sun")
	var fill := add_light("Fill")
	show_sky(MIDNIGHT)
	check((await seen("dimmed")).v < 0.4)
	var switch := DayNightSwitch.new()
	fill.add_child(switch)
	await ticks(notice_ticks)
	check((await seen("switched")).v > 0.9)
	switch.free()
	fill.add_to_group("day_night_ignore")
	await ticks(notice_ticks)
	check((await seen("ignored")).v > 0.9)
	fill.remove_from_group("day_night_ignore")
	await ticks(notice_ticks)
	cycle.free()
	check((await seen("released")).v > 0.9)


func test_a_sun_that_is_hidden_at_night_stays_hidden_and_a_dark_one_draws_no_shadows():
	add_wall()
	var sun := add_light("Sun")
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	show_sky(MIDNIGHT, {night_brightness = 0.0})
	await seen("dark_sun")
	equal(shadow_draws(), 0)
	sun.hide()
	sun.show()
	await seen("dark_sun_shown_again")
	equal(shadow_draws(), 0)
	sun.hide()
	show_sky(NOON)
	await seen("hidden_sun")
	equal([sun.visible, shadow_draws()], [false, 0])
	sun.show()
	await seen("shown_sun")
	check(shadow_draws() > 0)


# On one renderer.
func test_setting_the_sky_or_the_fog_to_what_it_is_never_shows():
	var environment := Parts.add_environment(self, Parts.panorama_sky())
	var black := StandardMaterial3D.new()
	black.albedo_color = Color.BLACK
	add_mesh(BoxMesh.new(), Vector3(-20, 0, -50), black).mesh.size = Vector3(40, 80, 1)
	cycle.sky_style.fog_distance = 300.0
	show_sky("2025-03-29 17:50")
	await frames(2)
	var first := await shoot("level_light_before_setting")
	for _frame in 3:
		environment.sky = environment.sky
		environment.fog_enabled = false
		var image := await shoot("level_light_after_setting")
		near(image.compute_image_metrics(first, false).mean, 0.0, 0.5)


# On one renderer.
func test_a_stopped_clock_lets_the_renderer_rest():
	Parts.add_environment(self, Parts.panorama_sky())
	add_light("Sun")
	add_light("Fill")
	show_sky(MIDNIGHT)
	await ticks(2 * notice_ticks)
	for _tick in notice_ticks:
		await RenderingServer.frame_post_draw
		check(not RenderingServer.has_changed())


func test_a_styles_fog_is_added_to_a_levels_own_fog_or_sky():
	var black := StandardMaterial3D.new()
	black.albedo_color = Color.BLACK
	black.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var wall := add_mesh(BoxMesh.new(), Vector3.FORWARD * 100.0, black)
	wall.mesh.size = Vector3(60, 60, 1)
	var environment := Parts.add_environment(self, ProceduralSkyMaterial.new())
	environment.fog_density = 0.0002
	for has_fog in [true, false]:
		environment.fog_enabled = has_fog
		cycle.sky_style.unset("fog_distance")
		show_sky(NOON, {replace_sky = has_fog})
		check(color_of(await shoot("level_light_clear"), wall).v < 0.15)
		cycle.sky_style.fog_distance = 40.0
		check(color_of(await shoot("level_light_fogged"), wall).v > 0.6)


func test_replace_sky_leaves_the_ambient_light_alone_where_no_sky_gives_it():
	add_wall()
	add_light("Sun").light_energy = 0.0
	var environment := Parts.add_environment(self, ProceduralSkyMaterial.new())
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	environment.ambient_light_color = Color(0.8, 0.75, 0.7)
	for tonemapper in [Environment.TONE_MAPPER_LINEAR, Environment.TONE_MAPPER_AGX]:
		environment.tonemap_mode = tonemapper
		for datetime in [NOON, "2025-03-29 18:10", MIDNIGHT]:
			show_sky(datetime, {replace_sky = true})
			var replaced := await seen("ambient_replaced")
			cycle.replace_sky = false
			near(await seen("ambient_kept"), replaced, 0.005, datetime)


func test_a_cameras_own_sky_follows_the_day_as_the_worlds_does():
	look(toward(20.0, 270.0), 50.0)
	for material in [ProceduralSkyMaterial.new(), PhysicalSkyMaterial.new(), Parts.shader_sky()]:
		var environment := Parts.environment_with(material)
		var holder := WorldEnvironment.new()
		holder.environment = environment
		add_child(holder)
		show_sky("2025-03-29 18:10", {replace_sky = false})
		var of_world := await seen("of_world_" + material.get_class())
		holder.free()
		camera.environment = environment
		await ticks(notice_ticks)
		near(await seen("of_camera_" + material.get_class()), of_world, 0.01, material.get_class())
		camera.environment = null


# On one renderer.
func test_bright_shade_is_warm_and_has_form_when_clouds_hide_a_low_sun():
	var environment := Parts.add_environment(self)
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.61, 0.7, 0.82)
	var ball := add_mesh(SphereMesh.new(), Vector3.FORWARD * 2.0, StandardMaterial3D.new())
	look(Vector3.FORWARD, 30.0)
	show_sky(NOON, {cloud_cover = 0.6, cloud_dimming = 1.0})
	lower_sun_to(4.0)
	check(cycle.get_sun_visibility() < 0.05, "a cloud hides the sun")
	var image := await shoot("bright_shade_at_sunset")
	var middle := color_of(image, ball)
	check(middle.r > middle.g and middle.g > middle.b, "gold, and not violet: %s" % middle)
	var sunward := light_of(color_at(image, Vector2(8, 32)))
	var away := light_of(color_at(image, Vector2(56, 32)))
	check(sunward > 1.4 * away, "%s and %s" % [sunward, away])
