extends "coast_suite.gd"
## Coast's camera among the trees and by the cottage, judged by their meshes, not their colliders.

const MESH_LAYER := 1 << 20
const NEAR_TREES := ["Cherry1", "Oak2", "Cherry3", "Oak4", "Oak5", "Cherry6", "Oak7"]


func make_solid(mesh: Mesh, placement: Transform3D) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = ConcavePolygonShape3D.new()
	collider.shape.set_faces(placement * mesh.get_faces())
	collider.shape.backface_collision = true
	var body := StaticBody3D.new()
	body.collision_layer = MESH_LAYER
	body.add_child(collider)
	scene.add_child(body)


func stand_at(place: Vector3) -> void:
	walker.position = Vector3(place.x, walker.terrain.get_floor_height(place), place.z)
	await ticks(60)


func focus() -> Vector3:
	return walker.position + Vector3.UP * CoastCamera.FOCUS_HEIGHT_METRES


## No mesh hides the walker, or is so near that the camera cuts it open.
func has_clear_view() -> bool:
	var space := camera.get_world_3d().direct_space_state
	var sight := PhysicsRayQueryParameters3D.create(focus(), camera.position, MESH_LAYER)
	var lens := PhysicsShapeQueryParameters3D.new()
	lens.shape = SphereShape3D.new()
	lens.shape.radius = camera.near
	lens.transform.origin = camera.position
	lens.collision_mask = MESH_LAYER
	return space.intersect_ray(sight).is_empty() and space.intersect_shape(lens).is_empty()


## Walks up to `place` from two sides, and orbits on the way and there.
func check_views_around(place: Vector3, context: String) -> void:
	var blocked := []
	for offset in [Vector3(-4, 0, 4), Vector3(4, 0, 4)]:
		await stand_at(place + offset)
		walker.walk_to(place)
		for pitch in [18.0, -5.0, 35.0, 70.0]:
			camera.pitch_degrees = pitch
			for step in 72:
				camera.yaw_degrees = step * 5.0
				await ticks(1)
				if not has_clear_view():
					blocked.append([offset, pitch, camera.yaw_degrees])
	equal(blocked.slice(0, 5), [], "%s, %d views" % [context, blocked.size()])


func test_it_stays_out_of_the_cottage():
	var cottage: Node3D = scene.get_node("Shore/Cottage")
	for part in cottage.find_children("*", "MeshInstance3D"):
		make_solid(part.mesh, part.global_transform)
	await check_views_around(cottage.position, "the cottage")


func test_it_stays_out_of_the_trees_nearby():
	for tree_name in NEAR_TREES:
		var tree: MeshInstance3D = scene.get_node("Shore/" + tree_name)
		make_solid(tree.mesh, tree.global_transform)
		await check_views_around(tree.position, tree_name)


func test_it_stays_out_of_the_scattered_trees():
	for wood_name in ["NorthFirs", "SouthFirs", "FarFirs", "Woods"]:
		var wood: Node3D = scene.get_node("Shore/" + wood_name)
		var copies: MultiMesh = wood.get_child(0).multimesh
		var placement := wood.global_transform * copies.get_instance_transform(0)
		make_solid(copies.mesh, placement)
		await check_views_around(placement.origin, wood_name)


func test_it_comes_close_at_once_and_glides_back_out():
	var cottage: Node3D = scene.get_node("Shore/Cottage")
	await stand_at(cottage.global_transform * Vector3(0, 0, 4))
	camera.yaw_degrees = cottage.rotation_degrees.y + 180.0
	await ticks(1)
	near(camera.position.distance_to(focus()), 2.0, 0.1)
	camera.yaw_degrees = cottage.rotation_degrees.y
	await ticks(1)
	check(camera.position.distance_to(focus()) < 3.0)
	await ticks(240)
	near(camera.position.distance_to(focus()), 12.5, 0.01)


func test_with_its_back_to_a_wall_the_walker_makes_way():
	var cottage: Node3D = scene.get_node("Shore/Cottage")
	await stand_at(cottage.global_transform * Vector3(0, 0, 2.3))
	for turn in [180.0, 0.0]:
		camera.yaw_degrees = cottage.rotation_degrees.y + turn
		await ticks(30)
		equal(walker.visible, turn == 0.0)
