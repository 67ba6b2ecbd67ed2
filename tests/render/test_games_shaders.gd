extends "res://support/sky_suite.gd"
## Shaders and materials as the manual has games write them.

## By include, statements with each of its names that the manual shows. They add to `sum`.
const DOCUMENTED = {
	frame = "sum += dnc_output(DNC_SUN.xyz) + float(dnc_is_low_quality());",
	air = "sum += dnc_sky_color(way);",
	cloud_shadows = "sum += dnc_cloud_shadow(way);",
	tonemapper = "sum += dnc_before_tonemapper(way);",
	weather =
	"""
	DncSurface surface = dnc_surface(way, way);
	sum += surface.wetness + surface.puddle + dnc_ground(way.xz).snow + dnc_ripples(way.xz, 1.0).x;
	""",
}
const ENTRY_POINTS = {
	spatial = "void fragment() { ALBEDO = use(VIEW); }\nvoid vertex() { VERTEX += use(NORMAL); }",
	sky = "void sky() { COLOR = use(EYEDIR); }",
	canvas_item = "void fragment() { COLOR.rgb = use(UV.xyx); }",
	particles = "void process() { COLOR.rgb = use(VELOCITY); }",
}
const SAVED_WATER = """[gd_resource type="ShaderMaterial" load_steps=2 format=3]
[ext_resource type="Shader" path="res://addons/day_night_cycle/shaders/water.gdshader" id="1"]
[resource]
shader = ExtResource("1")
shader_parameter/deep_color = Color(0.9, 0, 0, 1)
shader_parameter/shallow_color = Color(0.9, 0, 0, 1)
shader_parameter/clarity_metres = 0.5
shader_parameter/wave_length_metres = 2.0
shader_parameter/wave_steepness = 0.1
shader_parameter/wave_speed = 0.0
shader_parameter/horizon_metres = 900.0
shader_parameter/dnc_moon_map = null
"""


func includes(names: Array) -> String:
	return "".join(names.map(func(it): return '#include "%s%s.gdshaderinc"\n' % [SHADERS, it]))


func uniforms_of(shader: Shader) -> Array:
	return shader.get_shader_uniform_list().map(func(it): return it.name)


## A shader that doesn't compile lists no uniforms.
func compiles(shader_type: String, names: Array, statements: String) -> bool:
	var code := "shader_type %s;\n%s" % [shader_type, includes(names)]
	code += "vec3 use(vec3 way) {\nvec3 sum = vec3(0.0);\n%s\nreturn sum;\n}\n" % statements
	return "dnc_frame" in uniforms_of(shader_material(code + ENTRY_POINTS[shader_type]).shader)


func read_card(names: Array, statements: String) -> Color:
	var code := "shader_type spatial;\nrender_mode unshaded, fog_disabled;\n" + includes(names)
	code += "void fragment() {\nvec3 sum = vec3(0.0);\n%s\nALBEDO = dnc_output(sum);\n}"
	cycle.sky_materials = [shader_material(code % statements)]
	var card := add_mesh(QuadMesh.new(), Vector3.FORWARD * 0.3, cycle.sky_materials[0])
	var color := color_at(await shoot("games_card"), Vector2(32, 32))
	card.free()
	return color


func test_each_documented_name_compiles_alone_and_beside_every_include():
	show_sky("12:00")
	for include in DOCUMENTED:
		check(compiles("spatial", [include], DOCUMENTED[include]), include)
	var files := Array(DirAccess.get_files_at(SHADERS))
	var names := (
		files
		. filter(func(it): return it.ends_with(".gdshaderinc"))
		. map(func(it): return it.get_basename())
	)
	for shader_type in ENTRY_POINTS:
		check(compiles(shader_type, names, "\n".join(DOCUMENTED.values())), shader_type)


func test_the_includes_give_what_the_node_says():
	show_sky("17:00")
	var way := toward(20.0, 250.0)
	var statements := "sum = dnc_sky_color(vec3(%f, %f, %f));" % [way.x, way.y, way.z]
	near(await read_card(["air"], statements), cycle.get_sky_color(way), 0.02)
	require_equal(cycle.set_datetime_string("2025-09-07 18:12"), OK)
	var umbra := await read_card(["discs"], "sum = dnc_sunlight_on_moon(DNC_ECLIPSE.xy);")
	near(umbra, Color(0.1, 0.012, 0.004).linear_to_srgb(), 0.03, "an eclipse of the moon")


func test_a_saved_water_material_keeps_its_parameters():
	FileAccess.open("user://saved_water.tres", FileAccess.WRITE).store_string(SAVED_WATER)
	var water: ShaderMaterial = load("user://saved_water.tres")
	for found in RegEx.create_from_string("parameter/(\\w+) = [^n]").search_all(SAVED_WATER):
		check(found.get_string(1) in uniforms_of(water.shader), found.get_string(1))
	add_mesh(PlaneMesh.new(), Vector3.DOWN, water).mesh.size = Vector2(100, 100)
	look(toward(-60.0, 0.0), 30.0)
	show_sky("10:00", {sky_materials = [water]})
	var color := mean_color(await shoot("saved_water"))
	check(color.r > 0.5 and color.r > 2.0 * color.b, str(color))
