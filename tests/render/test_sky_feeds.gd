extends "res://support/sky_suite.gd"
## Clouds against the queries, and what a user's own shaders are fed.

const SPATIAL = "shader_type spatial;\nrender_mode unshaded, fog_disabled;\n"
const FRAME = '#include "%sframe.gdshaderinc"\n' % SHADERS
const CLOUD_SHADOW = """
#include "%scloud_shadows.gdshaderinc"
// Names that the includes must not take for their own.
uniform float height = 9.0;
uniform vec2 place;
void fragment() {
	ALBEDO = dnc_output(vec3(dnc_cloud_shadow((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz)));
}
"""


## A ground that shows the cloud shadow alone, seen from above through so many metres.
func add_shadow_ground(width_metres: float) -> MeshInstance3D:
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * width_metres
	cycle.sky_materials = [shader_material(SPATIAL + CLOUD_SHADOW % SHADERS)]
	return add_mesh(plane, Vector3.ZERO, cycle.sky_materials[0])


func look_down(width_metres: float) -> void:
	camera.set_orthogonal(width_metres, 1.0, 20.0)
	camera.position.y = 10.0
	camera.basis = Basis.looking_at(Vector3.DOWN, Vector3.FORWARD)


## A card that fills the view with a shader's value, halved and centred on grey.
func card_showing(declaration: String, value: String) -> ShaderMaterial:
	var body := "void fragment() { ALBEDO = dnc_output(0.5 + 0.5 * vec3(%s)); }" % value
	var material := shader_material(SPATIAL + FRAME + declaration + ";\n" + body)
	for child in get_children().filter(func(it): return it is MeshInstance3D):
		child.free()
	add_mesh(QuadMesh.new(), Vector3.FORWARD * 0.3, material)
	return material


func read_card() -> Vector3:
	var color := color_at(await shoot("card"), Vector2(32, 32)).srgb_to_linear()
	return Vector3(color.r, color.g, color.b) * 2.0 - Vector3.ONE


func test_the_suns_visibility_agrees_with_its_disc_and_with_the_cloud_shadow():
	viewport.size = Vector2i(16, 16)
	add_shadow_ground(0.01)
	cycle.sky_style.cirrus_amount = 0.0
	# Against black clouds, a faint sun is not clipped and can be measured.
	for property in ["sky_energy", "sun_energy"]:
		cycle.sky_style.set(property, Curve.new())
		cycle.sky_style.get(property).add_point(Vector2(0.5, 0.02 * int(property == "sun_energy")))
	cycle.sky_style.cloud_color = Color.BLACK
	var counts := [0, 0, 0]
	var worst := Vector2.ZERO
	for cloud_seed in 14:
		show_sky("%02d:00" % (8 + cloud_seed % 4), {cloud_seed = cloud_seed, cloud_cover = 0.0})
		camera.set_perspective(1.0, 0.1, 10.0)
		look(cycle.get_active_sun_light().global_basis.z, 1.0)
		var clear := light_of(color_at(await shoot("sun_clear"), Vector2(8, 8)))
		cover_until_visibility_is([0.999, 0.7, 0.3, 0.001][cloud_seed / 4])
		var drawn := light_of(color_at(await shoot("sun_veiled"), Vector2(8, 8))) / clear
		look_down(0.01)
		var shadow := light_of(color_at(await shoot("sun_shadow"), Vector2(8, 8)))
		var visibility := cycle.get_sun_visibility()
		worst = worst.max((Vector2(drawn, shadow) - Vector2.ONE * visibility).abs())
		counts[roundi(2.0 * visibility)] += 1
	print("visibility: the disc within %.3f, the shadow within %.3f" % [worst.x, worst.y])
	near(worst, Vector2.ZERO, 0.1)
	check(counts.min() >= 2, "hidden, veiled and clear: %s" % [counts])


func cover_until_visibility_is(share: float) -> void:
	cycle.cloud_cover = 0.5
	for halving in 14:
		cycle.cloud_cover += 0.25 / 2 ** halving * signf(cycle.get_sun_visibility() - share)


func test_cloud_shadows_cover_their_share_of_the_ground_and_move_with_the_wind():
	add_shadow_ground(40000.0)
	look_down(30000.0)
	show_sky("12:00", {cloud_cover = 0.4})
	var lit: int = bright_spot(await shoot("shadows_wide"), 0.735).pixels
	near(lit / 4096.0, 0.6, 0.07)
	look_down(6400.0)
	cycle.wind = Vector2(600.0, 0.0)
	var before := await shoot("shadows_before")
	cycle.advance(6.0)
	var after := await shoot("shadows_after")
	var difference := func(shift_pixels):
		var moved := after.get_region(Rect2i(10 + shift_pixels, 0, 44, 64))
		return moved.compute_image_metrics(before.get_region(Rect2i(10, 0, 44, 64)), true).mean
	check(difference.call(10) < 0.35 * difference.call(0), "a kilometre toward +X")


