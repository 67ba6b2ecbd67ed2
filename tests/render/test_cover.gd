extends "res://support/drops_3d_suite.gd"
## What keeps the weather off the observer: vehicles, water, rock, and roofs that are edited.

const HALF_SECOND_FRAMES = 30


func before_each():
	await super()
	camera.far = 5.0


func has_rain(picture_name: String) -> bool:
	return drop_share(await shoot(picture_name)) > 0.0


func wait(frame_count := HALF_SECOND_FRAMES) -> void:
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(frame_count - 1)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS


func slab_arrays(x: float) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	var corners := [Vector3(-30, 9, -30), Vector3(30, 9, -30), Vector3(0, 9, 30)]
	# Two far points keep its box the same wherever the roof is.
	var ends := [Vector3(-99, 9, 0), Vector3(99, 9, 0), Vector3(99, 9, 0)]
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
		corners.map(func(it): return it + Vector3.RIGHT * x) + ends
	)
	return arrays


func weather_db() -> float:
	return AudioServer.get_bus_volume_db(AudioServer.bus_count - 1) - weather.volume_db


func test_a_carriage_at_20_metres_a_second_and_a_parked_vehicle_are_dry_inside():
	weather.volume_db = -79.0
	for vehicle: Node3D in [Node3D.new(), VehicleBody3D.new()]:
		camera.position = Vector3(0, 1.6, 0)
		add_box(Vector3(3, 0.1, 4), Vector3(0, 2.2, 0)).reparent(vehicle)
		add_box(Vector3(9, 9, 0.1), Vector3(0, -2.3, -1.9)).reparent(vehicle)
		add_child(vehicle)
		if vehicle is VehicleBody3D:
			vehicle.freeze = true
		else:
			for node: Node3D in [vehicle, camera]:
				get_tree().process_frame.connect(node.translate.bind(Vector3(0, 0, -20.0 / 60.0)))
		camera.fov = 50.0
		await wait(50)
		for _shot in 3:
			check(not await has_rain("in_" + vehicle.get_class()), vehicle.get_class())
		equal([weather.get_muffling(), weather.is_sheltered(camera.position)], [1.0, true])
		if get_tree().process_frame.is_connected(camera.translate):
			get_tree().process_frame.disconnect(camera.translate)
		vehicle.free()
	await wait()
	check(await has_rain("out_of_the_vehicle"))


# On one renderer.
func test_a_walker_is_not_sheltered_by_its_own_body():
	var body := CharacterBody3D.new()
	add_child(body)
	add_box(Vector3(0.8, 2.0, 0.8), Vector3(0, 1, 0)).reparent(body)
	await wait(8)
	check(await has_rain("in_a_body") and not weather.is_sheltered(Vector3.ZERO))


# On one renderer.
func test_no_drop_falls_3_metres_under_water_but_they_fall_through_a_sheet_of_mist():
	camera.rotation_degrees.x = -20.0
	for material: Material in [WATER, black]:
		var surface := PlaneMesh.new()
		surface.size = Vector2(99, 99)
		var sheet := add_mesh(surface, camera.position + Vector3.UP * 3.0, material)
		sheet.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		sheet.layers = 2
		camera.cull_mask = 1
		await wait()
		equal(await has_rain("under_a_sheet"), material != WATER)
		equal(weather.is_sheltered(camera.position), material == WATER)
		sheet.free()


func test_a_storm_is_nearly_silent_deep_in_a_mine_but_only_muffled_in_a_hut():
	weather.fixed_kind = DayNightWeather.STORM
	weather.volume_db = -79.0
	var rock := add_box(Vector3(900, 1, 900), Vector3(0, 4, 0))
	await wait(75)
	near(weather_db(), -5.0, 0.1)
	rock.position.y = 200.0
	await wait(110)
	check(weather_db() < -45.0 and not await has_rain("in_a_mine"), str(weather_db()))
	var ambient := cycle.get_active_environment().ambient_light_color
	weather.strike(Vector3(50, 0, 0))
	await frames(2)
	equal(cycle.get_active_environment().ambient_light_color, ambient, "no flash gets there")


# On one renderer.
func test_a_mesh_that_is_rebuilt_without_its_roof_is_noticed_in_half_a_second():
	var mesh := ArrayMesh.new()
	add_mesh(mesh, Vector3.ZERO, black)
	for x in [0.0, 60.0, 0.0]:
		mesh.clear_surfaces()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, slab_arrays(x))
		await wait()
		equal([await has_rain("rebuilt"), weather.is_sheltered(Vector3.ZERO)], [x > 0.0, x == 0.0])


# On one renderer.
func test_a_moved_cell_is_noticed_in_half_a_second_and_a_moved_instance_after_one_call():
	var slab := BoxMesh.new()
	slab.size = Vector3(14, 0.2, 14)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, slab)
	add_child(grid)
	for x in [0, 20]:
		grid.clear()
		grid.set_cell_item(Vector3i(x, 5, 0), 0)
		await wait()
		equal([await has_rain("cell"), weather.is_sheltered(Vector3.ZERO)], [x > 0, x == 0])
	var many := MultiMeshInstance3D.new()
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = slab
	many.multimesh.instance_count = 3
	add_child(many)
	for x in [30.0, 0.0, 30.0]:
		for index in 3:
			var place := Vector3([-50.0, x, 50.0][index], 9, 0)
			many.multimesh.set_instance_transform(index, Transform3D().translated(place))
		weather.refresh_roofs()
		await wait(4)
		equal([await has_rain("instance"), weather.is_sheltered(Vector3.ZERO)], [x > 0, x == 0])


# On one renderer.
func test_a_far_campfire_knows_its_roof_at_once_in_dry_weather():
	weather.fixed_kind = DayNightWeather.CLEAR
	var place := Vector3(5000, 300, -2000)
	var roof := add_mesh(TorusMesh.new(), place + Vector3.UP * 4.0)
	roof.scale *= 8.0
	await frames(1)
	equal(
		[0.0, 6.0, 9.0].map(func(x): return weather.is_sheltered(place + Vector3.RIGHT * x)),
		[false, true, false]
	)
	roof.add_to_group("day_night_ignore")
	check(not weather.is_sheltered(place + Vector3.RIGHT * 6.0))
