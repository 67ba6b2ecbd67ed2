extends "res://support/sky_suite.gd"
## What phones, browsers and a separate render thread need of the shaders and their textures.

const Rerun = preload("res://support/rerun.gd")

const CARD = """
shader_type spatial;
render_mode unshaded, fog_disabled;
#include "%sair.gdshaderinc"
#include "%sstars.gdshaderinc"
uniform float expected;
void fragment() { ALBEDO = dnc_output(vec3(%s)); }
"""
const FLOAT_FORMATS = [Image.FORMAT_RF, Image.FORMAT_RGF, Image.FORMAT_RGBF, Image.FORMAT_RGBAF]
## Of 16 units, Compatibility keeps the last 9 in 3D and the last 3 in a sky. In 2D it keeps the
## first and the last 7. A material's textures take the others, whether it reads them or not.
const FREE_TEXTURE_UNITS = {Shader.MODE_SPATIAL: 7, Shader.MODE_SKY: 13, Shader.MODE_CANVAS_ITEM: 8}
const LONGEST_WAIT_MSEC = 60000


func before_each():
	super()
	show_sky("06:00")


func card_showing(value: String) -> ShaderMaterial:
	var material := shader_material(CARD % [SHADERS, SHADERS, value])
	add_mesh(QuadMesh.new(), Vector3.FORWARD * 0.3, material)
	return material


func read_card() -> Color:
	return color_at(await shoot("weak_gpu_card"), Vector2(32, 32)).srgb_to_linear()


func textures_of(shader: Shader) -> Array:
	var textures := shader.get_shader_uniform_list().filter(func(it): return it.type == TYPE_OBJECT)
	return textures.map(func(it): return it.name)


func fed_texture(material: Material, uniform: String) -> RID:
	return RenderingServer.material_get_param(material.get_rid(), uniform)


func shader_paths_in(folder: String) -> Array:
	var files := Array(DirAccess.get_files_at(folder))
	var paths := files.filter(func(it): return it.ends_with(".gdshader")).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		if inner != "addons":
			paths += shader_paths_in(folder.path_join(inner))
	return paths


# On one renderer.
func test_compatibility_gets_no_texture_of_32_bit_floats():
	var sky := ShaderMaterial.new()
	sky.shader = SKY_SHADER
	show_sky("12:00", {sky_materials = [sky, WATER.duplicate()]})
	await frames(1)
	for material in cycle.sky_materials:
		check("dnc_frame" in textures_of(material.shader))
		# Only a weather node makes a map of roofs.
		for uniform in textures_of(material.shader).filter(func(it): return it != "dnc_roofs"):
			var format := RenderingServer.texture_get_format(fed_texture(material, uniform))
			check(format not in FLOAT_FORMATS, uniform)


func test_the_frames_numbers_arrive_within_a_millionth():
	var errors := "DNC_INDOORS.a - expected, length(DNC_SUN.xyz) - 1.0, length(DNC_TO_GALAXY) - 1.0"
	var card := card_showing("5e5 * abs(vec3(%s))" % errors)
	show_sky("09:00", {sky_materials = [card], north_degrees = 200.0})
	for blend in [0.7654321, 0.4999, 0.0123456, 0.00005]:
		cycle.indoor_blend = blend
		cycle.advance(5000.0)
		card.set_shader_parameter("expected", blend)
		near(await read_card(), Color.BLACK, 0.5, str(blend))
	card.set_shader_parameter("expected", 0.000052)
	near((await read_card()).r, 1.0, 0.1, "an error of two millionths shows")


func test_nothing_is_read_from_outside_a_texture_as_small_as_an_unfed_one():
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	# Software drivers give zero outside, which can't be told from an unfed texture's own zero.
	var image := Image.create_empty(4, 4, false, Image.FORMAT_RGBA8)
	image.fill(Color(0.5, 0.5, 1.0, 0.5))
	var star := "dnc_star(normalize(vec3(0.2, 0.3, -1.0)), 0.004, 0.0, 0.0).g"
	var card := card_showing("DNC_FOG.b, min(%s, 1.0), DNC_SUN.b" % star)
	near(await read_card(), Color.BLACK, 0.01, "unfed")
	for uniform in ["dnc_frame", "dnc_star_map"]:
		card.set_shader_parameter(uniform, ImageTexture.create_from_image(image))
	near(await read_card(), Color.WHITE, 0.03)


# On one renderer.
func test_every_shader_fits_a_gpu_with_16_texture_units():
	var demos := ProjectSettings.globalize_path("res://").path_join("../godot_project")
	var paths := shader_paths_in("res://addons") + shader_paths_in(demos.simplify_path())
	check(paths.size() >= 15, str(paths))
	for path in paths:
		var shader: Shader = load(path)
		var textures := textures_of(shader)
		check(textures.size() <= FREE_TEXTURE_UNITS[shader.get_mode()], "%s: %s" % [path, textures])
	equal(textures_of(WATER.shader).size(), 7, "as the manual says")


# On one renderer.
func test_a_separate_render_thread_gets_each_upload_as_it_was_made():
	var arguments := ["--rendering-method", "gl_compatibility", "--render-thread", "separate"]
	equal(Rerun.problems_of(upload_twice_while_the_render_thread_is_busy, arguments), [])


func upload_twice_while_the_render_thread_is_busy():
	require(not RenderingServer.is_on_render_thread())
	var card := card_showing("0.0")
	cycle.sky_materials = [card]
	await frames(2)
	var textures := [fed_texture(card, "dnc_frame"), fed_texture(card, "dnc_dome")]
	var first_texels := []
	var note_first_texels := func():
		var images := textures.map(RenderingServer.texture_2d_get)
		first_texels.append(images.map(func(image): return image.get_pixel(0, 0)))
	var upload_both := func():
		for hours in [9.0, 18.0]:
			cycle.time_of_day = hours
			# This updates the scene at once.
			cycle.get_active_sun_light()
			RenderingServer.call_on_render_thread(note_first_texels)
			if first_texels.size() < 2:
				RenderingServer.force_sync()
	upload_both.call()
	var gate := Semaphore.new()
	RenderingServer.call_on_render_thread(wait_at.bind(gate))
	upload_both.call()
	gate.post()
	RenderingServer.force_sync()
	check(first_texels[0][0] != first_texels[1][0] and first_texels[0][1] != first_texels[1][1])
	equal(first_texels.slice(2), first_texels.slice(0, 2))


func wait_at(gate: Semaphore) -> void:
	var deadline_msec := Time.get_ticks_msec() + LONGEST_WAIT_MSEC
	while not gate.try_wait() and require(Time.get_ticks_msec() < deadline_msec, "a deadlock"):
		OS.delay_msec(1)
