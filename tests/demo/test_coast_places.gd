extends "coast_suite.gd"
## Coast's cave and its misty wood.


func test_the_walker_gets_into_the_cave_and_the_camera_follows():
	var cave: Node3D = scene.find_child("Cave")
	var room: DayNightVolume3D = cave.get_node("Volume")
	for depth_metres in [-3.0, 4.0]:
		walker.walk_to(cave.to_global(Vector3(0, 0, depth_metres)))
		await ticks(600)
	var inside := AABB(-room.size / 2.0, room.size)
	check(room.indoors and inside.has_point(room.to_local(walker.position)), str(walker.position))
	var focus := walker.position + Vector3.UP * CoastCamera.FOCUS_HEIGHT_METRES
	var sight := PhysicsRayQueryParameters3D.create(focus, camera.position)
	sight.collision_mask = cave.get_node("Body").collision_layer
	equal(camera.get_world_3d().direct_space_state.intersect_ray(sight), {}, "no rock hides it")


func test_the_wood_dims_the_sun_and_the_shore_does_not():
	cycle.paused = true
	cycle.cloud_cover = 0.0
	cycle.time_of_day = 9.0
	await ticks(20)
	var on_shore := cycle.get_active_sun_light().light_energy
	var wood: Vector3 = scene.find_child("MistyWood").global_position
	walker.position = Vector3(wood.x, walker.terrain.get_floor_height(wood), wood.z)
	await ticks(120)
	check(cycle.get_active_sun_light().light_energy < 0.6 * on_shore)