# On one renderer.
func test_the_picture_follows_a_tween_of_cloud_cover():
	look(toward(35.0, 0.0), 60.0)
	show_sky("12:00")
	var tween := create_tween()
	tween.tween_property(cycle, "cloud_cover", 1.0, 1.0)
	tween.pause()
	var blueness := []
	for cover in [0.0, 0.4, 0.7, 1.0]:
		tween.custom_step(cover - tween.get_total_elapsed_time())
		near(cycle.cloud_cover, cover, 1e-5)
		var color := mean_color(await shoot("cover_%d" % (10 * cover)))
		blueness.append(color.b / color.r)
	for index in 3:
		check(blueness[index] > 1.02 * blueness[index + 1], str(blueness))
	check(blueness[0] > 1.8 and blueness[3] < 1.2, str(blueness))


## The mean colours of the cumulus clouds' thin edges and of their cores.
func edges_and_cores(picture_name: String) -> Array:
	var image := await shoot(picture_name)
	var style := cycle.sky_style
	cycle.sky_style = style.duplicate()
	cycle.sky_style.cloud_color = Color.BLACK
	var black := await shoot("clouds_black")
	cycle.sky_style = style
	var sums := [Color(0, 0, 0, 0), Color(0, 0, 0, 0)]
	for index in 64 * 64:
		var pixel := Vector2i(index % 64, index / 64)
		var sky := cycle.get_sky_color(camera.project_ray_normal(pixel))
		var through := light_of(black.get_pixelv(pixel)) / light_of(sky)
		if through < 0.7:
			sums[int(through < 0.2)] += image.get_pixelv(pixel)
	return sums.map(func(sum): return sum / sum.a)


func test_clouds_have_silver_linings_and_redden_at_sunset_under_cirrus():
	cycle.sky_style.cirrus_amount = 0.0
	cycle.sky_style.sun_size = 0.0
	show_sky("15:00", {cloud_cover = 0.4})
	look(cycle.get_sun_direction(), 40.0)
	var backlit := await edges_and_cores("clouds_backlit")
	check(light_of(backlit[0]) > 1.1 * light_of(backlit[1]), str(backlit))
	lower_sun_to(-1.5)
	look(toward(40.0, 270.0), 40.0)
	var cores: Color = (await edges_and_cores("clouds_sunset"))[1]
	check(cores.r > 1.2 * cores.b, "lit from below: %s" % cores)
	var without := mean_color(await shoot("clouds_no_cirrus"))
	cycle.sky_style.cirrus_amount = 1.0
	check(mean_color(await shoot("clouds_cirrus")).r > 1.05 * without.r)


func test_each_uniform_holds_what_the_node_says():
	show_sky("2025-07-08 18:00", {north_degrees = 42.0, latitude = 5.0})
	var sun := cycle.get_active_sun_light()
	var as_vector := func(color): return Vector3(color.r, color.g, color.b)
	var expected := {
		"vec3 day_night_sun_direction": sun.global_basis.z,
		"vec3 day_night_moon_direction": cycle.get_moon_direction(),
		"float day_night_daylight": Vector3.ONE * cycle.get_daylight(),
		"int day_night_season": Vector3.ONE,
		"float day_night_season_progress": Vector3.ONE * cycle.season_progress,
		"vec3 day_night_moon_color": Vector3.ZERO,
		"vec3 day_night_zenith_color":
		as_vector.call(cycle.get_sky_color(toward(52.0, 60.0)).srgb_to_linear()),
	}
	var fog := cycle.get_active_world_environment().environment.fog_light_color
	expected["vec3 day_night_fog_color"] = as_vector.call(fog.srgb_to_linear())
	var horizon := Color(0, 0, 0)
	for azimuth in range(0, 360, 10):
		horizon += cycle.get_sky_color(toward(0.1, azimuth)).srgb_to_linear() / 36.0
	expected["vec3 day_night_horizon_color"] = as_vector.call(horizon)
	# Without shadows, no renderer needs the light's energy fitted.
	sun.shadow_enabled = false
	await frames(1)
	var sunlight := sun.light_color.srgb_to_linear() * sun.light_energy
	expected["vec3 day_night_sun_color"] = as_vector.call(sunlight)
	var declarations := expected.keys() + ["vec3 day_night_ambient_color"]
	var values := declarations.map(func(it): return "vec3(%s)" % it.get_slice(" ", 1))
	values[values.find("vec3(day_night_season)")] = "vec3(float(day_night_season))"
	var header := "uniform int shown;\nuniform " + ";\nuniform ".join(declarations)
	var choices := "vec3(0.0)"
	for index in values.size():
		choices = "shown == %d ? %s : (%s)" % [index, values[index], choices]
	var card := card_showing(header, choices)
	cycle.sky_materials.append(card)
	await ticks(notice_ticks)
	for index in expected.size():
		card.set_shader_parameter("shown", index)
		near(await read_card(), expected[declarations[index]], 0.04, declarations[index])
	card.set_shader_parameter("shown", expected.size())
	var dusk := await read_card()
	cycle.time_of_day = 0.0
	check(dusk.z > 2.0 * (await read_card()).z and dusk.z > dusk.x, "ambient light: %s" % dusk)


