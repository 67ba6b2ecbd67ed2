extends SceneTree
## Renders the gallery of skies. After `--` come its folder, then the shots to render, if not all.

const Scene := preload("gallery_scene.gd")
const Shots := preload("gallery_shots.gd")

const PIXELS := Vector2i(1280, 720)
const SHEET_TILE_PIXELS := Vector2i(640, 360)
const SHEET_COLUMNS := 3
const SHEET_QUALITY := 0.9
## Keeps the whole gallery under 2 MB.
const MOST_PICTURE_BYTES := 88_000

var _viewport := SubViewport.new()


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var names: Array = Array(arguments.slice(1)) if arguments.size() > 1 else Shots.ALL.keys()
	if arguments.is_empty() or DisplayServer.get_name() == "headless":
		push_error("render_gallery.gd needs a window, and a folder after --")
		quit(1)
	elif not Shots.ALL.has_all(names):
		push_error("the shots must be among %s, not %s" % [Shots.ALL.keys(), names])
		quit(1)
	else:
		quit(0 if await _render_all(arguments[0], names) else 1)


func _render_all(folder: String, names: Array) -> bool:
	_viewport.size = PIXELS
	_viewport.msaa_3d = Viewport.MSAA_4X
	_viewport.anisotropic_filtering_level = Viewport.ANISOTROPY_16X
	root.disable_3d = true
	root.add_child(_viewport)
	DirAccess.make_dir_recursive_absolute(folder)
	var pictures: Dictionary[String, Image] = {}
	for shot: String in names:
		pictures[shot] = await _render(Shots.ALL[shot])
		var path := folder.path_join("sky_%s.webp" % shot)
		if not _report(path, _save_within_size(pictures[shot], path)):
			return false
	if not pictures.has_all(Shots.ON_SHEET):
		return true
	var sheet_path := folder.path_join("gallery.jpg")
	return _report(sheet_path, _contact_sheet(pictures).save_jpg(sheet_path, SHEET_QUALITY))


func _render(shot: Dictionary) -> Image:
	var scene := Scene.new(shot)
	_viewport.add_child(scene)
	await process_frame
	if "weather" in shot:
		# The drops are fed a frame after they are first shown.
		for _frame: int in 3:
			await process_frame
		if "strike" in shot.weather:
			scene.strike(shot.weather.strike)
			await process_frame
			await process_frame
	_viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var picture := _viewport.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	scene.queue_free()
	await process_frame
	return picture


func _save_within_size(picture: Image, path: String) -> Error:
	var quality := 1.0
	while quality > 0.5 and picture.save_webp_to_buffer(true, quality).size() > MOST_PICTURE_BYTES:
		quality -= 0.02
	return picture.save_webp(path, true, quality)


func _contact_sheet(pictures: Dictionary[String, Image]) -> Image:
	var rows := ceili(Shots.ON_SHEET.size() / float(SHEET_COLUMNS))
	var size := Vector2i(SHEET_COLUMNS, rows) * SHEET_TILE_PIXELS
	var sheet := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGB8)
	for index: int in Shots.ON_SHEET.size():
		var tile := pictures[Shots.ON_SHEET[index]]
		tile.resize(SHEET_TILE_PIXELS.x, SHEET_TILE_PIXELS.y, Image.INTERPOLATE_LANCZOS)
		var cell := Vector2i(index % SHEET_COLUMNS, floori(index / float(SHEET_COLUMNS)))
		sheet.blit_rect(tile, Rect2i(Vector2i.ZERO, SHEET_TILE_PIXELS), cell * SHEET_TILE_PIXELS)
	return sheet


func _report(path: String, error: Error) -> bool:
	if error == OK:
		print(path)
	else:
		push_error("could not save %s: %s" % [path, error_string(error)])
	return error == OK
