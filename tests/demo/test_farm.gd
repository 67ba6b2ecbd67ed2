extends "farm_suite.gd"
## The Farm, played alone.

const GRASS_PIXEL = Vector2(0.6, 0.935)
const PURSE_PIXEL = Vector2(0.18, 0.05)


func lamp() -> Node2D:
	return farm.get_node("World/Lamps/Lamp1/Flame")


func snapshot(file_name: String) -> Image:
	# A petal would drift over the sampled pixel now and then.
	farm.get_node("Air").hide()
	RenderingServer.render_loop_enabled = true
	var image := await picture("farm_" + file_name)
	RenderingServer.render_loop_enabled = false
	return image


func color_at(image: Image, share: Vector2) -> Color:
	return image.get_pixelv(share * Vector2(image.get_size()))


func test_the_day_starts_at_six_and_the_farmer_walks_until_a_wall():
	equal(farm.get_node("Hud/%Clock").get_time_text(), "6:00 am")
	equal(cycle.calendar.resource_path.get_file(), "four_seasons.tres")
	var start := farmer.position
	await hold(KEY_D, 30)
	near(farmer.position, start + Vector2(170, 0), 0.1)
	await hold(KEY_W, 60)
	check(farmer.position.y < start.y and farmer.position.y > farm.get_node("%House").position.y)


func test_a_well_can_be_looked_at_but_not_used():
	await walk_to(farm.get_node("World/Yard/Well1").position + Vector2(0, 60))
	tap(KEY_E)
	equal([hud_text("HintText"), purse()], ["Deep, cold and full of wishes", [20, 4, 0]])
	check(not farm.get_node("Hud/%HintKey").visible)


func test_a_crop_is_sown_grows_once_a_day_and_is_picked():
	await walk_to(plot(4).global_position)
	equal(hud_text("HintText"), "Sow a turnip")
	tap(KEY_E)
	tap(KEY_E)
	equal([plot(4).stage, purse()], [FarmPlot.Stage.SOWN, [20, 3, 0]])
	cycle.advance_to(5, 59)
	equal(plot(4).stage, FarmPlot.Stage.SOWN)
	cycle.advance_to(6, 0)
	equal(plot(4).stage, FarmPlot.Stage.SPROUT)
	cycle.advance(5 * 86400)
	equal(plot(4).stage, FarmPlot.Stage.RIPE)
	tap(KEY_SPACE)
	equal([plot(4).stage, purse()], [FarmPlot.Stage.EMPTY, [20, 3, 1]])


func test_the_board_foretells_rain_which_makes_the_crops_grow_twice_as_fast():
	var board: FarmBoard = farm.get_node("%Board")
	var days := 0
	while not board.get_node("Chalk").text.begins_with("Tomorrow\nRain") and days < 5:
		cycle.advance_to(6, 0)
		days += 1
	check("Watered crops" in board.describe(ledger), "it rains within the first days")
	plot(4).stage = FarmPlot.Stage.SOWN
	cycle.advance_to(6, 0)
	equal(plot(4).stage, FarmPlot.Stage.SPROUT)
	cycle.advance_to(6, 0)
	equal(plot(4).stage, FarmPlot.Stage.RIPE)


func test_the_shop_trades_only_from_nine_to_five():
	ledger.harvest = 2
	await walk_to(farm.get_node("%Shop").position + Vector2(0, 40))
	equal([farm.get_node("%Shop/Sign").text, hud_text("HintText")], ["9 – 5", "Closed until 9:00"])
	tap(KEY_E)
	equal(ledger.coins, 20)
	cycle.advance_to(9, 0)
	await frames(1)
	tap(KEY_E)
	equal(purse(), [44, 4, 0])
	tap(KEY_E)
	equal(purse(), [34, 7, 0])
	cycle.advance_to(17, 0)
	await frames(1)
	tap(KEY_E)
	equal(purse(), [34, 7, 0])


