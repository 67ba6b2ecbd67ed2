extends "coast_suite.gd"
## Coast's click to walk, and its follow camera.

const OPEN_VIEW := Vector2(600, 200)

var marker: Node3D
var terrain: CoastTerrain


func before_each():
	await super()
	marker = scene.get_node("%WalkMarker")
	terrain = walker.terrain


func click_ground(point: Vector3) -> void:
	click(camera.unproject_position(point))


## The walker's transform after each tick, until it stops.
func watch_walk() -> Array[Transform3D]:
	var trail: Array[Transform3D] = [walker.global_transform]
	while walker.is_walking() and trail.size() < 600:
		await ticks(1)
		trail.append(walker.global_transform)
	check(not walker.is_walking(), "it stops")
	check(trail.all(func(pose): return pose.is_finite()), "no NaN")
	check(not marker.visible, "the ring goes")
	return trail


## Walks there by a click, and returns the degrees turned on the way, leftward.
func walk_straight_to(target: Vector3) -> float:
	var start := walker.position
	click_ground(target)
	check(marker.visible, "the ring shows")
	near(marker.position, target, 0.02)
	var trail := await watch_walk()
	near(walker.position, target, 0.05)
	var turned := 0.0
	for index in range(1, trail.size()):
		var point := trail[index].origin
		near(point, Geometry3D.get_closest_point_to_segment(point, start, target), 0.02)
		turned += trail[index - 1].basis.z.signed_angle_to(trail[index].basis.z, Vector3.UP)
	return rad_to_deg(turned)


func test_it_walks_straight_to_targets_dead_ahead_dead_behind_and_underfoot():
	var start := walker.position
	near(await walk_straight_to(start + Vector3.FORWARD * 2.0), 0.0, 0.1)
	near(absf(await walk_straight_to(start)), 180.0, 0.1)
	near(await walk_straight_to(walker.position), 0.0, 0.0)
	var ring: MeshInstance3D = marker.get_node("%Ring")
	var material: BaseMaterial3D = ring.get_active_material(0)
	equal(material.transparency, BaseMaterial3D.TRANSPARENCY_ALPHA)
	check(material.albedo_color.a < 1.0, "the ring is translucent")

	# A click is never exact, so these are the same cases without its rounding.
	walker.rotation = Vector3.ZERO
	for offset in [Vector3.ZERO, Vector3.UP, Vector3.FORWARD, Vector3.BACK]:
		var target: Vector3 = walker.position + offset
		walker.walk_to(target)
		await watch_walk()
		near(walker.position, Vector3(target.x, 0.0, target.z), 0.05)


func test_it_turns_the_short_way_while_the_camera_follows_without_turning():
	var view := camera.global_basis
	var offset := camera.position - walker.position
	near(await walk_straight_to(walker.position + Vector3(-1, 0, 1)), 135.0, 0.5)
	near(await walk_straight_to(walker.position + Vector3(1.5, 0, 1.5)), 90.0, 0.5, "past 180")
	near(await walk_straight_to(walker.position + Vector3(-2, 0, 0)), -135.0, 0.5, "and back")
	await ticks(90)
	check(camera.global_basis.is_equal_approx(view))
	near(camera.position - walker.position, offset, 0.01)


func test_it_stops_at_the_water_and_ignores_the_sky_and_the_panel():
	for point in [Vector2(600, 100), point_on(control("TimeText"))]:
		click(point)
		equal([walker.is_walking(), marker.visible], [false, false])
	click_ground(Vector3(-1, CoastTerrain.SEA_LEVEL_METRES, -22))
	await watch_walk()
	near(walker.position, marker.position, 0.05)
	var above_sea := walker.position.y - CoastTerrain.SEA_LEVEL_METRES
	check(above_sea >= -0.01 and above_sea < 0.05, "at the edge: %s" % above_sea)


func test_it_walks_out_on_the_pier_but_not_through_the_sundial():
	var start := walker.position
	var sundial: Node3D = scene.get_node("Shore/Sundial")
	click_ground(sundial.position)
	await watch_walk()
	near(walker.position.distance_to(sundial.position), 2.5, 0.1)
	var pier: Node3D = scene.get_node("Shore/Pier")
	for target in [start, pier.position, pier.position + Vector3.FORWARD * 11.0]:
		click_ground(target)
		await watch_walk()
		near(walker.position, target, 0.1)


func test_only_a_right_drag_orbits():
	drag(OPEN_VIEW, Vector2(100, 0), MOUSE_BUTTON_LEFT)
	move_mouse(OPEN_VIEW, Vector2(100, 0))
	await ticks(1)
	near(camera.rotation_degrees.y, 0.0, 1e-3)
	drag(OPEN_VIEW, Vector2(360, 0), MOUSE_BUTTON_RIGHT)
	await ticks(1)
	near(camera.rotation_degrees.y, -90.0, 1e-3)
	check(camera.position.x < walker.position.x - 10.0)
	check(not walker.is_walking())


func test_the_wheel_zooms_within_limits_and_not_over_the_panel():
	var focus := walker.position + Vector3.UP * CoastCamera.FOCUS_HEIGHT_METRES
	click(point_on(control("TimeText")), MOUSE_BUTTON_WHEEL_UP)
	click(OPEN_VIEW, MOUSE_BUTTON_WHEEL_DOWN)
	await ticks(1)
	near(camera.position.distance_to(focus), 14.0, 0.01)
	for limit in [[MOUSE_BUTTON_WHEEL_UP, 3.0], [MOUSE_BUTTON_WHEEL_DOWN, 30.0]]:
		for _notch in 60:
			click(OPEN_VIEW, limit[0])
		await ticks(1)
		near(camera.position.distance_to(focus), limit[1], 0.01)


func test_the_camera_never_flips_or_enters_the_ground_or_the_sea():
	drag(OPEN_VIEW, Vector2(0, 5000), MOUSE_BUTTON_RIGHT)
	await ticks(1)
	check(camera.basis.z.y > 0.95, "it looks down")
	check(camera.basis.y.y > 0.1, "upright")
	drag(OPEN_VIEW, Vector2(0, -5000), MOUSE_BUTTON_RIGHT)
	for wheel in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		for _notch in 30:
			click(OPEN_VIEW, wheel)
		for _turn in 24:
			drag(OPEN_VIEW, Vector2(60, 0), MOUSE_BUTTON_RIGHT)
			await ticks(1)
			var eye := camera.position
			var land := terrain.get_land_height(Vector2(eye.x, eye.z))
			check(eye.y > maxf(land, CoastTerrain.SEA_LEVEL_METRES) + 0.3, "clear at %s" % eye)
			check(camera.basis.z.y < -0.4 and camera.basis.y.y > 0.5, "it looks up, upright")
