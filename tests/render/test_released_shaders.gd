extends "res://support/sky_suite.gd"
## Shaders and materials as games have written them. Add to these, but never change them.

## By include, some statements that use each of its names. They add to `sum`.
const USES = {
	frame = "sum += dnc_output(DNC_READ(DNC_FIRST_PLANET + 1).xyz) + DNC_READ(int(way.x)).xyz;",
	air =
	"""
	float row = dnc_dome_row(way) + dnc_phase(0.5, 0.5) + DNC_DOME_SIZE.x;
	sum += dnc_air(way, way, row) + dnc_halo(way, way, row) + dnc_clarity(row);
	sum += dnc_shoulder(dnc_sky_color(way)) + textureLod(dnc_dome, way.xy, 0.0).rgb;
	""",
	cumulus =
	"""
	DncSight sight = dnc_look_through(way.xz, way, DNC_CLOUD_SHAPE);
	sight = DncSight(sight.start, sight.run, sight.weights, sight.threshold, sight.lumps,
		sight.billows, sight.distance_km, sight.thickness, sight.depth, sight.height);
	sum += dnc_field(way.xz, sight.weights) + dnc_fullness(sight, way.xz, 0.5);
	sum += dnc_billows(way.xz, way.xy, 0.5).xyz + dnc_cloud_transmittance(way.xz, way);
	sum += DNC_BASE_KM + DNC_DEPTH_KM + DNC_CURVATURE + float(DNC_STEPS);
	sum += DNC_WISPS_SHARE + DNC_FRINGE_DEPTH + textureLod(dnc_cloud_field, way.xy, 0.0).r;
	sum += textureLod(dnc_cloud_billows, way.xy, 0.0).rgb;
	""",
	cloud_shadows = "sum += dnc_cloud_shadow(way) * DNC_SUNLIGHT.rgb * DNC_BASE_KM;",
	clouds =
	"""
	DncSight seen = dnc_look_through(way.xz, way, DNC_CLOUD_SHAPE);
	sum += dnc_cloud_toward(seen, way, 0.1, 0.5) + textureLod(dnc_cirrus, way.xy, 0.0).rgb;
	sum += dnc_cumulus_color(seen, way, DNC_CLOUD_SHAPE, DNC_CLOUD_SUN, way, way);
	sum += dnc_with_clouds(dnc_sky_color(way), way).rgb;
	sum += dnc_with_clouds_from(way, way, way.xz, DNC_CLOUD_SUN).rgb;
	""",
	discs =
	"""
	sum += dnc_on_disc(way, DNC_SUN, 1.0) + dnc_inside(0.5, 0.1) + dnc_corona(way, DNC_SUN);
	sum += dnc_sun_disc(way, DNC_SUN, 0.01).rgb + dnc_moon_disc(way, DNC_MOON, 0.01).rgb;
	sum += dnc_sunlight_on_moon(way.xy) + textureLod(dnc_moon_map, way.xy, 0.0).rgb;
	""",
	stars =
	"""
	sum += dnc_point(way, 3.0, 0.01) + dnc_star(way, 0.01, 0.5, 1.0) + DNC_FACE_CELLS;
	sum += dnc_planet(DNC_READ(DNC_FIRST_PLANET), way, way, 0.01) + dnc_night(way, DNC_STARS, 0.01);
	sum += texelFetch(dnc_star_map, ivec2(0), 0).rgb + textureLod(dnc_milky_way, way.xy, 0.0).rgb;
	""",
	tonemapper = "sum += dnc_before_tonemapper(DNC_AMBIENT.rgb);",
	heavens =
	"""
	sum += dnc_moon_halo(way, way) + dnc_starlight(way, 0.5, 0.01) + dnc_dither(way.xy);
	sum += dnc_sunlight(way, DNC_SUN, DNC_MOON, 0.01).rgb + dnc_with_moon(way, way, DNC_MOON, 0.01);
	sum += dnc_hazy_depths(way, way, way) + dnc_screened(way, way);
	""",
}
const ENTRY_POINTS = {
	spatial = "void fragment() { ALBEDO = use(VIEW); }\nvoid vertex() { VERTEX += use(NORMAL); }",
	sky = "void sky() { COLOR = use(EYEDIR); }",
	canvas_item = "void fragment() { COLOR.rgb = use(UV.xyx); }",
	particles = "void process() { COLOR.rgb = use(VELOCITY); }",
}
const TEXELS = """SUN SUN_DISC MOON MOON_DISC MOON_NORTH MOON_PHASE ECLIPSE TO_GALAXY STARS GROUND
CLOUD_DRIFT CLOUD_MIX CLOUD_SHAPE CLOUD_SUN CLOUD_LIGHT CLOUD_SHADE CIRRUS SUNLIGHT MOONLIGHT
AMBIENT INDOORS READ(21) READ(22) READ(23) READ(24) READ(25) VIEW FOG"""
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
	var color := color_at(await shoot("released_card"), Vector2(32, 32))
	card.free()
	return color


func test_each_include_compiles_alone_and_with_all_the_others():
	show_sky("12:00")
	for include in USES:
		var names := ["air", "discs", "stars", include] if include == "heavens" else [include]
		check(compiles("spatial", names, USES[include]), include)
	for shader_type in ENTRY_POINTS:
		check(compiles(shader_type, USES.keys(), "\n".join(USES.values())), shader_type)


func test_each_name_reads_its_texel_of_the_first_row():
	show_sky("17:50", {cloud_cover = 0.6, indoor_blend = 0.3, latitude = 30.0})
	var statements := "vec4 apart;\n"
	var names := TEXELS.replace("\n", " ").split(" ")
	for index in names.size():
		var texel := "texelFetch(dnc_frame, ivec2(%d, 0), 0)" % index
		statements += "apart = (DNC_%s - %s) / (abs(%s) + 0.1);\n" % [names[index], texel, texel]
		statements += "sum.r += step(0.002, length(apart));\n"
	statements += "sum.g = length(DNC_SUN.xyz);"
	near(await read_card(["frame"], statements), Color.GREEN, 0.03)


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
	var color := mean_color(await shoot("released_water"))
	check(color.r > 0.5 and color.r > 2.0 * color.b, str(color))
