extends "res://support/sky_suite.gd"
## What the sky does to a scene: ambient light, reflections, fog and water.

const Showroom = preload("res://support/showroom.gd")
const PhysicalUnits = preload("res://support/physical_units.gd")


func add_sea() -> ShaderMaterial:
	var water: ShaderMaterial = WATER.duplicate()
	var plane := PlaneMesh.new()
	plane.size = Vector2(8000, 8000)
	plane.subdivide_width = 8
	plane.subdivide_depth = 8
	add_mesh(plane, Vector3.ZERO, water)
	cycle.sky_materials = [water]
	camera.position.y = 4.0
	return water


## The white ball's and the chrome ball's light.
func balls_light(room: Showroom, picture_name: String) -> Vector2:
	var image := await shoot(picture_name)
	return Vector2(light_of(color_of(image, room.white)), light_of(color_of(image, room.chrome)))


func add_showroom() -> Showroom:
	var room := Showroom.new(cycle, camera)
	add_child(room)
	return room


func test_both_balls_are_right_on_the_first_frame_and_within_three_of_a_jump():
	var room := add_showroom()
	show_sky("12:00", {cloud_cover = 0.3})
	var first := await balls_light(room, "balls_first")
	await frames(16)
	var noon := await balls_light(room, "balls_noon")
	near(first, noon, 0.01, "the first frame")
	cycle.time_of_day = 0.0
	await frames(2)
	var soon := await balls_light(room, "balls_midnight")
	check(soon.x < 0.25 * noon.x and soon.y < 0.1 * noon.y, "%s after %s" % [soon, noon])
	await frames(16)
	near(soon, await balls_light(room, "balls_midnight_later"), 0.001)
	check(soon.x > 0.008, "a moonless night is playable: %s" % soon)


func test_indoors_is_lit_alike_at_noon_and_midnight():
	var room := add_showroom()
	show_sky("12:00", {indoor_blend = 1.0})
	var noon := await balls_light(room, "indoors_noon")
	var pool := color_at(await shoot("indoors_noon"), Showroom.SEA_PIXEL, 2)
	cycle.time_of_day = 0.0
	await frames(2)
	near(await balls_light(room, "indoors_midnight"), noon, 0.002)
	near(noon.x, light_of(cycle.sky_style.indoor_color), 0.02)
	near(color_at(await shoot("indoors_midnight"), Showroom.SEA_PIXEL, 2), pool, 0.01, "water")


func test_the_picture_is_the_same_under_physical_light_units():
	var physical := PhysicalUnits.render_showroom()
	equal(physical.log, "")
	add_showroom()
	for hours in Showroom.HOURS:
		show_sky("%02d:00" % hours)
		await frames(2)
		var plain := await shoot("plain_units_%d" % hours)
		for part in Showroom.PARTS:
			var colors := [physical.pictures[hours], plain].map(color_at.bind(Showroom.PARTS[part]))
			near(levels_apart(colors[0], colors[1]), 0.0, 6.0, "the %s at %d" % [part, hours])


func test_a_paused_sky_stands_still_and_writes_nothing():
	var code := "shader_type spatial;\nuniform vec3 day_night_sun_direction;"
	cycle.sky_materials = [shader_material(code)]
	viewport.size = Vector2i(16, 16)
	look(toward(40.0, 0.0), 60.0)
	show_sky("10:00", {cloud_cover = 0.5, shader_globals = true, paused = false})
	await RenderingServer.frame_post_draw
	await ticks(1)
	check(RenderingServer.has_changed(), "a running sky writes")
	cycle.paused = true
	var before := await shoot("paused")
	for _frame in 100:
		await ticks(1)
		check(not RenderingServer.has_changed())
	equal((await shoot("paused_later")).get_data(), before.get_data())


