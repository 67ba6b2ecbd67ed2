extends "res://harness/suite.gd"
## Opens a demo as the current scene, and works it with the mouse and the keyboard.

const COAST := "res://coast/coast.tscn"
const MENU := "res://menu/menu.tscn"

var scene: Node:
	get:
		return get_tree().current_scene
var cycle: DayNightCycle:
	get:
		return scene.get_node("%DayNightCycle")


func after_each():
	get_tree().unload_current_scene()
	await frames(1)


func open(path: String) -> void:
	# Drawing is slow without a graphics card, and only pictures need it.
	RenderingServer.render_loop_enabled = false
	get_tree().change_scene_to_file(path)
	await frames(2)


func control(unique_name: String) -> Control:
	return scene.get_node("%Panel/%" + unique_name)


## `point` is in the viewport's units, and the event in the window's pixels.
func send_mouse(event: InputEventMouse, point: Vector2) -> void:
	event.position = point
	event.global_position = point
	get_viewport().push_input(event.xformed_by(get_viewport().get_final_transform()))


func move_mouse(to: Vector2, by := Vector2.ZERO, held_buttons := 0) -> void:
	var motion := InputEventMouseMotion.new()
	motion.relative = by
	motion.button_mask = held_buttons
	send_mouse(motion, to)


func set_button(button: MouseButton, is_pressed: bool, point: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	event.button_mask = 1 << (button - 1) if is_pressed else 0
	send_mouse(event, point)


func click(point: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	move_mouse(point)
	set_button(button, true, point)
	set_button(button, false, point)


func drag(from: Vector2, by: Vector2, button: MouseButton) -> void:
	move_mouse(from)
	set_button(button, true, from)
	move_mouse(from + by, by, 1 << (button - 1))
	set_button(button, false, from + by)


func point_on(target: Control, share := 0.5) -> Vector2:
	var area := target.get_global_rect()
	return area.position + area.size * Vector2(share, 0.5)


## A share beyond 0 or 1 drags past the slider's end.
func slide(slider_name: String, share: float) -> void:
	var from := point_on(control(slider_name))
	drag(from, point_on(control(slider_name), share) - from, MOUSE_BUTTON_LEFT)


func press_key(keycode: Key) -> void:
	for is_pressed in [true, false]:
		var key := InputEventKey.new()
		key.keycode = keycode
		key.pressed = is_pressed
		get_viewport().push_input(key)


## Opens one of the panel's lists with a click, and picks from it with the keys.
func choose(list_name: String, item: String) -> void:
	var list: OptionButton = control(list_name)
	click(point_on(list))
	await frames(1)
	var popup := list.get_popup()
	for _item in list.item_count:
		press_key(KEY_DOWN)
		if popup.get_item_text(popup.get_focused_item()) == item:
			break
	press_key(KEY_ENTER)
	await frames(1)
	require_equal(list.text, item)
