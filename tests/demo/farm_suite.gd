extends "res://harness/suite.gd"
## A suite that plays the Farm with the keyboard and the mouse.

const FARM_PATH = "res://farm/farm.tscn"
## Only a failing test waits for both: packets take real time, and the game takes ticks.
const PATIENCE_MSEC = 20000
const PATIENCE_TICKS = 1200

var farm: Node
var cycle: DayNightCycle
var farmer: Farmer
var ledger: FarmLedger
var save_path := "user://test_farm_%d.save" % OS.get_process_id()


func before_each():
	# Only pictures need drawing, which is slow without a graphics card.
	RenderingServer.render_loop_enabled = false
	farm = make_farm()
	farm.get_node("%SaveFile").path = save_path
	farm_parent().add_child(farm)
	cycle = farm.get_node("DayNightCycle")
	farmer = farm.get_node("%Farmer")
	ledger = farm.get_node("%Ledger")
	await ticks(2)


func after_each():
	RenderingServer.render_loop_enabled = true
	if FileAccess.file_exists(save_path):
		DirAccess.remove_absolute(save_path)


## Godot reports a leak for any sound that is playing as it quits.
func make_farm() -> Node:
	var made: Node = load(FARM_PATH).instantiate()
	made.get_node("%DayNightWeather").volume_db = -80.0
	return made


func farm_parent() -> Node:
	return get_tree().root


func key_event(code: Key, is_pressed: bool) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = is_pressed
	return event


func set_key(code: Key, is_pressed: bool) -> void:
	Input.parse_input_event(key_event(code, is_pressed))
	Input.flush_buffered_events()


func tap(code: Key) -> void:
	set_key(code, true)
	set_key(code, false)


func hold(code: Key, tick_count: int) -> void:
	set_key(code, true)
	await ticks(tick_count)
	set_key(code, false)


## Along X and then along Y, by the arrow keys.
func walk_to(place: Vector2) -> void:
	for axis in [Vector2.AXIS_X, Vector2.AXIS_Y]:
		var pixels: float = place[axis] - farmer.global_position[axis]
		var keys := [KEY_LEFT, KEY_RIGHT] if axis == Vector2.AXIS_X else [KEY_UP, KEY_DOWN]
		await hold(keys[int(pixels > 0.0)], roundi(absf(pixels) / farmer.pixels_per_second * 60.0))
	await ticks(2)
	require(farmer.global_position.distance_to(place) <= 5.0, "the way is free")


func walk_to_bed() -> void:
	var house: Node2D = farm.get_node("%House")
	await walk_to(Vector2(house.position.x, farmer.position.y))
	await walk_to(house.position + Vector2(0, -120))
	await walk_to(house.position + Vector2(-56, -120))


func click(button_name: String, of_farm := farm) -> void:
	var button: Button = of_farm.get_node("Hud/%Buttons/" + button_name)
	for is_pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_pressed
		event.position = button.get_global_rect().get_center()
		button.get_viewport().push_input(event, true)


func hud_text(label_name: String, of_farm := farm) -> String:
	return of_farm.get_node("Hud/%" + label_name).text


func purse(of_farm := farm) -> Array:
	return ["Coins", "Seeds", "Harvest"].map(func(label): return int(hud_text(label, of_farm)))


func plot(number: int, of_farm := farm) -> FarmPlot:
	return of_farm.get_node("%Field").get_child(number - 1)


func until(condition: Callable) -> void:
	var deadline_msec := Time.get_ticks_msec() + PATIENCE_MSEC
	var last_tick := Engine.get_physics_frames() + PATIENCE_TICKS
	while not condition.call():
		if Time.get_ticks_msec() > deadline_msec and Engine.get_physics_frames() > last_tick:
			break
		await ticks(1)
	require(condition.call(), "gave up waiting")
