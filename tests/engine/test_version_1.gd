extends "res://support/clock_suite.gd"
## Every release must open the files of version 1. Mend the code, never the fixtures.

const FOLDER = "res://fixtures/v1/"
const BERLIN = {latitude = 52.5, longitude = 13.5, time_zone = "Europe/Berlin"}


func read_state(file_name: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(FOLDER + file_name))


## Godot drops a property that a class no longer has without a word, so each one is read back.
func holds_its_stored_values(scene: SceneState, index: int, node: Node) -> void:
	for slot in scene.get_node_property_count(index):
		var property := scene.get_node_property_name(index, slot)
		var value: Variant = scene.get_node_property_value(index, slot)
		equal(node.get(property), node.get_node(value) if value is NodePath else value, property)


func open_whole(file_name: String) -> Node:
	var packed: PackedScene = load(FOLDER + file_name)
	var world := packed.instantiate()
	add_child(world)
	await ticks(2)
	var scene := packed.get_state()
	for index in scene.get_node_count():
		holds_its_stored_values(scene, index, world.get_node(scene.get_node_path(index)))
	return world


## For a resource in `world.tscn`, by its id there.
func holds_its_stored_lines(id: String, resource: Resource) -> void:
	var text := FileAccess.get_file_as_string(FOLDER + "world.tscn")
	var lines := text.get_slice('id="%s"]\n' % id, 1).get_slice("\n\n", 0).split("\n")
	require(lines.size() > 3, id)
	for line in lines:
		var property := line.get_slice(" = ", 0)
		if "Resource(" in line:
			check(true if resource.get(property) else false, property)
		else:
			equal(resource.get(property), str_to_var(line.get_slice(" = ", 1)), property)


func test_the_state():
	await start(BERLIN)
	cycle.hold("bed")
	equal(cycle.load_state(read_state("state.json")), OK)
	equal([reading(), cycle.speed, cycle.paused], ["2025-04-09 00:00:00", 2.5, true])
	equal(cycle.wind, Vector2(-3, 0.5))
	var firings := record_alarms()
	await ticks(7 * 60 - 1)
	check(cycle.is_fast_forwarding())
	await ticks(1)
	equal([clock(), cycle.is_fast_forwarding()], ["07:00:00", false])
	var solar_minute: int = cycle.get_sun_times().sunrise * 60 - 10 - 6 * 60
	var times := ["00:00", "01:10", "01:20", "03:00", "04:00", "05:00", "06:%02d" % solar_minute]
	var ids := ["daily", "in", "at", "every", "weekly", "yearly", "solar"]
	equal(
		firings, range(7).map(func(index): return "%s 2025-04-09 %s" % [ids[index], times[index]])
	)
	equal(heard_of("day_started").size(), 1)
	var kinds := cycle.get_alarms().map(func(alarm): return alarm.kind)
	equal(kinds, ["every", "daily", "solar", "weekly", "yearly"])


func test_the_calendar_and_a_state_made_under_it():
	var calendar: GameCalendar = load(FOLDER + "calendar.tres")
	var stored := ConfigFile.new()
	stored.parse(FileAccess.get_file_as_string(FOLDER + "calendar.tres").get_slice("\n\n", 1))
	equal(stored.get_section_keys("resource").size(), 16)
	for property in stored.get_section_keys("resource"):
		equal(calendar.get(property), stored.get_value("resource", property), property)
	await start_paused({calendar = calendar})
	equal(cycle.load_state(read_state("calendar_state.json")), OK)
	equal(cycle.format("%A %-d %B %-Y, %T, %K"), "Rest 24 Frost 91, 29:49:39, Dry")
	equal([3, 30, 90].map(func(year): return cycle.get_days_in_month(year, 2)), [22, 21, 22])


func test_the_style():
	var style: SkyStyle = load(FOLDER + "style.tres")
	var text := FileAccess.get_file_as_string(FOLDER + "style.tres").get_slice("[resource]", 1)
	var lines := text.split("\n", false)
	equal(lines.size(), 27)
	for line in lines:
		var property := line.get_slice(" = ", 0)
		if "SubResource" in line:
			check(style.get(property) is Resource, property)
		else:
			equal(style.get(property), str_to_var(line.get_slice(" = ", 1)), property)
		check(style.get(property) != SkyStyle.new().get(property), property)


func test_the_scene():
	var world := await open_whole("scene.tscn")
	cycle = world.get_node("Invented")
	equal(cycle.format("%-d %B %-Y, %T"), "22 Bloom 90, 27:25:00")
	equal(cycle.get_active_sun_light(), world.get_node("First"))


## A scene leaves defaults out, so a node that it stores must still start with these.
func test_the_defaults():
	var defaults := ConfigFile.new()
	equal(defaults.load(FOLDER + "defaults.cfg"), OK)
	cycle = load(FOLDER + "bare_cycle.tscn").instantiate()
	for fresh in [cycle, GameCalendar.new(), SkyStyle.new()]:
		for property in defaults.get_section_keys(fresh.get_class()):
			var stored: Variant = defaults.get_value(fresh.get_class(), property)
			if stored is Color:
				near(fresh.get(property), stored, 1e-6, property)
			else:
				equal(fresh.get(property), stored, property)
	cycle.free()


func test_the_scene_and_the_state_of_an_invented_world():
	var world := await open_whole("world.tscn")
	cycle = world.get_node("Cycle")
	var shop: DayNightSchedule = world.get_node("Shop")
	holds_its_stored_lines("calendar", cycle.calendar)
	holds_its_stored_lines("festival", cycle.calendar.festivals[0])
	holds_its_stored_lines("era", cycle.calendar.eras[0])
	holds_its_stored_lines("moon", cycle.calendar.moons[1])
	holds_its_stored_lines("period", shop.periods[1])
	holds_its_stored_lines("climate", world.get_node("Cycle/Weather").climate)
	holds_its_stored_lines("style", world.get_node("Cave").style)
	var state := read_state("world_state.json")
	equal(cycle.load_state(state), OK)
	equal([cycle.format("%x %R"), shop.get_current()], ["1 Moot 898 BF 00:00", "closed"])
	equal(world.get_node("Cycle/Weather").get_kind(), DayNightWeather.SNOW)
	var again: Dictionary = JSON.parse_string(JSON.stringify(cycle.save_state()))
	for key in ["alarms", "calendar", "fast_forward", "instant_micros", "owed"]:
		equal(again[key], state[key], key)
	equal(again.weather.forced, state.weather.forced)
	var weather: DayNightWeather = world.get_node("Cycle/Weather")
	equal([weather.seed, weather.fixed_kind, cycle.paused, cycle.speed], [41, -1, true, 1.0])
	equal([cycle.cloud_cover, cycle.cloud_seed, cycle.wind], [0.3, 0, Vector2(2.0, 0.5)])
	listen(cycle)
	cycle.advance(20 * DAY_SECONDS)
	equal(passage_heard()[0], ["festival_started", "Moot"], "it was saved before that signal")
	for id in ["monthly", "festival", "moon", "sun"]:
		check(["alarm_fired", id] in heard, id)
