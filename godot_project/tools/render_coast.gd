extends SceneTree
## Renders docs/images/coast.jpg: a spring sunset in the Coast demo. Its path comes after `--`.

const Studio := preload("coast_studio.gd")
const PIXELS := Vector2i(1280, 720)
## The sun then sets just left of the lighthouse, in a gap between the clouds.
const APRIL_DAY: int = 20
const HOURS_BEFORE_SUNSET: float = 0.42
const JPEG_QUALITY: float = 0.88


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_coast.gd needs a window, and the picture's path after --")
		quit(1)
		return
	await process_frame
	var studio := Studio.new()
	root.add_child(studio)
	studio.cycle.day = APRIL_DAY
	studio.cycle.time_of_day = studio.cycle.get_sun_times()["sunset"] - HOURS_BEFORE_SUNSET
	var picture := await studio.take_picture(PIXELS * 2)
	picture.resize(PIXELS.x, PIXELS.y, Image.INTERPOLATE_LANCZOS)
	quit(0 if picture.save_jpg(arguments[0], JPEG_QUALITY) == OK else 1)
