extends "res://support/sky_suite.gd"
## A suite about rain in 3D, against a black background.

const PIXELS = 160

var weather := DayNightWeather.new()
var black := StandardMaterial3D.new()
var backdrop := Environment.new()


func before_each():
	super()
	viewport.size = Vector2i(PIXELS, PIXELS)
	black.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	black.albedo_color = Color.BLACK
	backdrop.background_mode = Environment.BG_COLOR
	backdrop.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	backdrop.ambient_light_color = Color.WHITE
	# The cycle would drive the camera's `environment`.
	RenderingServer.camera_set_environment(camera.get_camera_rid(), backdrop.get_rid())
	camera.position.y = 1.6
	weather.climate = DayNightClimate.new()
	weather.climate.wind_metres_per_second = 0.0
	weather.fixed_kind = DayNightWeather.RAIN
	weather.volume_db = -80.0
	cycle.add_child(weather)
	show_sky("2025-03-29 12:00")
	await frames(3)


func after_each():
	Engine.time_scale = 1.0


func add_box(size: Vector3, place: Vector3, material: Material = black) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return add_mesh(box, place, material)


## The share of an area's pixels that are not black.
func drop_share(image: Image, area := Rect2i(0, 0, PIXELS, PIXELS)) -> float:
	var count := 0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			count += int(image.get_pixel(x, y).g > 0.04)
	return float(count) / area.get_area()
