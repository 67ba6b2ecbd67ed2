extends "res://support/sky_suite.gd"
## Layers, volumes and rooms in 3D, as they are drawn.

const NOON = "2025-03-29 11:00"
const FAR = Vector3(300, 0, 0)
const FLOOR = Vector3(0, 0, -1)
const MEADOW = Vector3(0, 0, 9)
const WALL_OUTSIDE = Vector3(-2, 1.5, 3.3)
## A probe takes some frames to be captured.
const CAPTURE_FRAMES = 4


func swamp() -> SkyStyle:
	var style := SkyStyle.new()
	style.air_color = Color(0.3, 1.0, 0.3)
	style.fog_distance = 15.0
	return style


func add_box(size: Vector3, place: Vector3) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.7, 0.7, 0.7)
	return add_mesh(box, place, material)


## A room of 6 by 3 by 6 metres on a meadow, with a wide door toward +Z.
func add_house() -> DayNightVolume3D:
	allow_probe_atlas_leak()
	RenderingServer.directional_shadow_atlas_set_size(1024, true)
	add_box(Vector3(60, 1, 60), Vector3(0, -0.5, 0))
	add_box(Vector3(7.6, 0.6, 7.6), Vector3(0, 3.3, 0))
	add_box(Vector3(6, 3, 0.3), Vector3(0, 1.5, -3.15))
	for side in [-1, 1]:
		add_box(Vector3(0.3, 3, 6.6), Vector3(3.15 * side, 1.5, 0))
		add_box(Vector3(2, 3, 0.3), Vector3(2 * side, 1.5, 3.15))
	var room := DayNightVolume3D.new()
	room.size = Vector3(6, 3, 6)
	room.position.y = 1.5
	room.indoors = true
	room.style = SkyStyle.new()
	room.style.indoor_color = Color(0.15, 0.15, 0.15)
	add_child(room)
	return room


func lights_at(points: Array, eye: Vector3, picture_name: String) -> Array:
	camera.look_at_from_position(eye, points[0])
	await ticks(notice_ticks)
	await frames(CAPTURE_FRAMES)
	var image := await shoot(picture_name)
	return points.map(func(at): return light_of(color_at(image, camera.unproject_position(at))))


## Hiding the room must make its floor far brighter, and change nothing at `outside`.
func check_room(room: Node3D, eye: Vector3, outside: Vector3, picture_name: String) -> void:
	var inside := FLOOR if eye.z > 3.0 else Vector3(0, 0, 1.5)
	room.hide()
	var open := await lights_at([inside, outside], eye, picture_name + "_open")
	room.show()
	var dark := await lights_at([inside, outside], eye, picture_name)
	print("%s: inside and outside %s, without the room %s" % [picture_name, dark, open])
	check(dark[0] < 0.25 * open[0], "%s: the floor has %s of %s" % [picture_name, dark[0], open[0]])
	near(dark[1] / open[1], 1.0, 0.1 if cycle.cloud_cover > 0.0 else 0.03, picture_name)


func test_a_room_is_dark_from_inside_and_outside_while_the_meadow_is_sunlit():
	var room := add_house()
	show_sky(NOON)
	await check_room(room, Vector3(0, 1.6, -2), MEADOW, "room_from_inside")
	await check_room(room, Vector3(0, 1.6, 8), WALL_OUTSIDE, "room_from_outside")


func test_a_room_stays_dark_under_clouds():
	var room := add_house()
	show_sky(NOON, {cloud_cover = 1.0})
	await check_room(room, Vector3(0, 1.6, -2), MEADOW, "room_overcast")


func test_a_room_is_dark_in_a_level_with_a_plain_ambient_colour():
	var room := add_house()
	var holder := WorldEnvironment.new()
	holder.environment = Environment.new()
	holder.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	holder.environment.ambient_light_color = Color(0.6, 0.6, 0.6)
	holder.environment.ambient_light_sky_contribution = 0.0
	add_child(holder)
	show_sky(NOON, {replace_sky = true})
	await check_room(room, Vector3(0, 1.6, -2), MEADOW, "room_plain_ambient")


