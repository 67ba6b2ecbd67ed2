extends Node3D
## Open sea under the addon's sky, set up for one of `gallery_shots.gd`.

const WATER: ShaderMaterial = preload("res://addons/day_night_cycle/materials/water.tres")
const STYLE_PATH := "res://addons/day_night_cycle/styles/%s.tres"
const EYE_METRES := 6.0
const SEA_METRES := 8000.0

var _cycle := DayNightCycle.new()


func _init(shot: Dictionary) -> void:
	_cycle.paused = true
	_cycle.sky_materials = [WATER]
	for property: String in shot.cycle:
		_cycle.set(property, shot.cycle[property])
	_cycle.sky_style = load(STYLE_PATH % shot.get("style", "earth"))
	_cycle.set_datetime_string(shot.when)
	if "sun_degrees" in shot:
		_lower_sun_to(shot.sun_degrees)
	add_child(_cycle)
	_add_sea()
	_add_camera(shot)


func _lower_sun_to(altitude_degrees: float) -> void:
	_cycle.time_of_day = 12.0
	var step_hours := 6.0
	for _halving: int in 20:
		_cycle.time_of_day += step_hours * signf(_cycle.get_sun_altitude() - altitude_degrees)
		step_hours /= 2.0


func _add_sea() -> void:
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * SEA_METRES
	plane.subdivide_width = 20
	plane.subdivide_depth = 20
	var sea := MeshInstance3D.new()
	sea.mesh = plane
	sea.material_override = WATER
	add_child(sea)


func _add_camera(shot: Dictionary) -> void:
	var bearings := {sun = _cycle.get_sun_azimuth(), moon = _cycle.get_moon_azimuth(), north = 0.0}
	var view: Vector3 = shot.view
	var camera := Camera3D.new()
	camera.position.y = shot.get("eye_metres", EYE_METRES)
	camera.rotation_degrees = Vector3(view.y, -bearings[shot.facing] - view.x, 0.0)
	camera.fov = view.z
	add_child(camera)
