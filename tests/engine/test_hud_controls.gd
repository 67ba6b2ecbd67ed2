extends "res://support/hud_suite.gd"
## The clock HUD's buttons under real input events, its layout and its theme.

const BUTTONS = {show_pause_button = true, show_speed_button = true}
const PLAY_SHAPE = 7
const PARTS = ["Dial", "Panel", "Time", "Meridiem", "Date", "Season", "Moon", "Blocks", "Pause"]

var clicks_in_the_game := 0


func before_each():
	get_tree().root.size = Vector2i(640, 360)
	await start()


func _unhandled_input(event):
	if event is InputEventMouseButton and event.pressed:
		clicks_in_the_game += 1


## At `share` of the control's rectangle.
func click(control: Control, share := Vector2(0.5, 0.5)) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = control.get_global_transform() * (control.size * share)
	get_viewport().push_input(motion)
	for is_down in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = motion.position
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		get_viewport().push_input(event)


func test_the_buttons_pause_and_step_the_speed():
	add_hud(BUTTONS)
	for is_paused in [true, false]:
		click(hud.get_pause_button())
		equal(cycle.paused, is_paused)
	cycle.speed = 2.5
	for speed in [1.0, 4.0, 16.0, 1.0]:
		click(hud.get_speed_button())
		equal([cycle.speed, hud.get_speed_button().caption], [speed, "%d×" % speed])


func test_the_speed_button_steps_through_fractions_and_backwards():
	add_hud(BUTTONS).speed_steps = [0.1, 1.0 / 3.0, -2.0]
	for caption in ["0.1×", "0.33×", "-2×", "0.1×"]:
		click(hud.get_speed_button())
		equal(hud.get_speed_button().caption, caption)


func test_only_drawn_shapes_take_a_click():
	add_hud(BUTTONS)
	for button in [hud.get_pause_button(), hud.get_speed_button()]:
		click(button, Vector2(0.05, 0.92))
		click(button, Vector2(0.95, 0.92))
	click(part("Dial"), Vector2(0.1, 0.1))
	equal([cycle.paused, cycle.speed, clicks_in_the_game], [false, 1.0, 5])
	click(part("Dial"))
	click(part("Date"))
	click(hud.get_pause_button(), Vector2(0.05, 0.5))
	equal([cycle.paused, clicks_in_the_game], [true, 5])


func test_a_themed_button_reacts_in_its_own_shape():
	add_hud(BUTTONS)
	hud.add_theme_stylebox_override("button_normal", StyleBoxFlat.new())
	click(hud.get_pause_button(), Vector2(0.05, 0.92))
	check(cycle.paused, "a square has corners")
	var right_half := StyleBoxTexture.new()
	right_half.texture = stripes([Color.TRANSPARENT, Color.RED])
	hud.add_theme_stylebox_override("button_normal", right_half)
	click(hud.get_pause_button(), Vector2(0.4, 0.5))
	check(cycle.paused)
	click(hud.get_pause_button(), Vector2(0.6, 0.5))
	check(not cycle.paused)


func test_the_buttons_show_what_a_script_sets():
	add_hud(BUTTONS)
	cycle.paused = true
	cycle.speed = 0.25
	equal(hud.get_speed_button().caption, "0.25×")
	equal(hud.get_pause_button().get_child(0).material.get_shader_parameter("shape"), PLAY_SHAPE)


func test_a_client_cannot_press_them():
	var server := make()
	add_child(server)
	cycle.apply_sync_snapshot(server.get_sync_snapshot())
	add_hud(BUTTONS)
	click(hud.get_pause_button())
	click(hud.get_speed_button())
	equal([cycle.paused, cycle.speed, hud.get_pause_button().disabled], [false, 1.0, true])


func test_every_part_fits_and_the_size_holds_all_day():
	add_hud(BUTTONS.merged({twelve_hour = true}))
	await frames(1)
	var size := hud.size
	for hour in 24:
		await pass_to(hour, hour * 2)
		equal(hud.size, size)
		check(part("Meridiem").get_rect().end.x < part("Season").position.x)
	hud.date_format = "%A, the %d of %B in the year %Y"
	await frames(1)
	check(hud.size.x > size.x)
	for part_name in PARTS:
		check(hud.get_global_rect().encloses(part(part_name).get_global_rect()), part_name)


func test_hidden_parts_give_up_their_room():
	add_hud()
	var size := hud.get_minimum_size()
	for part_name in ["Dial", "Date", "Season", "Moon", "Blocks"]:
		hud.set("show_" + part_name.to_lower(), false)
		check(not part(part_name).visible and hud.get_minimum_size().length() < size.length())
		size = hud.get_minimum_size()


## The interface's snapshot doesn't list them, but a game's theme depends on each name.
func test_the_theme_items_are_those_in_the_manual():
	var path := ProjectSettings.globalize_path("res://").path_join("../docs/hud.md")
	var manual := FileAccess.get_file_as_string(path).get_slice("## Restyling", 1)
	var documented := {season_2 = true, season_3 = true}
	for found in RegEx.create_from_string("`([a-z_0-9]+)`").search_all(manual):
		documented[found.get_string(1)] = true
	var offered := {}
	for property in add_hud().get_property_list():
		if property.name.begins_with("theme_override_"):
			offered[property.name.get_file()] = true
	equal(offered.keys().filter(func(item): return item not in documented), [])
	equal(documented.keys().filter(func(item): return item not in offered), [])


func test_an_override_beats_a_variation_which_beats_the_type():
	var holder := Control.new()
	holder.theme = Theme.new()
	holder.theme.default_font = SystemFont.new()
	holder.theme.default_font_size = 99
	add_child(holder)
	add_hud({size_scale = 2.0}, holder)
	equal(part("Time").label_settings.font, holder.theme.default_font)
	equal(part("Time").label_settings.font_size, 50)
	holder.theme.set_font_size("time_font_size", "DayNightClock", 10)
	holder.theme.set_type_variation("SmallClock", "DayNightClock")
	holder.theme.set_font_size("time_font_size", "SmallClock", 8)
	await frames(1)
	equal(part("Time").label_settings.font_size, 20)
	hud.theme_type_variation = "SmallClock"
	equal(part("Time").label_settings.font_size, 16)
	hud.add_theme_font_size_override("time_font_size", 6)
	equal(part("Time").label_settings.font_size, 12)
	equal(part("Date").label_settings.font_size, 26)
