extends "res://support/drops_3d_suite.gd"
## The map of roofs in a large level. Its work is counted by the boxes that it has drawn.

const BOX_TRIANGLES = 12
## The camera and the sun leave it out, so that only the map draws what is on it.
const UNSEEN_LAYER = 2
const MOST_BOXES_A_FRAME = 1500
## Each patch is looked at again within this many frames, in a small level.
const ROUND_FRAMES = 32

var box := BoxMesh.new()


func before_each():
	await super()
	camera.cull_mask = 1
	cycle.get_active_sun_light().shadow_caster_mask = 1


## They lie below the camera, and fill a square 120 m wide.
func scatter_boxes(count: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _index in count:
		var place := Vector3(random.randf_range(-60, 60), -9.0, random.randf_range(-60, 60))
		add_mesh(box, place).layers = UNSEEN_LAYER


func add_grid(meshes: Array) -> GridMap:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	for item in meshes.size():
		grid.mesh_library.create_item(item)
		grid.mesh_library.set_item_mesh(item, meshes[item])
	add_child(grid)
	return grid


## How many boxes each of the next frames draws for the map.
func boxes_drawn(frame_count: int) -> Array:
	var counts := []
	for _frame in frame_count:
		await RenderingServer.frame_post_draw
		var triangles := RenderingServer.get_rendering_info(
			RenderingServer.RENDERING_INFO_TOTAL_PRIMITIVES_IN_FRAME
		)
		for type in [Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_TYPE_SHADOW]:
			triangles -= viewport.get_render_info(type, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
		counts.append(triangles / float(BOX_TRIANGLES))
	return counts


func total_of(counts: Array) -> float:
	return counts.reduce(func(sum, it): return sum + it)


## A wall in front of the camera hides all rain that is further off than 5 m.
func add_hut(place: Vector3) -> MeshInstance3D:
	add_box(Vector3(40, 40, 0.2), place + Vector3(0, 0, -5))
	return add_box(Vector3(14, 0.2, 14), place + Vector3(0, 22, 0))


# On one renderer.
func test_rain_that_starts_among_many_meshes_draws_a_few_in_each_frame_and_keeps_them():
	weather.drop_amount = 0.0
	var count := 0
	for added in [5000, 45000]:
		weather.fixed_kind = DayNightWeather.CLEAR
		camera.position.x = 64.0
		scatter_boxes(added)
		count += added
		equal(total_of(await boxes_drawn(2)), 0.0, "dry weather draws none")
		weather.fixed_kind = DayNightWeather.RAIN
		var counts := await boxes_drawn(count / 250 + 8)
		check(counts.max() < MOST_BOXES_A_FRAME and total_of(counts) >= count, str(counts))
		equal(total_of(await boxes_drawn(ROUND_FRAMES)), 0.0, "nothing has changed")
		camera.position.x = 81.0
		check(total_of(await boxes_drawn(ROUND_FRAMES)) < 10.0, "the new strip is empty")
		camera.position.x = 63.0
		counts = await boxes_drawn(ROUND_FRAMES)
		check(counts.max() < MOST_BOXES_A_FRAME, str(counts))
		# The strip has a tenth of them, and a box on the edge of a patch may be drawn for each side.
		var share := total_of(counts) / count
		check(share > 0.09 and share < 0.16, "only the strip that had been left: %s" % share)


# On one renderer.
func test_one_new_cell_in_a_large_grid_draws_only_its_patch_again():
	add_box(Vector3(40, 40, 0.2), Vector3(0, 0, -5))
	var slab := BoxMesh.new()
	slab.size = Vector3(14, 0.2, 14)
	var grid := add_grid([box, slab])
	for index in 300 * 300:
		grid.set_cell_item(Vector3i(index % 300 - 150, -5, index / 300 - 150), 0)
	camera.far = 6.0
	var counts := await boxes_drawn(3 * ROUND_FRAMES)
	check(counts.max() < 3 * MOST_BOXES_A_FRAME and total_of(counts) >= 128 * 128, str(counts))
	check(drop_share(await shoot("grid_open")) > 0.01)
	grid.set_cell_item(Vector3i(0, 11, 0), 1)
	counts = await boxes_drawn(2 * ROUND_FRAMES)
	check(total_of(counts) > 0.0 and total_of(counts) < 4 * 70, str(counts))
	equal(drop_share(await shoot("grid_roofed")), 0.0)


# On one renderer.
func test_no_drop_falls_through_a_roof_while_a_large_level_is_searched():
	weather.fixed_kind = DayNightWeather.CLEAR
	scatter_boxes(20000)
	var roof := add_box(Vector3(99, 0.2, 99), Vector3(0, 60, 0))
	await frames(2)
	weather.fixed_kind = DayNightWeather.STORM
	for frame in 12:
		equal(drop_share(await shoot("searching")), 0.0, "frame %d" % frame)
	roof.free()
	weather.fixed_kind = DayNightWeather.CLEAR
	await frames(2)
	weather.fixed_kind = DayNightWeather.STORM
	await frames(2)
	check(drop_share(await shoot("nearest_first")) > 0.01, "the nearest rain falls at once")


# On one renderer.
func test_the_roofs_are_known_before_the_rain_that_is_forecast():
	weather.fixed_kind = DayNightWeather.CLEAR
	scatter_boxes(2000)
	await frames(2)
	cycle.paused = false
	# It starts in 4 real seconds.
	weather.force(DayNightWeather.RAIN, cycle.total_seconds + 120.0, 60.0)
	var total := 0.0
	while weather.get_conditions().precipitation_mm_per_hour == 0.0:
		total += total_of(await boxes_drawn(1))
	check(total >= 2000.0, str(total))


func test_a_roof_stays_in_its_place_while_the_map_moves():
	var place := Vector3(-1090, -500, 700)
	add_hut(place)
	weather.volume_db = -79.0
	for away: Vector3 in [Vector3(40, 0, -20), Vector3(0, 90, 0), Vector3(128, 512, 0)]:
		camera.position = place + away
		check(drop_share(await shoot("map_away")) > 0.02, str(away))
		camera.position = place
		equal(drop_share(await shoot("map_back")), 0.0, str(away))
	await frames(45)
	equal(weather.get_muffling(), 1.0)


func test_a_cell_is_a_roof_where_its_grid_shows_it():
	add_box(Vector3(40, 40, 0.2), Vector3(0, 0, -5))
	var slab := BoxMesh.new()
	slab.size = Vector3(7, 0.2, 7)
	var grid := add_grid([box, slab])
	grid.mesh_library.set_item_mesh_transform(1, Transform3D().translated(Vector3(10, 0, 0)))
	grid.cell_scale = 2.0
	grid.cell_size = Vector3(4, 3, 2)
	grid.rotation_degrees.y = 90.0
	grid.position = Vector3(-11, 40, -10)
	var cell := Vector3i(-3, -6, -5)
	for degrees in [90.0, -90.0]:
		var turn := Basis(Vector3.UP, deg_to_rad(degrees))
		grid.set_cell_item(cell, 1, grid.get_orthogonal_index_from_basis(turn))
		var middle: Vector3 = (grid.transform * grid.get_meshes()[0]).origin
		var is_overhead := Vector2(middle.x, middle.z).length() < 1.0
		require_equal(is_overhead, degrees < 0.0, str(middle))
		await frames(ROUND_FRAMES)
		equal(drop_share(await shoot("cell_%d" % degrees)) == 0.0, is_overhead)
	grid.hide()
	await frames(ROUND_FRAMES)
	check(drop_share(await shoot("cell_hidden")) > 0.01)


func test_a_roof_that_is_resized_in_place_counts():
	var roof := add_hut(Vector3.ZERO)
	await frames(ROUND_FRAMES)
	equal(drop_share(await shoot("roof_whole")), 0.0)
	roof.mesh.size = Vector3(1, 0.2, 1)
	await frames(ROUND_FRAMES)
	check(drop_share(await shoot("roof_shrunk")) > 0.01)


func test_wind_is_muffled_under_a_roof_in_dry_weather():
	weather.fixed_kind = DayNightWeather.CLEAR
	weather.climate.wind_metres_per_second = 30.0
	weather.volume_db = -79.0
	add_hut(Vector3(30, 0, 0))
	for x in [30.0, 0.0]:
		camera.position.x = x
		await frames(70)
		equal(weather.get_muffling(), float(x > 0.0))


# On one renderer.
func test_a_new_node_draws_each_of_its_five_things_once_unseen_so_that_their_shaders_are_ready():
	weather.fixed_kind = DayNightWeather.CLEAR
	cycle.remove_child(weather)
	cycle.add_child(weather)
	var drawn := []
	for _frame in 4:
		await RenderingServer.frame_post_draw
		var type := Viewport.RENDER_INFO_TYPE_VISIBLE
		drawn.append(viewport.get_render_info(type, Viewport.RENDER_INFO_OBJECTS_IN_FRAME))
		equal(drop_share(viewport.get_texture().get_image()), 0.0)
	equal([total_of(drawn), drawn.max(), drawn.back()], [5.0, 5, 0])
