extends SceneTree
## Renders six hours of the Coast demo's day into one picture. Its path comes after `--`.

const Studio := preload("coast_studio.gd")
const TILE_PIXELS := Vector2i(640, 360)
const COLUMNS := 3


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_day.gd needs a window, and the picture's path after --")
		quit(1)
		return
	await process_frame
	var picture := await _render_day()
	quit(0 if picture.save_png(arguments[0]) == OK else 1)


func _render_day() -> Image:
	var studio := Studio.new()
	root.add_child(studio)
	var times := studio.cycle.get_sun_times()
	var sunrise: float = times["sunrise"]
	var sunset: float = times["sunset"]
	var hours: Array[float] = [sunrise + 0.4, 10.5, 15.0, sunset - 0.6, sunset + 0.25, 23.5]
	var grid := Vector2i(COLUMNS, ceili(hours.size() / float(COLUMNS)))
	var size := grid * TILE_PIXELS
	var picture := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGB8)
	for index: int in hours.size():
		studio.cycle.time_of_day = hours[index]
		var cell := Vector2i(index % COLUMNS, floori(index / float(COLUMNS)))
		var tile := await studio.take_picture(TILE_PIXELS)
		picture.blit_rect(tile, Rect2i(Vector2i.ZERO, TILE_PIXELS), cell * TILE_PIXELS)
	return picture
