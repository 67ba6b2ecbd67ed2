extends "res://support/level_suite.gd"
## Wetness and snow on a level whose materials know nothing of the weather.

const OVERLAY = preload("res://addons/day_night_cycle/materials/weather_overlay.tres")
const DISPLACED = """
shader_type spatial;
void vertex() { VERTEX.y += 1.5; }
void fragment() { ALBEDO = vec3(0.03, 0.17, 0.02); }
"""
const OWN_SNOW = """
shader_type spatial;
#include "res://addons/day_night_cycle/shaders/weather.gdshaderinc"
void fragment() {
	vec3 place = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	ALBEDO = vec3(dnc_surface(place, mat3(INV_VIEW_MATRIX) * NORMAL).snow, 0.0, 0.0);
}
"""


func sheet(metres: float, material: Material) -> PlaneMesh:
	var mesh := PlaneMesh.new()
	mesh.size = Vector2.ONE * metres
	mesh.material = material
	return mesh


## Its half toward -X is cut out.
func half_leaf(transparency: int) -> StandardMaterial3D:
	var image := Image.create(2, 1, false, Image.FORMAT_RGBA8)
	image.set_pixel(1, 0, Color.WHITE)
	var material := paint(GREEN)
	material.albedo_texture = ImageTexture.create_from_image(image)
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	material.transparency = transparency
	return material


func test_snow_lies_on_all_that_is_drawn_and_not_on_what_is_cut_out():
	look_down_from(5.0)
	camera.set_orthogonal(12.0, 0.1, 100.0)
	lawn.material_override = paint(Color.RED)
	lawn.add_to_group("day_night_ignore")
	add_mesh(sheet(3, half_leaf(BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR)), Vector3(-4, 1, -3))
	var prepass := half_leaf(BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS)
	add_mesh(sheet(3, prepass), Vector3(0, 1, -3))
	add_mesh(sheet(3, shader_material(DISPLACED)), Vector3(4, 1, -3))
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, sheet(2, paint(GREEN)))
	grid.set_cell_item(Vector3i(-2, 0, 1), 0)
	add_child(grid)
	var many := MultiMeshInstance3D.new()
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = sheet(2, paint(GREEN))
	many.multimesh.instance_count = 1
	many.multimesh.set_instance_transform(0, Transform3D().translated(Vector3(3, 1, 3)))
	add_child(many)
	await begin(DayNightWeather.SNOW)
	var image := await shoot("snow_on_all")
	for place in [[-3.2, -3], [0.8, -3], [4, -3], [-3, 3], [3, 3]]:
		check(is_snowy(image, Vector3(place[0], 0, place[1])), str(place))
	for place in [[-4.8, -3], [-0.8, -3], [0, 3]]:
		check(color_on(image, Vector3(place[0], 0, place[1])).g < 0.2, "ignored: %s" % [place])
	equal(prepass.render_priority, 0, "the author's value stays")
	weather.covers_surfaces = false
	await settle()
	check(not is_snowy(await shoot("snow_off"), Vector3(3, 0, 3)))


func test_snow_is_white_with_relief_to_the_horizon_under_each_tonemapper():
	await lay_snow()
	cycle.cloud_dimming = 0.0
	camera.position.y = 8.0
	camera.rotation_degrees.x = -25.0
	var environment := cycle.get_active_environment()
	for mode in [
		Environment.TONE_MAPPER_LINEAR,
		Environment.TONE_MAPPER_FILMIC,
		Environment.TONE_MAPPER_ACES,
		Environment.TONE_MAPPER_AGX
	]:
		environment.tonemap_mode = mode
		await settle(18)
		var image := await shoot("snow_under_%d" % mode)
		var greens := range(4, 92).map(func(x): return image.get_pixel(x, 80).g)
		var range_of: String = "%d: %s to %s" % [mode, greens.min(), greens.max()]
		check(
			greens.max() > 0.82 and greens.filter(func(it): return it > 0.995).size() < 9, range_of
		)
		check(greens.max() - greens.min() > 0.025, range_of)
		check(is_snowy(image, Vector3(0, 0, -300)), "far off under %d" % mode)


func test_a_porch_is_bare_from_30_and_75_metres_and_is_sheltered():
	add_box(Vector3(6, 0.2, 6), Vector3(0, 3, 0), paint(GREEN))
	cycle.get_active_sun_light().shadow_enabled = false
	for metres in [30.0, 75.0]:
		camera.look_at_from_position(Vector3(0, 0.25, 1) * metres, Vector3.ZERO)
		camera.fov = 1000.0 / metres
		await lay_snow(12)
		var image := await shoot("porch_%d" % metres)
		check(color_on(image, Vector3.ZERO).b < 0.3, str(color_on(image, Vector3.ZERO)))
		check(is_snowy(image, Vector3(6, 0, 0)), str(metres))
	check(weather.is_sheltered(Vector3(2.8, 0, 0)) and not weather.is_sheltered(Vector3(3.2, 0, 0)))
	check(not weather.is_sheltered(Vector3(0, 3.1, 0)), "the roof itself is in the open")


func test_snow_thins_softly_under_a_tree_but_not_into_a_house_under_it():
	look_down_from(2.0)
	camera.set_orthogonal(12.0, 0.1, 100.0)
	add_box(Vector3(12, 1, 24), Vector3(-6, 6, 0)).name = "OakTree"
	add_box(Vector3(12, 0.2, 4), Vector3(-6, 3, -4))
	cycle.get_active_sun_light().shadow_enabled = false
	await lay_snow()
	var image := await shoot("under_a_tree")
	var snow_at := func(x: int) -> float: return mean_color(image, Rect2i(x, 50, 3, 44)).b
	var row: Array = [20, 41, 46, 80].map(snow_at)
	var bare := color_on(image, Vector3(-4, 0, -4))
	equal(whiteness(bare), 0.0, "in the house")
	check(row[0] > bare.b + 0.05 and row[0] < row[3] - 0.1, "thin: %s" % [row])
	check(row[0] < row[1] and row[1] < row[2] and row[2] < row[3], "soft: %s" % [row])


