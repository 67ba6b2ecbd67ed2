extends SceneTree
## Renders the manual's pictures of a 3D level and of 2D games. Their folder comes after `--`.

const Courtyard := preload("gallery_courtyard.gd")
const FARM: PackedScene = preload("res://farm/farm.tscn")
const TRAIL: PackedScene = preload("res://trail/trail.tscn")

const TILE_PIXELS := Vector2i(576, 324)
## Long enough for a probe's capture, and for the HUD's dial.
const SETTLING_FRAMES: int = 30
const HOURS_BEFORE_SUNSET: float = 0.25
const JPEG_QUALITY: float = 0.88

var _viewport := SubViewport.new()
var _tiles: Array[Image] = []


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_levels.gd needs a window, and a folder after --")
		quit(1)
		return
	await process_frame
	root.disable_3d = true
	_viewport.size = TILE_PIXELS * 2
	_viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(_viewport)
	await _shoot_courtyard()
	var is_saved := _save_sheet(arguments[0].path_join("existing_level.jpg"))
	await _shoot_weather(FARM, DayNightWeather.RAIN, 1, 11.0)
	await _shoot_weather(FARM, DayNightWeather.SNOW, 4, 17.0)
	await _shoot_weather(TRAIL, DayNightWeather.STORM, 7, 17.0)
	await _shoot_weather(TRAIL, DayNightWeather.SNOW, 1, 12.0)
	is_saved = _save_sheet(arguments[0].path_join("weather_2d.jpg")) and is_saved
	await _shoot_trail()
	is_saved = _save_sheet(arguments[0].path_join("trail.jpg")) and is_saved
	quit(0 if is_saved else 1)


func _shoot_courtyard() -> void:
	var level := Courtyard.new()
	_viewport.add_child(level)
	await _shoot()
	var cycle := DayNightCycle.new()
	level.add_child(cycle)
	await _shoot_hours(cycle, [12.0, _get_sunset_hours(cycle), 0.0])
	level.free()


func _shoot_trail() -> void:
	var level := TRAIL.instantiate()
	level.get_node("Hud/Help").hide()
	_viewport.add_child(level)
	var cycle: DayNightCycle = level.get_node("%DayNightCycle")
	var sunset := _get_sunset_hours(cycle)
	await _shoot_hours(cycle, [10.0, sunset - 0.3, sunset + 0.5, 22.0])
	level.free()


func _shoot_weather(scene: PackedScene, kind: int, month: int, hours: float) -> void:
	var level := scene.instantiate()
	var cycle: DayNightCycle = level.get_node("DayNightCycle")
	var weather: DayNightWeather = cycle.get_node_or_null("DayNightWeather")
	if weather == null:
		weather = DayNightWeather.new()
		weather.side_view = true
		cycle.add_child(weather)
	weather.fixed_kind = kind
	weather.volume_db = -80.0
	cycle.month = month
	_viewport.add_child(level)
	level.get_node("Hud").hide()
	await _shoot_hours(cycle, [hours])
	level.free()


func _get_sunset_hours(cycle: DayNightCycle) -> float:
	return cycle.get_sun_times()["sunset"] - HOURS_BEFORE_SUNSET


func _shoot_hours(cycle: DayNightCycle, all_hours: Array[float]) -> void:
	cycle.paused = true
	for hours: float in all_hours:
		cycle.time_of_day = hours
		await _shoot()


func _shoot() -> void:
	for _frame: int in SETTLING_FRAMES:
		await RenderingServer.frame_post_draw
	var tile := _viewport.get_texture().get_image()
	tile.convert(Image.FORMAT_RGB8)
	tile.resize(TILE_PIXELS.x, TILE_PIXELS.y, Image.INTERPOLATE_LANCZOS)
	_tiles.append(tile)


func _save_sheet(path: String) -> bool:
	var sheet := Image.create_empty(TILE_PIXELS.x * 2, TILE_PIXELS.y * 2, false, Image.FORMAT_RGB8)
	for index: int in _tiles.size():
		var cell := Vector2i(index % 2, index >> 1)
		sheet.blit_rect(_tiles[index], Rect2i(Vector2i.ZERO, TILE_PIXELS), cell * TILE_PIXELS)
	_tiles.clear()
	print(path)
	return sheet.save_jpg(path, JPEG_QUALITY) == OK