func test_a_room_has_its_indoor_colour_by_day_and_never_glows_at_night():
	add_house().style = null
	cycle.sky_style.indoor_color = Color(0.35, 0.35, 0.35)
	var eye := Vector3(0, 1.6, -2)
	show_sky(NOON)
	var by_day := await lights_at([Vector3(0, 0, 1.5), MEADOW], eye, "room_by_day")
	near(by_day[0] / light_of(Color(0.35, 0.35, 0.35)) / light_of(Color(0.7, 0.7, 0.7)), 1.0, 0.2)
	show_sky("2025-03-29 00:00")
	var by_night := await lights_at([Vector3(0, 0, 1.5), MEADOW], eye, "room_by_night")
	check(by_night[0] < 1.3 * by_night[1], "inside and outside: %s" % [by_night])


func test_a_layers_weight_moves_the_drawn_sky_evenly():
	look(toward(50.0, 0.0), 40.0)
	show_sky(NOON)
	var style := SkyStyle.new()
	style.air_color = Color(1.0, 0.5, 0.3)
	var colors := []
	for weight in [1.0, 0.0, 0.5]:
		cycle.set_style_layer("dust", style, weight)
		# This waits for the new tables.
		cycle.get_sky_color(Vector3.UP)
		colors.append(mean_color(await shoot("layer_%s" % weight)).srgb_to_linear())
	check(colors[0].r > colors[0].b and colors[1].b > colors[1].r)
	near(colors[2], colors[0].lerp(colors[1], 0.5), 0.02)


func add_second_view() -> SubViewport:
	var second := SubViewport.new()
	second.size = viewport.size
	second.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	second.add_child(Camera3D.new())
	second.get_child(0).position = FAR
	add_child(second)
	return second


## The greenness of the sky, and of a black wall 20 metres ahead, which shows only the fog.
func greenness(view: SubViewport, picture_name: String) -> Vector2:
	var image := await picture(picture_name, view)
	var sky := color_at(image, Vector2(32, 4))
	var fog := color_at(image, Vector2(32, 34))
	return Vector2(sky.g - sky.b, fog.g)


func check_each_camera_sees_its_place(second: SubViewport) -> void:
	var black := StandardMaterial3D.new()
	black.albedo_color = Color.BLACK
	black.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	add_box(Vector3(1000, 10, 1), Vector3(0, 0, -20)).material_override = black
	var volume := DayNightVolume3D.new()
	volume.style = swamp()
	add_child(volume)
	# A layer has the swamp's tables made at once.
	cycle.set_style_layer("tables", volume.style, 1.0)
	cycle.get_sky_color(Vector3.UP)
	cycle.remove_style_layer("tables")
	for views in [[viewport, second], [second, viewport]]:
		volume.position = views[0].get_camera_3d().position
		await ticks(3)
		var inside := await greenness(views[0], "in_the_swamp")
		var outside := await greenness(views[1], "outside_the_swamp")
		check(inside.x > 0.05 and inside.y > 0.4, "in the swamp: %s" % inside)
		check(outside.x < -0.05 and outside.y < 0.1, "outside it: %s" % outside)
	volume.position = FAR
	await ticks(3)
	volume.free()
	await ticks(3)
	var after := await greenness(second, "after_the_swamp")
	near(after, await greenness(viewport, "never_in_the_swamp"), 0.02)


func test_two_cameras_each_see_the_sky_and_the_fog_of_their_place():
	show_sky(NOON)
	await check_each_camera_sees_its_place(add_second_view())


func test_so_does_a_camera_with_its_own_environment():
	var second := add_second_view()
	second.get_child(0).environment = Environment.new()
	show_sky(NOON, {replace_sky = true})
	await check_each_camera_sees_its_place(second)