func test_the_bed_passes_the_night_and_the_crops_grow():
	cycle.time_of_day = 21.0
	var day := cycle.day
	await walk_to_bed()
	equal(farm.get_node("%House/Front").self_modulate.a, 0.0)
	tap(KEY_E)
	var bedside := farmer.position
	await hold(KEY_RIGHT, 10)
	equal([farmer.visible, farmer.position], [false, bedside])
	await cycle.fast_forward_finished
	equal([cycle.day, cycle.time_of_day, farmer.visible], [day + 1, 6.0, true])
	equal(plot(6).stage, FarmPlot.Stage.LEAFY)


func test_a_night_save_loaded_at_noon_is_right_on_the_first_frame():
	cycle.paused = true
	cycle.time_of_day = 23.0
	var night := await snapshot("night")
	var saved := [ledger.save_state(), farmer.position]
	tap(KEY_F5)
	cycle.advance_to(12, 0)
	await walk_to(plot(4).global_position)
	tap(KEY_E)
	var noon := await snapshot("noon")
	check(not lamp().visible and ledger.save_state() != saved[0])
	check(color_at(night, GRASS_PIXEL).g < 0.6 * color_at(noon, GRASS_PIXEL).g)
	equal(color_at(night, PURSE_PIXEL), color_at(noon, PURSE_PIXEL), "the HUD is not tinted")

	await frames(1)
	click("Load")
	equal([ledger.save_state(), farmer.position], saved)
	equal([lamp().visible, farm.get_node("Hud/%Clock").get_time_text()], [true, "11:00 pm"])
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	var loaded := get_tree().root.get_texture().get_image()
	equal(color_at(loaded, GRASS_PIXEL), color_at(night, GRASS_PIXEL))


func test_a_missing_or_damaged_save_changes_nothing():
	cycle.paused = true
	tap(KEY_F9)
	equal(hud_text("News"), "There is no saved farm yet")
	click("Save")
	var whole := FileAccess.get_file_as_bytes(save_path)
	var mistaken: Dictionary = bytes_to_var(whole.slice(4))
	mistaken.ledger.stages[0] = 9
	cycle.advance_to(7, 0)
	ledger.coins = 5
	FileAccess.open(save_path, FileAccess.WRITE).store_buffer(whole.slice(0, 40))
	tap(KEY_F9)
	equal([hud_text("News"), cycle.hour, ledger.coins], ["The saved farm is damaged", 7, 5])
	FileAccess.open(save_path, FileAccess.WRITE).store_var(mistaken)
	tap(KEY_F9)
	equal([hud_text("News"), cycle.hour, ledger.coins], ["The saved farm is damaged", 7, 5])


func test_the_farm_dresses_for_each_season():
	cycle.time_of_day = 12.0
	var tree: Sprite2D = farm.get_node("World/Trees/Oak1/Sprite")
	var snowman: Sprite2D = farm.get_node("World/Yard/Snowman")
	for season in [1, 2, 3]:
		tap(KEY_N)
		equal([cycle.season, tree.frame, snowman.visible], [season, season, season == 3])
	var snow := color_at(await snapshot("winter"), GRASS_PIXEL)
	check(snow.b > 0.75 and snow.b > snow.g, str(snow))
	click("Season")
	equal([cycle.season, tree.frame, snowman.visible], [0, 0, false])


func test_a_freed_cycle_gives_a_warning_and_the_farm_plays_on():
	expect_warning("DayNightCycle")
	cycle.free()
	await walk_to_bed()
	tap(KEY_E)
	check(farmer.visible)
	tap(KEY_F5)
	equal(hud_text("News"), "This farm has no clock")


func test_escape_and_the_button_open_the_menu():
	get_tree().current_scene = farm
	tap(KEY_ESCAPE)
	await frames(2)
	equal(get_tree().current_scene.scene_file_path, "res://menu/menu.tscn")
	get_tree().change_scene_to_file(FARM_PATH)
	await frames(3)
	click("Menu", get_tree().current_scene)
	await frames(2)
	equal(get_tree().current_scene.scene_file_path, "res://menu/menu.tscn")
