extends "res://support/cycle_suite.gd"
## A post's shadow, seen from straight above with +X to the right and +Z down.

const EQUATOR_MORNING = {
	cloud_cover = 0.0, latitude = 0.0, month = 3, day = 20, time_of_day = 7.0, paused = true
}
const VIEW_PIXELS = 128
const VIEW_METERS = 12.0
const POST_METERS = Vector3(0.4, 1.0, 0.4)
## Soft filtering and the shadow's bias blur its tip by about two pixels.
const TIP_TOLERANCE_METERS = 0.25

var viewport := SubViewport.new()


func before_each():
	viewport.size = Vector2i(VIEW_PIXELS, VIEW_PIXELS)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)
	var camera := Camera3D.new()
	camera.set_orthogonal(VIEW_METERS, 1.0, 4.0)
	camera.position.y = 3.0
	camera.rotation_degrees.x = -90.0
	viewport.add_child(camera)
	add_box(Vector3(20.0, 0.1, 20.0), -0.05)
	var post := add_box(POST_METERS, POST_METERS.y / 2.0)
	post.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY


func add_box(size_meters: Vector3, height_meters: float) -> MeshInstance3D:
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.mesh.size = size_meters
	box.position.y = height_meters
	add_child(box)
	return box


## What the shadow covers, in meters of X and Z. In red, where sun and sky differ most.
func shadow_bounds(picture_name: String) -> Rect2:
	var image := await picture("shadow_" + picture_name, viewport)
	var lit := image.get_pixel(2, 2).r
	var darkest := lit
	for index in VIEW_PIXELS * VIEW_PIXELS:
		darkest = minf(darkest, image.get_pixel(index % VIEW_PIXELS, index / VIEW_PIXELS).r)
	require(darkest < lit * 0.8, "there is a shadow")
	var pixels := Rect2()
	for index in VIEW_PIXELS * VIEW_PIXELS:
		var pixel := Rect2(index % VIEW_PIXELS, index / VIEW_PIXELS, 1, 1)
		if image.get_pixelv(pixel.position).r < (lit + darkest) / 2.0:
			pixels = pixels.merge(pixel) if pixels.has_area() else pixel
	var meters_per_pixel := VIEW_METERS / VIEW_PIXELS
	var corner := pixels.position * meters_per_pixel - Vector2.ONE * VIEW_METERS / 2.0
	return Rect2(corner, pixels.size * meters_per_pixel)


func reach_meters(altitude_degrees: float) -> float:
	return POST_METERS.x / 2.0 + POST_METERS.y / tan(deg_to_rad(altitude_degrees))


# On one renderer.
func test_a_morning_shadow_falls_west_then_shortens_and_swings_east():
	await start(EQUATOR_MORNING)
	var early := await shadow_bounds("07h")
	near(early.position.x, -reach_meters(13.14), TIP_TOLERANCE_METERS)
	near(early.get_center().y, 0.0, 0.1)
	check(early.end.x < POST_METERS.x)

	cycle.speed = 2400.0
	cycle.paused = false
	await ticks(6)
	cycle.paused = true
	near(cycle.time_of_day, 9.0, 0.01)
	near((await shadow_bounds("09h")).position.x, -reach_meters(43.14), TIP_TOLERANCE_METERS)

	cycle.time_of_day = 17.0
	var late := await shadow_bounds("17h")
	near(late.end.x, reach_meters(16.84), TIP_TOLERANCE_METERS)
	check(late.position.x > -POST_METERS.x)


# On one renderer.
func test_the_authors_own_light_throws_it_and_north_turns_it():
	var light := DirectionalLight3D.new()
	light.shadow_enabled = true
	add_child(light)
	await start(EQUATOR_MORNING.merged({north_degrees = 90.0}))
	var bounds := await shadow_bounds("turned")
	near(bounds.position.y, -reach_meters(13.14), TIP_TOLERANCE_METERS)
	near(bounds.get_center().x, 0.0, 0.1)
