extends "res://support/sky_suite.gd"
## The weather's fog from any height, a level's volumetric fog, and fog under MSAA.

const NOON = "2025-03-29 11:00"
const MIDNIGHT = "2025-03-29 00:00"

var weather := DayNightWeather.new()
var environment := Environment.new()
var black := StandardMaterial3D.new()


func before_each():
	super()
	viewport.size = Vector2i(32, 32)
	weather.drop_amount = 0.0
	# This leaves the banks out, so that one pixel measures the even fog.
	cycle.sky_quality = DayNightCycle.QUALITY_LOW
	weather.volume_db = -80.0
	weather.fixed_kind = DayNightWeather.FOG
	cycle.add_child(weather)
	black.albedo_color = Color.BLACK
	black.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var holder := WorldEnvironment.new()
	holder.environment = environment
	add_child(holder)


func add_block(size: Vector3, place: Vector3) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return add_mesh(box, place, black)


## How much of the black thing in the middle of the view is hidden, from 0 to 1.
func hidden_share(picture_name: String) -> float:
	await ticks(notice_ticks)
	var seen := color_at(await shoot(picture_name), Vector2(16, 16))
	return light_of(seen) / light_of(cycle.get_sky_color(Vector3.FORWARD))


## What the weather's visibility says that a walker loses at this distance.
func hidden_for_a_walker(metres: float) -> float:
	return 1.0 - exp(-3.0 * metres / weather.get_conditions().visibility_metres)


# On one renderer.
func test_the_ground_shows_from_high_up_and_a_walker_is_in_thick_fog_at_any_altitude():
	var ground := add_block(Vector3(3000, 1, 3000), Vector3.ZERO)
	var wall := add_block(Vector3(10, 10, 1), Vector3.ZERO)
	show_sky(NOON)
	for altitude in [900.0, -600.0]:
		ground.position.y = altitude
		wall.position = Vector3(0, altitude + 2.0, -60)
		camera.projection = Camera3D.PROJECTION_PERSPECTIVE
		camera.position.y = altitude + 2.0
		look(Vector3.FORWARD, 20.0)
		near(await hidden_share("fog_on_foot"), hidden_for_a_walker(60.0), 0.04, str(altitude))
		camera.position.y = altitude + 250.0
		look(toward(-40.0, 0.0), 20.0)
		for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
			camera.projection = projection
			var hidden := await hidden_share("fog_from_above")
			check(hidden > 0.05 and hidden < 0.25, str([altitude, projection, hidden]))
		cycle.sky_quality = DayNightCycle.QUALITY_HIGH
		check(await hidden_share("banks_from_above") < 0.45, "with the banks too")
		cycle.sky_quality = DayNightCycle.QUALITY_LOW


# On one renderer.
func test_the_ground_is_found_beyond_the_camera_in_a_grid_and_by_its_collider():
	var town := add_block(Vector3(20, 1, 20), Vector3(0, -300, -60))
	camera.position.y = -260.0
	look(town.position - camera.position, 10.0)
	show_sky(NOON)
	check(await hidden_share("fog_far_back") < 0.25, "a town ahead")

	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	town.mesh.material = black
	grid.mesh_library.set_item_mesh(0, town.mesh)
	grid.set_cell_item(Vector3i.ZERO, 0)
	grid.position = Vector3(0, -700, -60)
	town.free()
	add_child(grid)
	camera.position.y = -660.0
	check(await hidden_share("fog_over_a_grid") < 0.25, "a grid")

	var hill := StaticBody3D.new()
	hill.add_child(CollisionShape3D.new())
	hill.get_child(0).shape = BoxShape3D.new()
	hill.position.y = 98.0
	add_child(hill)
	add_block(Vector3(10, 10, 1), Vector3(0, 100, -60))
	await ticks(2)
	camera.position.y = 100.0
	look(Vector3.FORWARD, 10.0)
	near(await hidden_share("fog_on_a_hill"), hidden_for_a_walker(60.0), 0.04, "a collider")


func test_volumetric_fog_follows_the_day_and_the_weather_where_it_is_drawn():
	var is_drawn := RenderingServer.get_current_rendering_method() == "forward_plus"
	if is_drawn:
		RenderingServer.environment_set_volumetric_fog_volume_size(16, 32)
		environment.volumetric_fog_enabled = true
	environment.volumetric_fog_temporal_reprojection_enabled = false
	environment.volumetric_fog_emission = Color.WHITE
	environment.volumetric_fog_density = 0.0
	var authored := environment.duplicate()
	add_block(Vector3.ONE, Vector3.DOWN * 2.0)
	add_block(Vector3(30, 30, 1), Vector3(0, 0, -64))
	look(Vector3.FORWARD, 20.0)
	show_sky(NOON)
	near(await hidden_share("volumetric_in_fog"), hidden_for_a_walker(64.0), 0.05, "not doubled")
	equal(environment.volumetric_fog_density > 0.003, is_drawn, "lamps get beams in it")

	environment.volumetric_fog_density = 0.005
	weather.fixed_kind = DayNightWeather.CLEAR
	await ticks(notice_ticks)
	var by_day := mean_color(await shoot("volumetric_by_day"))
	equal(light_of(by_day) > 0.25, is_drawn, "the edit shows: %s" % by_day)
	equal(environment.volumetric_fog_emission, Color.WHITE)
	show_sky(MIDNIGHT)
	var by_night := mean_color(await shoot("volumetric_by_night"))
	check(light_of(by_night) < 0.015 and by_night.b >= by_night.r, str(by_night))

	weather.fixed_kind = DayNightWeather.FOG
	await ticks(1)
	cycle.free()
	near(environment.volumetric_fog_density, 0.005, 1e-9)
	equal(environment.volumetric_fog_emission, authored.volumetric_fog_emission)


## Triangles whose corners lie in a line, as exporters leave them along an edge.
func add_slivers() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for i in 20000:
		var start := Vector3(random.randf_range(-4, 0), random.randf_range(-4, 4), -10)
		var run := Vector3(4, random.randf_range(-2, 2), 0)
		for share in [0.0, 0.5, 1.0]:
			tool.add_vertex(start + run * share)
	add_mesh(tool.commit(), Vector3.ZERO, black)


func test_with_msaa_fog_is_as_thick_and_slivers_make_no_white_blobs():
	var is_forward_plus := RenderingServer.get_current_rendering_method() == "forward_plus"
	viewport.msaa_3d = Viewport.MSAA_4X
	add_block(Vector3.ONE, Vector3.DOWN * 2.0)
	var wall := add_block(Vector3(90, 90, 1), Vector3.ZERO)
	look(Vector3.FORWARD, 40.0)
	show_sky(NOON)
	for metres in [15.0, 80.0]:
		wall.position.z = -metres
		near(await hidden_share("msaa_fog"), hidden_for_a_walker(metres), 0.05, str(metres))
	environment.glow_enabled = is_forward_plus
	viewport.size = Vector2i(128, 128)
	add_slivers()
	show_sky(MIDNIGHT)
	equal(bright_spot(await shoot("msaa_slivers"), 0.5).pixels, 0)
