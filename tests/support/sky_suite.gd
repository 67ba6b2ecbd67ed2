extends "res://support/cycle_suite.gd"
## A suite that looks at the addon's sky through a small viewport.

const WATER = preload("res://addons/day_night_cycle/materials/water.tres")
## Held from test to test, since a software driver takes seconds to compile it.
const SKY_SHADER = preload("res://addons/day_night_cycle/shaders/sky.gdshader")
const SHADERS = "res://addons/day_night_cycle/shaders/"
## The sun passes overhead and sets due west, and the night has no moon.
const EQUATOR = {latitude = 0.0, month = 3, day = 29, cloud_cover = 0.0, paused = true}

var viewport := SubViewport.new()
var camera := Camera3D.new()


func before_each():
	get_tree().root.disable_3d = true
	viewport.size = Vector2i(64, 64)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	RenderingServer.directional_shadow_atlas_set_size(256, true)
	add_child(viewport)
	viewport.add_child(camera)
	cycle = make(EQUATOR)
	cycle.sky_style = SkyStyle.new()


## Adds the cycle with these properties, at a date and time.
func show_sky(datetime: String, properties := {}) -> void:
	for key in properties:
		cycle.set(key, properties[key])
	require_equal(cycle.set_datetime_string(datetime), OK)
	if not cycle.is_inside_tree():
		add_child(cycle)


## Goes to the moment of this evening at which the sun stands so high.
func lower_sun_to(altitude_degrees: float) -> void:
	cycle.time_of_day = 12.2
	for halving in 20:
		cycle.time_of_day += 6.0 / 2 ** halving * signf(cycle.get_sun_altitude() - altitude_degrees)


func hide_stars() -> void:
	cycle.sky_style.star_brightness = 0.0
	cycle.sky_style.milky_way_brightness = 0.0


func toward(altitude_degrees: float, azimuth_degrees: float) -> Vector3:
	var turn := Vector3(deg_to_rad(altitude_degrees), -deg_to_rad(azimuth_degrees), 0.0)
	return Basis.from_euler(turn) * Vector3.FORWARD


func look(direction: Vector3, fov_degrees: float) -> void:
	camera.basis = Basis.looking_at(direction)
	camera.fov = fov_degrees


func shoot(picture_name: String) -> Image:
	return await picture("sky_" + picture_name, viewport)


func add_mesh(mesh: Mesh, place: Vector3, material: Material = null) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = place
	instance.material_override = material
	add_child(instance)
	return instance


func shader_material(code: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	return material


func pixel_toward(direction: Vector3) -> Vector2:
	return camera.unproject_position(camera.position + direction)


## The mean colour, in sRGB, of the square that reaches so many pixels from a point.
func color_at(image: Image, centre: Vector2, reach_pixels := 1) -> Color:
	var corner := Vector2i(centre.round()) - Vector2i.ONE * reach_pixels
	return mean_color(image, Rect2i(corner, Vector2i.ONE * 2 * reach_pixels))


func color_of(image: Image, object: Node3D) -> Color:
	return color_at(image, camera.unproject_position(object.position), 2)


func mean_color(image: Image, area := Rect2i(Vector2i.ZERO, image.get_size())) -> Color:
	var sum := Color(0, 0, 0, 0)
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			sum += image.get_pixel(x, y)
	return sum / area.get_area()


## Linear luminance.
func light_of(color: Color) -> float:
	return color.srgb_to_linear().get_luminance()


## The centre of all that is redder than `floor_red`, weighted by the excess, and its area.
func bright_spot(image: Image, floor_red: float) -> Dictionary:
	var sum := Vector2.ZERO
	var weight := 0.0
	var pixels := 0
	for y in image.get_height():
		for x in image.get_width():
			var excess := maxf(image.get_pixel(x, y).r - floor_red, 0.0)
			sum += Vector2(x + 0.5, y + 0.5) * excess
			weight += excess
			pixels += int(excess > 0.0)
	return {centre = sum / weight, pixels = pixels}
