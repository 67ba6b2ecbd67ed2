extends SceneTree
## Renders the Coast demo at sunset, in rain, fog and snow, and from its cave.
## The pictures' folder comes after `--`.

const Studio := preload("coast_studio.gd")
const PIXELS := Vector2i(1280, 720)
## The sun then sets just left of the lighthouse, in a gap between the clouds.
const APRIL_DAY: int = 20
const HOURS_BEFORE_SUNSET: float = 0.42
const CAVE_HOUR: float = 13.0
const CAVE_EYE := Vector3(-0.3, 1.5, 6.2)
## By file: the kind, the month, and the hours before sunset.
const WEATHER_SHOTS: Dictionary[String, Array] = {
	"coast_rain.jpg": [DayNightWeather.RAIN, 4, -0.2],
	"coast_fog.jpg": [DayNightWeather.FOG, 10, 0.8],
	"coast_snow.jpg": [DayNightWeather.SNOW, 1, 3.0]
}
const JPEG_QUALITY: float = 0.88


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_coast.gd needs a window, and a folder after --")
		quit(1)
		return
	await process_frame
	var studio := Studio.new()
	root.add_child(studio)
	studio.cycle.day = APRIL_DAY
	studio.cycle.time_of_day = studio.cycle.get_sun_times()["sunset"] - HOURS_BEFORE_SUNSET
	var is_saved := await _save(studio, arguments[0].path_join("coast.jpg"))
	studio.coast.get_node("Hud").hide()
	var choices: CoastWeatherChoices = studio.coast.get_node("%Panel").weather_choices
	for file: String in WEATHER_SHOTS:
		choices.choose(CoastWeatherChoices.Choice.FIRST_KIND + WEATHER_SHOTS[file][0])
		studio.cycle.month = WEATHER_SHOTS[file][1]
		studio.cycle.time_of_day = studio.cycle.get_sun_times()["sunset"] - WEATHER_SHOTS[file][2]
		is_saved = is_saved and await _save(studio, arguments[0].path_join(file))
	choices.choose(CoastWeatherChoices.Choice.NO_WEATHER)
	studio.cycle.month = 4
	studio.cycle.time_of_day = CAVE_HOUR
	var camera := Camera3D.new()
	camera.position = CAVE_EYE
	camera.fov = 66.0
	camera.rotation_degrees = Vector3(-5.0, -12.0, 0.0)
	studio.coast.find_child("Cave").add_child(camera)
	camera.make_current()
	is_saved = is_saved and await _save(studio, arguments[0].path_join("coast_cave.jpg"))
	quit(0 if is_saved else 1)


func _save(studio: Studio, path: String) -> bool:
	var picture := await studio.take_picture(PIXELS * 2)
	picture.resize(PIXELS.x, PIXELS.y, Image.INTERPOLATE_LANCZOS)
	print(path)
	return picture.save_jpg(path, JPEG_QUALITY) == OK
