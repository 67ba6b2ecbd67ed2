extends Node
## The keys that work in every demo: Escape for the menu, and F11 for full screen.

const MENU_PATH: String = "res://menu/menu.tscn"


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.keycode == KEY_F11:
		_toggle_full_screen()
	elif key.keycode == KEY_ESCAPE:
		_open_menu()


func _toggle_full_screen() -> void:
	var window := get_window()
	var is_full := window.mode in [Window.MODE_FULLSCREEN, Window.MODE_EXCLUSIVE_FULLSCREEN]
	window.mode = Window.MODE_WINDOWED if is_full else Window.MODE_FULLSCREEN


func _open_menu() -> void:
	var scene := get_tree().current_scene
	if scene and scene.scene_file_path != MENU_PATH:
		get_tree().change_scene_to_file(MENU_PATH)
