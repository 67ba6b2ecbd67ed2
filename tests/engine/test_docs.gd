extends "res://support/peers_suite.gd"
## Runs each script of the manual, straight from its Markdown.
##
## A new block needs a test here that calls `example` with "PAGE#Heading".

const DocExamples = preload("res://support/doc_examples.gd")

const UNTYPED_WARNING = "debug/gdscript/warnings/untyped_declaration"
const AS_ERROR = 2

var examples := DocExamples.find_all()


func before_each():
	ProjectSettings.set_setting(UNTYPED_WARNING, AS_ERROR)
	# The compiler hears of a new setting a frame later.
	await frames(1)
	await start_paused()


func after_each():
	ProjectSettings.set_setting(UNTYPED_WARNING, 0)
	await super()


## Adds a node with that block as its script. One that exports `cycle` is given ours.
func example(block_name: String, parent: Node = self) -> Node:
	var script := GDScript.new()
	script.source_code = examples[block_name]
	require_equal(script.reload(), OK, block_name)
	var node: Node = script.new()
	node.name = "Example"
	node.set("cycle", cycle)
	parent.add_child(node)
	return node


func test_every_block_has_a_test():
	check(not examples.is_empty())
	var source: String = get_script().source_code
	for block_name in examples:
		check(source.contains('example("%s"' % block_name), block_name + " has no test")


func test_no_block_is_overlooked():
	var markdown := "# A\n```sh\n# B\n```\n```gdscript\n## c\n```\n- d\n  ```gdscript\n  e\n  ```\n"
	equal(DocExamples.find_in("page", markdown), {"page#A": "## c\n", "page#A 2": "e\n"})


func test_the_clock_label():
	var label := example("docs/time.md#Signals")
	cycle.advance(60)
	equal(label.text, "Tue 8 April, 08:01")
	cycle.day = 9
	equal(label.text, "Wed 9 April, 08:01")


func test_alarms_and_a_timer():
	var village := example("docs/alarms.md#Alarms and timers")
	var news := []
	village.announced.connect(func(text): news.append([text, cycle.time_of_day]))
	go_to("2025-04-12 08:00")
	village.bake()
	cycle.advance_to(23)
	equal(news.slice(0, 2), [["The bread is done", 8.5], ["The market opens", 9.0]])
	equal([news.size(), news[2][0]], [3, "The lamps are lit"])
	near(news[2][1], cycle.get_sun_times().sunset - 0.25, 1e-6)


func add_weather() -> DayNightWeather:
	var weather := DayNightWeather.new()
	weather.name = "DayNightWeather"
	cycle.add_child(weather)
	return weather


func test_asking_about_the_night_and_tomorrow():
	var weather := add_weather()
	var bed := example("docs/weather.md#Asking")
	weather.fixed_kind = DayNightWeather.STORM
	cycle.time_of_day = 22.0
	bed.sleep()
	near(bed.water_mm, 8 * weather.get_conditions().precipitation_mm_per_hour, 0.01)
	equal(
		bed.news,
		"Storms tomorrow, and up to %d degrees" % roundi(weather.get_forecast(2)[1].high_celsius)
	)


func test_a_climate_from_a_table():
	var weather := add_weather()
	example("docs/climates.md#A real place")
	near(weather.get_precipitation_mm(0.0, 20 * 365.25 * DAY_SECONDS) / 20.0, 1109.0, 110.0)


func test_rain_for_a_funeral():
	var weather := add_weather()
	example("docs/weather.md#Directing").plan_the_funeral()
	cycle.advance_to(13, 0)
	equal(weather.get_kind(), DayNightWeather.RAIN)
	cycle.advance_to(15, 30)
	check(weather.get_kind() == DayNightWeather.CLEAR and weather.get_conditions().wetness > 0.8)


func test_a_calendar_from_a_script():
	example("docs/calendars.md#Your own")
	equal(cycle.format("%A %-d %B %R, %K"), "Sow 1 Thaw 05:00, Wet")
	cycle.advance(31 * 20 * HOUR_SECONDS)
	equal(cycle.format("%A %-d %B %R, %K"), "Tend 12 Blaze 05:00, Dry")


func test_saving_a_game():
	var path := "user://game_%d.json" % OS.get_process_id()
	var game := example("docs/saving.md#Saving")
	game.gold = 12
	cycle.schedule_daily("rent", 0)
	var state := cycle.save_state()
	equal(game.save_game(path), OK)
	game.gold = 0
	cycle.cancel_all()
	cycle.advance(DAY_SECONDS)
	equal(game.load_game(path), OK)
	equal([game.gold, cycle.save_state()], [12, state])
	FileAccess.open(path, FileAccess.WRITE).store_string('{"gold": 99}')
	refuses("must be a Dictionary", game.load_game.bind(path), ERR_INVALID_DATA)
	DirAccess.remove_absolute(path)
	equal([game.load_game(path), game.gold], [ERR_FILE_CORRUPT, 12])


