extends SceneTree
## Renders the manual's pictures of the weather on a level. Their folder comes after `--`.

const Village := preload("gallery_village.gd")

const PIXELS := Vector2i(1024, 576)
## Long enough for the map of roofs, and for the sky's light on the ground.
const SETTLING_FRAMES: int = 60
const JPEG_QUALITY: float = 0.88
## By file: the kind, that of the half day before, the month, the hour, and whether lamps are on.
const SHOTS: Dictionary[String, Array] = {
	"outdoors_clouds.jpg": [DayNightWeather.CLOUDY, DayNightWeather.CLOUDY, 6, 15.5, false],
	"outdoors_rain.jpg": [DayNightWeather.RAIN, DayNightWeather.RAIN, 9, 18.5, true],
	"outdoors_fog.jpg": [DayNightWeather.FOG, DayNightWeather.FOG, 10, 7.2, true],
	"outdoors_snow.jpg": [DayNightWeather.CLEAR, DayNightWeather.SNOW, 2, 15.0, false]
}


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_village.gd needs a window, and a folder after --")
		quit(1)
		return
	await process_frame
	root.disable_3d = true
	var is_saved := true
	for file: String in SHOTS:
		var picture := await _shoot(SHOTS[file])
		is_saved = is_saved and picture.save_jpg(arguments[0].path_join(file), JPEG_QUALITY) == OK
		print(file)
	quit(0 if is_saved else 1)


func _shoot(shot: Array) -> Image:
	var viewport := SubViewport.new()
	var level := Village.new()
	var cycle := DayNightCycle.new()
	var weather := DayNightWeather.new()
	cycle.cloud_shadows = true
	cycle.paused = true
	cycle.month = shot[2]
	cycle.time_of_day = shot[3]
	weather.fixed_kind = shot[0]
	weather.volume_db = -80.0
	level.lamps.visible = shot[4]
	viewport.size = PIXELS * 2
	cycle.add_child(weather)
	level.add_child(cycle)
	viewport.add_child(level)
	root.add_child(viewport)
	weather.force(shot[1], cycle.total_seconds - 45000.0, 43200.0)
	for frame: int in SETTLING_FRAMES:
		# Without a graphics card, the picture is too slow to draw while waiting.
		if frame == SETTLING_FRAMES - 3:
			viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	picture.resize(PIXELS.x, PIXELS.y, Image.INTERPOLATE_LANCZOS)
	viewport.free()
	return picture
