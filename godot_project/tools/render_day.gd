extends SceneTree
## Renders six hours of the demo's day into one picture. Its path comes after `--`.

const DEMO: PackedScene = preload("res://sundial/sundial.tscn")
const TILE_PIXELS := Vector2i(640, 360)
const COLUMNS := 3
## The sky's light on the ground takes this long to catch up with a jump.
const SETTLING_FRAMES := 16


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_day.gd needs a window, and the picture's path after --")
		quit(1)
		return
	var picture := await _render_day()
	quit(0 if picture.save_png(arguments[0]) == OK else 1)


func _render_day() -> Image:
	var viewport := _add_viewport()
	var demo := DEMO.instantiate()
	var cycle: DayNightCycle = demo.get_node("DayNightCycle")
	var controls: Control = demo.get_node("ClockPanel/%Controls")
	cycle.paused = true
	controls.hide()
	viewport.add_child(demo)

	var times := cycle.get_sun_times()
	var sunrise: float = times["sunrise"]
	var sunset: float = times["sunset"]
	var hours: Array[float] = [sunrise + 0.5, 9.5, 13.0, sunset - 0.75, sunset + 0.25, 23.0]
	var grid := Vector2i(COLUMNS, ceili(hours.size() / float(COLUMNS)))
	var size := grid * TILE_PIXELS
	var picture := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGB8)
	for index: int in hours.size():
		cycle.time_of_day = hours[index]
		var cell := Vector2i(index % COLUMNS, floori(index / float(COLUMNS)))
		var tile := await _render_tile(viewport)
		picture.blit_rect(tile, Rect2i(Vector2i.ZERO, TILE_PIXELS), cell * TILE_PIXELS)
	return picture


func _add_viewport() -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = TILE_PIXELS
	viewport.msaa_3d = Viewport.MSAA_4X
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	root.disable_3d = true
	return viewport


func _render_tile(viewport: SubViewport) -> Image:
	# Without a graphics card, full-size frames are too slow to spend on waiting.
	viewport.size = Vector2i(32, 18)
	for _frame: int in SETTLING_FRAMES:
		await RenderingServer.frame_post_draw
	viewport.size = TILE_PIXELS
	for _frame: int in 2:
		await RenderingServer.frame_post_draw
	var tile := viewport.get_texture().get_image()
	tile.convert(Image.FORMAT_RGB8)
	return tile