# On one renderer.
func test_a_uniform_added_to_a_fed_shader_is_fed_too():
	show_sky("12:00")
	var card := card_showing("uniform float day_night_season_progress", "0.0")
	cycle.sky_materials = [card]
	near(await read_card(), Vector3.ZERO, 0.03)
	var code := card.shader.code.replace("season_progress", "daylight")
	card.shader.code = code.replace("vec3(0.0)", "vec3(day_night_daylight)")
	await ticks(notice_ticks)
	near(await read_card(), Vector3.ONE, 0.03)


# On one renderer.
func test_a_shared_material_is_still_fed_after_another_cycle_lets_go_of_it():
	show_sky("09:00", {sky_materials = [card_showing("const int UNUSED = 0", "DNC_SUN.xyz")]})
	var preview := SubViewport.new()
	preview.own_world_3d = true
	await frames(1)
	preview.add_child(make({sky_materials = cycle.sky_materials}))
	add_child(preview)
	await frames(1)
	preview.free()
	near(await read_card(), cycle.get_sun_direction(), 0.03)


func test_globals_follow_the_node_while_they_are_on():
	show_sky("2025-07-08 09:00", {shader_globals = true})
	var names := "global uniform float day_night_daylight;\nglobal uniform int day_night_season;\n"
	names += "global uniform float day_night_season_progress"
	card_showing(names, "day_night_daylight, float(day_night_season), day_night_season_progress")
	near(await read_card(), Vector3(1.0, 1.0, cycle.season_progress), 0.03)
	show_sky("2025-05-20 23:00")
	near(await read_card(), Vector3(0.0, 0.0, cycle.season_progress), 0.03)
	card_showing("global uniform vec3 day_night_sun_direction", "day_night_sun_direction")
	var at_night := cycle.get_sun_direction()
	near(await read_card(), at_night, 0.03)
	show_sky("12:00", {shader_globals = false})
	near(await read_card(), at_night, 0.03)


func test_globals_that_are_turned_on_again_replace_what_was_written_meanwhile():
	show_sky("12:00", {shader_globals = true})
	card_showing("global uniform float day_night_daylight", "vec3(day_night_daylight)")
	near(await read_card(), Vector3.ONE, 0.03)
	cycle.shader_globals = false
	await frames(2)
	RenderingServer.global_shader_parameter_set("day_night_daylight", 0.0)
	cycle.shader_globals = true
	near(await read_card(), Vector3.ONE, 0.03)


func add_own_sky(code: String) -> void:
	var node := WorldEnvironment.new()
	node.environment = Environment.new()
	node.environment.background_mode = Environment.BG_SKY
	node.environment.sky = Sky.new()
	node.environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	node.environment.sky.sky_material = shader_material("shader_type sky;\n" + code)
	cycle.replace_sky = false
	add_child(node)


func test_a_users_sky_shader_is_kept_and_fed():
	var body := "void sky() { COLOR = vec3(day_night_daylight, 0.0, 1.0 - day_night_daylight); }"
	add_own_sky("uniform float day_night_daylight = 0.5;\n" + body)
	for view in [["12:00", Color.RED], ["23:00", Color.BLUE]]:
		show_sky(view[0])
		near(mean_color(await shoot("own_shader")), view[1], 0.02)


func test_a_texture_update_bakes_nothing_and_a_visible_change_does():
	# This sky brightens with every tick, so a mirror shows when it was last baked.
	add_own_sky(FRAME + "void sky() { COLOR = vec3(0.1 + DNC_STARS.w * 0.5); }")
	var chrome := StandardMaterial3D.new()
	chrome.metallic = 1.0
	chrome.roughness = 0.0
	add_mesh(SphereMesh.new(), Vector3(0, 0, -1.5), chrome).layers = 2
	viewport.size = Vector2i(16, 16)
	show_sky("10:00", {paused = false})
	cycle.get_active_sun_light().light_cull_mask = 1
	# The sun moves 0.06 degrees in 30 frames, and then 1.9.
	for run in [[1.0, 0], [30.0, 4]]:
		cycle.speed = run[0]
		var before := await shoot("bakes")
		var changes := Vector2i.ZERO
		for _frame in 30:
			var now := await shoot("bakes")
			changes.x += int(now.get_pixel(0, 0) != before.get_pixel(0, 0))
			changes.y += int(now.get_pixel(8, 8) != before.get_pixel(8, 8))
			before = now
		check(changes.x > 20, "the background follows: %s" % changes)
		equal(changes.y, run[1], "bakes")
