extends "res://support/drops_3d_suite.gd"
## A suite about the weather on a level's own materials: a lawn under the sky, with no drops.

const GREEN = Color(0.2, 0.45, 0.15)

var lawn: MeshInstance3D


func before_each():
	await super()
	RenderingServer.camera_set_environment(camera.get_camera_rid(), RID())
	viewport.size = Vector2i(96, 96)
	weather.drop_amount = 0.0
	weather.fixed_kind = DayNightWeather.CLEAR
	lawn = add_box(Vector3(3000, 1, 3000), Vector3(0, -0.5, 0), paint(GREEN))
	await frames(1)


func paint(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	return material


func look_down_from(metres: float) -> void:
	camera.position = Vector3(0, metres, 0)
	camera.rotation_degrees = Vector3(-90, 0, 0)


## Lets the map of roofs catch up, without the cost of the picture.
func settle(frame_count := 4) -> void:
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(frame_count)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS


## Meshes that are there before the weather starts are on the map at once.
func begin(kind: int, frame_count := 4) -> void:
	weather.fixed_kind = kind
	await settle(frame_count)


## Under a clear sky, with no haze of falling snow.
func lay_snow(frame_count := 4) -> void:
	weather.force(DayNightWeather.SNOW, cycle.total_seconds - 90000.0, 86400.0)
	await settle(frame_count)


func color_on(image: Image, place: Vector3, reach_pixels := 1) -> Color:
	return color_at(image, camera.unproject_position(place), reach_pixels)


## About 0 on the lawn's green, and over 0.9 on snow.
func whiteness(color: Color) -> float:
	return clampf(inverse_lerp(0.55, 1.0, color.b / maxf(color.g, 1e-3)), 0.0, 1.0)


func is_snowy(image: Image, place: Vector3) -> bool:
	var color := color_on(image, place)
	return whiteness(color) > 0.8 and color.g > 0.55
