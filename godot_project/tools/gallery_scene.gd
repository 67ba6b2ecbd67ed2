extends Node3D
## Sea, hills or nothing under the addon's sky, set up for one of `gallery_shots.gd`.

const Hills := preload("gallery_hills.gd")
const WATER: ShaderMaterial = preload("res://addons/day_night_cycle/materials/water.tres")
const STYLE_PATH := "res://addons/day_night_cycle/styles/%s.tres"
const CALENDAR_PATH := "res://addons/day_night_cycle/calendars/%s.tres"
const EYE_METRES := 6.0
const SEA_METRES := 8000.0

var _cycle := DayNightCycle.new()
var _weather: DayNightWeather


func _init(shot: Dictionary) -> void:
	_cycle.paused = true
	for property: String in shot.cycle:
		_cycle.set(property, shot.cycle[property])
	_cycle.sky_style = load(STYLE_PATH % shot.get("style", "earth"))
	if "layer" in shot:
		var layer := SkyStyle.new()
		for property: String in shot.layer:
			layer.set(property, shot.layer[property])
		_cycle.set_style_layer("shot", layer, 1.0)
	if "calendar" in shot:
		_cycle.calendar = load(CALENDAR_PATH % shot.calendar)
	_cycle.set_datetime_string(shot.when)
	if "sun_degrees" in shot:
		_lower_sun_to(shot.sun_degrees)
	add_child(_cycle)
	match shot.get("ground", "sea"):
		"sea":
			_add_sea()
		"hills":
			add_child(Hills.new())
	if "weather" in shot:
		_add_weather(shot.weather)
	_add_camera(shot)


## Call it in the tree, just before the picture's frame.
func strike(position_metres: Vector3) -> void:
	_weather.strike(position_metres)


func _add_weather(shot: Dictionary) -> void:
	_weather = DayNightWeather.new()
	_weather.fixed_kind = shot.get("kind", DayNightWeather.NONE)
	_weather.volume_db = -80.0
	_cycle.add_child(_weather)
	var hour_seconds := 3600.0
	if "rain_hours_ago" in shot:
		var end_seconds: float = _cycle.total_seconds - shot.rain_hours_ago * hour_seconds
		_weather.force(DayNightWeather.RAIN, end_seconds - hour_seconds, hour_seconds)
	if "storm_in_hours" in shot:
		var start_seconds: float = _cycle.total_seconds + shot.storm_in_hours * hour_seconds
		while not _does_storm_start_at(start_seconds):
			_weather.seed += 1


func _does_storm_start_at(total_seconds: float) -> bool:
	var before: int = _weather.get_conditions_at(total_seconds - 1800.0).kind
	var after: int = _weather.get_conditions_at(total_seconds + 1800.0).kind
	return before < DayNightWeather.RAIN and after == DayNightWeather.STORM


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
	camera.far = 2.0 * Hills.RADIUS_METRES
	add_child(camera)