func test_its_textures_take_less_than_16_megabytes():
	# The tree keeps the pictures that earlier skies have made.
	for key in get_tree().get_meta_list():
		get_tree().remove_meta(key)
	# The renderer frees a texture only after the frames that may still use it.
	await frames(4)
	var sun := DirectionalLight3D.new()
	add_child(sun)
	await shoot("memory_before")
	var before := RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED
	)
	cycle.sky_materials = [WATER]
	show_sky("10:00", {cloud_cover = 0.3})
	await frames(2)
	await shoot("memory_after")
	var after := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)
	print("textures: %.1f MB" % ((after - before) / 1e6))
	check(after - before > 4e6 and after - before < 16e6, "%d bytes" % (after - before))


func test_fog_lies_alike_on_an_opaque_and_a_transparent_cube():
	var cubes := []
	for transparency in [BaseMaterial3D.TRANSPARENCY_DISABLED, BaseMaterial3D.TRANSPARENCY_ALPHA]:
		var material := StandardMaterial3D.new()
		material.albedo_color = Color.BLACK
		material.transparency = transparency
		var box := BoxMesh.new()
		box.size = Vector3.ONE * 20.0
		cubes.append(add_mesh(box, Vector3(30.0 * cubes.size() - 15.0, 0, -100), material))
	look(Vector3.FORWARD, 40.0)
	show_sky("12:00")
	var clear := color_of(await shoot("cubes_clear"), cubes[0])
	cycle.sky_style.fog_distance = 100.0
	var image := await shoot("cubes_fog")
	near(color_of(image, cubes[1]), color_of(image, cubes[0]), 0.01)
	var horizon := light_of(cycle.get_sky_color(Vector3.FORWARD))
	near((light_of(color_of(image, cubes[0])) - light_of(clear)) / horizon, 0.58, 0.08)


func test_a_fog_volume_shows_against_the_sky_where_the_renderer_has_them():
	var has_volumes := RenderingServer.get_current_rendering_method() == "forward_plus"
	show_sky("12:00")
	var environment := cycle.get_active_world_environment().environment
	look(toward(45.0, 0.0), 60.0)
	if has_volumes:
		RenderingServer.environment_set_volumetric_fog_volume_size(16, 16)
		environment.volumetric_fog_enabled = true
		environment.volumetric_fog_density = 0.0
		environment.volumetric_fog_temporal_reprojection_enabled = false
		var volume := FogVolume.new()
		volume.material = FogMaterial.new()
		volume.size = Vector3.ONE * 6.0
		volume.position = toward(45.0, 0.0) * 15.0
		add_child(volume)
		await frames(2)
	var image := await shoot("fog_volume")
	for pixel in [Vector2(32, 32), Vector2(4, 4)]:
		var model := cycle.get_sky_color(camera.project_ray_normal(pixel))
		var is_fogged := levels_apart(color_at(image, pixel), model) > 20.0
		equal(is_fogged, has_volumes and pixel.x == 32, str(pixel))


func test_the_sea_meets_the_sky_without_a_seam():
	add_sea()
	hide_stars()
	for view in [["12:00", 0.0, 6000.0], ["18:15", 270.0, 6000.0], ["18:15", 90.0, 0.0]]:
		show_sky(view[0])
		cycle.sky_style.fog_distance = view[2]
		look(toward(0.0, view[1]), 2.0)
		var image := await shoot("seam_%d" % view[1])
		for y in range(28, 36):
			var rows := [y, y + 1].map(func(row): return mean_color(image, Rect2i(0, row, 64, 1)))
			near(levels_apart(rows[0], rows[1]), 0.0, 6.0, "%s, row %d" % [view, y])


func test_a_bed_shows_through_shallow_water_and_haze_follows_the_surface():
	var water := add_sea()
	var red := StandardMaterial3D.new()
	red.albedo_color = Color.RED
	var plane := PlaneMesh.new()
	plane.size = Vector2(3000, 3000)
	var bed := add_mesh(plane, Vector3.DOWN * 0.3, red)
	show_sky("10:00")
	look(toward(-60.0, 0.0), 20.0)
	var shallow := mean_color(await shoot("bed_shallow"))
	bed.position.y = -300.0
	var deep := mean_color(await shoot("bed_deep"))
	check(shallow.r > 2.0 * shallow.b and deep.b > 1.5 * deep.r, "%s, %s" % [shallow, deep])
	# A thicker fog would whiten the sky that the water reflects.
	cycle.sky_style.fog_distance = 300.0
	water.set_shader_parameter("clarity_metres", 30.0)
	var hazy := mean_color(await shoot("bed_hazy"))
	near(levels_apart(hazy, deep), 0.0, 25.0, "5 m of haze, not 350")


