extends Node3D
## A white ball and a chrome one over the sea, for a picture of 64 x 64.

const HOURS = [9, 18, 23]
const SEA_PIXEL = Vector2(32, 40)
const PARTS = {
	sky = Vector2(32, 6), sea = SEA_PIXEL, white = Vector2(14, 23), chrome = Vector2(50, 21)
}

var white := _add_ball(-1.0, 0.0)
var chrome := _add_ball(1.0, 1.0)


func _init(cycle: DayNightCycle, camera: Camera3D) -> void:
	camera.position.y = 2.0
	camera.fov = 60.0
	var sea := MeshInstance3D.new()
	sea.mesh = PlaneMesh.new()
	sea.mesh.size = Vector2(400, 400)
	sea.material_override = load("res://addons/day_night_cycle/materials/water.tres").duplicate()
	sea.material_override.set_shader_parameter("wave_steepness", 0.0)
	cycle.sky_materials = [sea.material_override]
	add_child(sea)


func _add_ball(x_metres: float, metallic: float) -> MeshInstance3D:
	var ball := MeshInstance3D.new()
	ball.mesh = SphereMesh.new()
	ball.position = Vector3(x_metres, 2.5, -3.0)
	ball.material_override = StandardMaterial3D.new()
	ball.material_override.metallic = metallic
	ball.material_override.roughness = 1.0 - metallic
	add_child(ball)
	return ball
