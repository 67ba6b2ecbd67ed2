extends "res://support/canvas_suite.gd"
## The tint of SCENE_2D, on pixels.

## Rounding to bytes, in three channels.
const TOLERANCE = 0.008
const HUD_PIXEL = Vector2i(4, 4)


func before_each():
	super()
	var hud := CanvasLayer.new()
	viewport.add_child(hud)
	add_patch(hud, Rect2(0, 0, 8, 8))


func test_the_ground_takes_the_tint_and_the_hud_does_not():
	add_cycle()
	near((await picture("tint_12", viewport)).get_pixelv(CENTRE), GROUND_COLOR, TOLERANCE)
	for hours in [6.3, 18.1, 23.0]:
		cycle.time_of_day = hours
		var image := await picture("tint_%d" % hours, viewport)
		near(image.get_pixelv(CENTRE), GROUND_COLOR * cycle.get_tint_2d(), TOLERANCE)
		check(image.get_pixelv(CENTRE).g < GROUND_COLOR.g - 0.03)
		near(image.get_pixelv(HUD_PIXEL), GROUND_COLOR, TOLERANCE)


func test_a_night_save_loaded_at_noon_is_right_on_the_first_frame():
	add_cycle({time_of_day = 23.0})
	var save := cycle.save_state()
	var night := (await picture("tint_night", viewport)).get_pixelv(CENTRE)
	check(night.b > night.r and night.r < 0.4, str(night))
	cycle.time_of_day = 12.0
	await frames(2)
	get_tree().paused = true
	cycle.load_state(save)
	await RenderingServer.frame_post_draw
	equal(viewport.get_texture().get_image().get_pixelv(CENTRE), night)


func test_an_occluder_shades_the_side_away_from_the_sun():
	var light := DirectionalLight2D.new()
	light.shadow_enabled = true
	viewport.add_child(light)
	var wall := LightOccluder2D.new()
	wall.occluder = OccluderPolygon2D.new()
	wall.occluder.polygon = [Vector2(-9, -30), Vector2(9, -30), Vector2(9, 30), Vector2(-9, 30)]
	wall.position = CENTRE
	viewport.add_child(wall)
	add_cycle({time_of_day = 9.0})
	var image := await picture("tint_occluder", viewport)
	var shade := GROUND_COLOR * cycle.get_active_canvas_modulate().color
	near(image.get_pixelv(CENTRE + Vector2(-60, 0)), shade, TOLERANCE)
	near(image.get_pixelv(CENTRE + Vector2(60, 0)), GROUND_COLOR, TOLERANCE)


func test_hdr_2d_shows_the_same_colours():
	viewport.use_hdr_2d = true
	add_cycle()
	for hours in [12.0, 6.3]:
		cycle.time_of_day = hours
		await frames(1)
		await RenderingServer.frame_post_draw
		var pixel := viewport.get_texture().get_image().get_pixelv(CENTRE)
		var expected := GROUND_COLOR.srgb_to_linear() * cycle.get_tint_2d().srgb_to_linear()
		if RenderingServer.get_current_rendering_method() == "gl_compatibility":
			expected = GROUND_COLOR * cycle.get_tint_2d()
		near(pixel, expected, TOLERANCE)


func test_materials_and_globals_are_fed():
	add_cycle({shader_globals = true})
	await frames(1)
	var fed := ShaderMaterial.new()
	fed.shader = Shader.new()
	fed.shader.code = """shader_type canvas_item;
		render_mode unshaded;
		uniform float day_night_daylight = 0.5;
		global uniform vec3 day_night_sun_direction;
		void fragment() { COLOR.rgb = vec3(day_night_daylight, day_night_sun_direction.y, 0.0); }"""
	viewport.get_child(0).material = fed
	cycle.sky_materials = [fed]
	near((await picture("tint_fed", viewport)).get_pixelv(CENTRE), Color.YELLOW, TOLERANCE)
	cycle.time_of_day = 0.0
	near((await picture("tint_fed", viewport)).get_pixelv(CENTRE), Color.BLACK, TOLERANCE)