func test_shallow_water_mixes_with_its_bed_alike_on_every_renderer():
	var water := add_sea()
	water.set_shader_parameter("wave_steepness", 0.0)
	water.set_shader_parameter("deep_color", Color(0.16, 0.58, 0.58))
	water.set_shader_parameter("shallow_color", Color(0.16, 0.58, 0.58))
	var sand := StandardMaterial3D.new()
	sand.albedo_color = Color(0.8, 0.72, 0.52)
	var plane := PlaneMesh.new()
	plane.size = Vector2(100, 100)
	add_mesh(plane, Vector3.DOWN, sand)
	show_sky("10:00")
	camera.basis = Basis.looking_at(Vector3.DOWN, Vector3.FORWARD)
	camera.fov = 5.0
	var colors := {}
	for murk in [0.001, 0.3, 0.6, 0.999]:
		water.set_shader_parameter("clarity_metres", -1.0 / log(1.0 - murk))
		colors[murk] = mean_color(await shoot("murk_%d" % (10 * murk)))
	for murk in [0.3, 0.6]:
		var levels := levels_apart(colors[murk], colors[0.001].lerp(colors[0.999], murk))
		print("shallow water: %.1f levels" % levels)
		near(levels, 0.0, 4.0, "a mix of sRGB colours, at %.1f" % murk)


## The light on the sea under a bearing, over that well to its side.
func glint(azimuth_degrees: float, picture_name: String) -> float:
	look(toward(-4.0 * signf(camera.position.y), azimuth_degrees), 40.0)
	var image := await shoot(picture_name)
	var top := 30 if camera.position.y > 0.0 else 10
	var under := light_of(mean_color(image, Rect2i(31, top, 2, 24)))
	return under / light_of(mean_color(image, Rect2i(12, top, 4, 24)))


## Compatibility counts a shadow pass's calls among the visible ones.
func draw_calls() -> int:
	var calls := Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	return (
		viewport.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, calls)
		+ viewport.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, calls)
	)


func test_the_glint_lies_under_the_sun_and_goes_with_its_light_and_shadows():
	add_sea()
	add_mesh(BoxMesh.new(), Vector3(-10, 0, 3))
	show_sky("18:00")
	lower_sun_to(1.0)
	check(await glint(cycle.get_sun_azimuth(), "glint_sun") > 1.6)
	check(draw_calls() > 2, "the sea, the box and its shadow")
	camera.position.y = -2.0
	near(await glint(cycle.get_sun_azimuth(), "glint_from_below"), 1.0, 0.15)
	camera.position.y = 4.0
	lower_sun_to(-5.0)
	near(await glint(cycle.get_sun_azimuth(), "glint_gone"), 1.0, 0.2)
	equal([draw_calls(), cycle.get_active_sun_light().visible], [2, false])
	var glow := color_at(await shoot("glint_gone"), pixel_toward(toward(2.0, 270.0)))
	check(glow.r > 0.4 and glow.r > glow.b, "twilight: %s" % glow)


func test_the_moon_has_a_glitter_path_alone_and_beside_the_sun():
	add_sea()
	show_sky("2025-04-12 19:00")
	check(await glint(cycle.get_moon_azimuth(), "glint_moon") > 2.0)
	lower_sun_to(0.5)
	check(cycle.get_moon_altitude() > 1.0)
	check(await glint(cycle.get_moon_azimuth(), "glint_both_moon") > 1.2)
	check(await glint(cycle.get_sun_azimuth(), "glint_both_sun") > 1.6)
	show_sky("2025-04-20 22:00")
	near(await glint(cycle.get_moon_azimuth(), "glint_no_moon"), 1.0, 0.15)