func test_a_client_asks_the_server_to_sleep():
	go_to("22:00")
	var server := example("docs/multiplayer.md#Multiplayer", add_peer_with(cycle))
	await start_paused()
	var client := example("docs/multiplayer.md#Multiplayer", add_peer_with(cycle))
	equal(server.host(0, "127.0.0.1"), OK)
	equal(client.join("127.0.0.1", server.multiplayer.multiplayer_peer.host.get_local_port()), OK)
	await until(func(): return cycle.hour == 22)
	client.request_sleep.rpc_id(1)
	await until(func(): return cycle.hour == 7)
	equal([reading(), server.cycle.total_seconds], ["2025-04-09 07:00:00", cycle.total_seconds])
	equal(heard_of("sun_rose").size(), 2, "once on each peer")


func test_an_own_transport():
	go_to("22:00")
	var server := example("docs/multiplayer.md#Your own transport")
	server.is_server = true
	await start()
	var client := example("docs/multiplayer.md#Your own transport")
	server.broadcast.connect(client.receive)
	client.receive(server.welcome())
	equal(clock(), "22:00:00")
	server.cycle.advance_to(1)
	await ticks(60)
	equal(clock(), "01:00:00")
	equal(heard_of("day_started").size(), 2, "once on each peer")
	client.leave()
	check(not cycle.is_following_server())


func test_a_crop_grows_only_on_watered_days_that_pass():
	var crop := example("docs/recipes.md#Crops")
	var ripe_days := []
	crop.ripened.connect(func(): ripe_days.append(cycle.day))
	crop.is_watered = true
	cycle.day = 10
	equal(crop.grown_days, 0)
	cycle.advance(3 * DAY_SECONDS)
	equal(crop.grown_days, 1)
	for _day in 4:
		crop.is_watered = true
		cycle.advance_to(6)
	equal(ripe_days, [15])


func test_a_shop_is_right_when_time_passes_or_jumps():
	cycle.time_of_day = 10.0
	var shop := example("docs/schedules.md#Schedules")
	await frames(1)
	check(shop.is_open)
	for step in [[16, 59, true], [17, 0, false], [8, 59, false], [9, 0, true]]:
		cycle.advance_to(step[0], step[1])
		equal(shop.is_open, step[2], clock())
	for step in [["2025-04-13", false], ["2025-04-14", true], ["23:00", false]]:
		go_to(step[0])
		equal(shop.is_open, step[1], step[0])


func test_a_long_absence_passes_eight_real_hours():
	var game := example("docs/recipes.md#Offline progress")
	game.resume(game.make_save().merged({unix_time = 0.0}, true))
	equal([reading(), heard_of("day_started").size()], ["2025-04-18 08:00:00", 10])


func test_a_blood_moon():
	example("docs/moons.md#A full moon on a chosen night")
	var firings := record_alarms()
	cycle.advance(DAY_SECONDS)
	equal(firings, ["wolves 0001-03-14 23:00"])


func test_a_sleep_ends_in_the_morning_or_with_a_burglar():
	var bed := example("docs/recipes.md#Sleeping")
	var wakings := []
	bed.woke.connect(func(is_rested): wakings.append([is_rested, clock()]))
	cycle.schedule_at("burglar", 2025, 4, 10, 2, 30)
	for _night in 2:
		cycle.advance_to(22)
		bed.sleep()
		bed.sleep()
		await ticks(121)
	equal(wakings, [[true, "06:00:00"], [false, "02:30:00"]])


func test_a_backdrop_on_another_layer_takes_the_tint():
	var backdrop := example("docs/2d.md#Other layers")
	go_to("12:00")
	await frames(1)
	near(backdrop.color, Color.WHITE, 1e-4)
	go_to("23:00")
	await frames(1)
	check(backdrop.color.b > backdrop.color.r + 0.1, str(backdrop.color))


func test_a_tween_passes_hours():
	example("docs/time.md#Cutscenes").pass_hours(20.0)
	await frames(182)
	equal([reading(), heard_of("day_started").size()], ["2025-04-09 04:00:00", 1])


func test_the_readme():
	example("README.md#Add it to a game")
	equal(heard_of("alarm_fired"), [["alarm_fired", "The shop"]])
	equal([heard_of("sun_set").size(), reading()], [1, "2025-04-08 20:00:00"])
	equal(floori(cycle.get_sun_times().sunset * 60.0), 18 * 60 + 23, "the time that it quotes")


func test_the_weather_clouds_over_and_a_dream_fades_in():
	var weather := example("docs/sky.md#Clouds and light")
	check(not weather.is_safe_for_vampires())
	weather.cloud_over()
	weather.enter_dream()
	check(cycle.is_blending_style())
	await ticks(182)
	check(weather.is_safe_for_vampires() and not cycle.is_blending_style())
	equal(cycle.sky_style.resource_name, "Storybook")


func test_a_blood_moon_comes_on_fridays():
	example("docs/places.md#Layers")
	for step in [["2025-04-10", 0.0], ["2025-04-11", 1.0], ["2025-04-12", 0.0]]:
		go_to(step[0])
		await frames(65)
		equal(cycle.get_style_layer_weight("blood_moon"), step[1], step[0])


func test_the_skys_shaders_compile():
	var page := ProjectSettings.globalize_path("res://").path_join("../docs/sky.md")
	var blocks := FileAccess.get_file_as_string(page).split("```gdshader").slice(1)
	equal(blocks.size(), 3)
	for block in blocks:
		var shader := Shader.new()
		# Only a shader that compiles lists its uniforms.
		shader.code = block.get_slice("```", 0) + "uniform float last;"
		check(shader.get_shader_uniform_list().any(func(it): return it.name == "last"), block)