# On one renderer.
func test_a_road_shows_through_snow_and_more_so_while_that_is_thin():
	look_down_from(10.0)
	add_box(Vector3(20, 0.02, 40), Vector3(-10, 0, 0), paint(Color(0.2, 0.2, 0.2)))
	weather.fixed_kind = DayNightWeather.OVERCAST
	var roads := []
	for hours in [3.0, 40.0]:
		weather.force(DayNightWeather.SNOW, cycle.total_seconds - hours * 3600.0, 1e6)
		await settle()
		var image := await shoot("road_%d" % hours)
		roads.append(mean_color(image, Rect2i(0, 0, 44, 96)).g)
		check(roads[-1] < mean_color(image, Rect2i(52, 0, 44, 96)).g - 0.03, str(roads))
	check(roads[0] > 0.3 and roads[0] < roads[1] - 0.05, str(roads))


func test_what_moves_gets_no_snow_and_leaves_no_bare_patch():
	look_down_from(8.0)
	var body := CharacterBody3D.new()
	add_child(body)
	var actor := add_box(Vector3(2, 1, 2), Vector3(-3, 1, -3), paint(GREEN))
	actor.reparent(body)
	var tint := paint(Color(1, 0, 0, 0.3))
	tint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	actor.material_overlay = tint
	var car := add_box(Vector3(2, 1, 2), Vector3(-3, 1, 2), paint(GREEN))
	get_tree().process_frame.connect(car.translate.bind(Vector3(0.06, 0, 0)))
	await begin(DayNightWeather.SNOW, 80)
	var image := await shoot("movers")
	var tinted := color_of(image, actor)
	check(tinted.b < 0.25 and tinted.r > 0.25, "it keeps its own overlay: %s" % tinted)
	equal(whiteness(color_of(image, car)), 0.0)
	for x in [-3.0, -1.5]:
		check(is_snowy(image, Vector3(x, 0, 2)), "where it was")
	equal(actor.material_overlay, tint)


func test_the_overlay_and_the_include_cover_nothing_twice():
	look_down_from(6.0)
	var plain := add_box(Vector3(40, 0.2, 40), Vector3.ZERO, paint(Color.GRAY))
	weather.fixed_kind = DayNightWeather.RAIN
	await settle()
	var once := mean_color(await shoot("wet_once"))
	plain.material_override.next_pass = OVERLAY
	await settle(18)
	near(mean_color(await shoot("wet_with_overlay")), once, 0.01)
	weather.covers_surfaces = false
	await settle()
	near(mean_color(await shoot("wet_by_overlay")), once, 0.04)
	weather.covers_surfaces = true
	weather.fixed_kind = DayNightWeather.SNOW
	add_box(Vector3(3, 0.2, 3), Vector3.UP, shader_material(OWN_SNOW))
	await settle(18)
	var own := color_on(await shoot("own_snow"), Vector3.UP)
	check(own.r > 0.4 and own.g < 0.2, "the shader's own red snow: %s" % own)


func test_wet_ground_is_darker_and_mirrors_a_lamp():
	lawn.material_override = paint(Color.GRAY)
	camera.rotation_degrees.x = -20.0
	weather.fixed_kind = DayNightWeather.RAIN
	var lamp := OmniLight3D.new()
	lamp.position = Vector3(0, 1.6, -8)
	lamp.omni_range = 20.0
	add_child(lamp)
	var seen := {}
	for covers in [false, true]:
		weather.covers_surfaces = covers
		cycle.time_of_day = 0.0
		await settle()
		var image := await shoot("lamp_%s" % covers)
		seen[covers] = [0.0, 2.5].map(func(x): return color_on(image, Vector3(x, 0, -4), 2).r)
	check(seen[true][1] < 0.9 * seen[false][1], "darker beside it: %s" % seen)
	check(seen[true][0] > 1.2 * seen[false][0], "brighter in the mirror: %s" % seen)


# On one renderer.
func test_a_dry_day_draws_nothing_more_and_snow_one_quad():
	var counts := []
	for kind in [DayNightWeather.CLEAR, DayNightWeather.SNOW]:
		weather.fixed_kind = kind
		await frames(3)
		var type := Viewport.RENDER_INFO_TYPE_VISIBLE
		counts.append(viewport.get_render_info(type, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME))
	equal(counts, [12, 14])


# On one renderer.
func test_fog_drifts_in_banks():
	camera.position.y = 5.0
	lawn.material_override = black
	weather.climate.wind_metres_per_second = 8.0
	cycle.sky_quality = DayNightCycle.QUALITY_LOW
	await begin(DayNightWeather.FOG, 18)
	var even := await shoot("no_banks")
	cycle.sky_quality = DayNightCycle.QUALITY_HIGH
	var rows := []
	for _shot in 2:
		await settle(12)
		var image := await shoot("banks")
		rows.append(
			range(96).map(func(x): return image.get_pixel(x, 57).g - even.get_pixel(x, 57).g)
		)
		Engine.time_scale = 100.0
	check(rows[0].max() - rows[0].min() > 0.05, "uneven: %s" % [rows[0]])
	check(range(96).any(func(x): return absf(rows[0][x] - rows[1][x]) > 0.05), "they have moved")
