extends "demo_suite.gd"
## The menu, and the keys that work everywhere.


func test_the_game_starts_on_the_coast_and_escape_or_a_button_leads_to_the_menu():
	await open(ProjectSettings.get_setting("application/run/main_scene"))
	equal(scene.scene_file_path, COAST)
	press_key(KEY_ESCAPE)
	await frames(2)
	equal(scene.scene_file_path, MENU)
	click(point_on(scene.get_node("%Coast")))
	await frames(2)
	equal(scene.scene_file_path, COAST)
	click(point_on(scene.get_node("%MenuButton")))
	await frames(2)
	equal(scene.scene_file_path, MENU)


func test_the_keys_alone_reach_the_farm_and_come_back():
	await open(MENU)
	press_key(KEY_DOWN)
	press_key(KEY_ENTER)
	await frames(2)
	equal(scene.scene_file_path, "res://farm/farm.tscn")
	press_key(KEY_ESCAPE)
	await frames(2)
	equal(scene.scene_file_path, MENU)


func test_f11_toggles_full_screen():
	await open(COAST)
	press_key(KEY_F11)
	equal(get_window().mode, Window.MODE_FULLSCREEN)
	press_key(KEY_F11)
	equal(get_window().mode, Window.MODE_WINDOWED)
