extends "res://support/clock_suite.gd"
## A state holds what the game changed, and opens after a patch of the scene or of the calendar.

const WEATHER = "res://addons/day_night_cycle/nodes/day_night_weather.gd"
const NONE = DayNightWeather.NONE
const RAIN = DayNightWeather.RAIN
const SNOW = DayNightWeather.SNOW

var _scene_count := 0


## Writes a scene, in which %weather and %inner are ready to use as external resources.
func write_scene(nodes: String, inner := "") -> String:
	_scene_count += 1
	var path := "user://%s_%d.tscn" % [get_instance_id(), _scene_count]
	var text := '[gd_scene format=3]\n[ext_resource type="Script" path="%s" id="w"]\n' % WEATHER
	if inner:
		text += '[ext_resource type="PackedScene" path="%s" id="i"]\n' % inner
	text += nodes.replace("%weather", 'ExtResource("w")').replace("%inner", 'ExtResource("i")')
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func cycle_lines(cover: float) -> String:
	return "scene_mode = 2\nsave_and_sync_clouds = true\ncloud_cover = %s\n" % cover


## The ways in which files can give a cycle its cloud cover, and its weather a fixed kind.
func scenes_with(cover: float, kind: int) -> Dictionary:
	var level := '[node name="Level" type="Node"]\n'
	var weather := '[node name="Weather" type="Node" parent="%s"]\nscript = %%weather\n'
	var kind_line := "fixed_kind = %d\n" % kind
	var root := '[node name="Cycle" type="DayNightCycle"]\n'
	var base := write_scene(root + cycle_lines(0.9) + weather % "." + "fixed_kind = 3\n")
	var overrides := (
		cycle_lines(cover) + '[node name="Weather" parent="%s" index="0"]\n' + kind_line
	)
	var child := (
		level + '[node name="Cycle" type="DayNightCycle" parent="."]\n' + cycle_lines(cover)
	)
	var instance := level + '[node name="Cycle" parent="." instance=%inner]\n'
	var own_weather := write_scene('[node name="Weather" type="Node"]\nscript = %weather\n')
	return {
		"root": write_scene(root + cycle_lines(cover) + weather % "." + kind_line),
		"child": write_scene(child + weather % "Cycle" + kind_line),
		"inherited": write_scene('[node name="Cycle" instance=%inner]\n' + overrides % ".", base),
		"instance": write_scene(instance + overrides % "Cycle" + '[editable path="Cycle"]\n', base),
		"weather's own":
		write_scene(
			child + '[node name="Weather" parent="Cycle" instance=%inner]\n' + kind_line,
			own_weather
		),
	}


func weather_in(level: Node) -> DayNightWeather:
	return level.find_child("Weather")


func cycle_in(level: Node) -> DayNightCycle:
	return weather_in(level).get_parent()


func values_in(level: Node) -> Array:
	return [cycle_in(level).cloud_cover, weather_in(level).fixed_kind]


func open(path: String) -> Node:
	var level: Node = load(path).instantiate()
	add_child(level)
	return level


func test_a_scenes_own_values_stay_in_that_scene():
	var mountains := scenes_with(0.75, SNOW)
	var towns := scenes_with(0.25, NONE)
	for way: String in mountains:
		var mountain := open(mountains[way])
		var town: Node = load(towns[way]).instantiate()
		cycle_in(mountain).advance(DAY_SECONDS)
		equal(cycle_in(town).load_state(cycle_in(mountain).save_state()), OK)
		add_child(town)
		equal(values_in(town), [0.25, NONE], way)
		weather_in(town).fixed_kind = RAIN
		cycle_in(town).advance(HOUR_SECONDS)
		weather_in(town).fixed_kind = NONE
		cycle_in(mountain).load_state(cycle_in(town).save_state())
		equal(values_in(mountain), [0.75, SNOW], way)


func test_what_a_script_sets_is_saved_before_or_after_the_scene_enters_the_tree():
	var scenes := scenes_with(0.75, SNOW)
	var patched := scenes_with(0.25, NONE)
	for way: String in scenes:
		for is_added_first in [false, true]:
			var level: Node = load(scenes[way]).instantiate()
			if is_added_first:
				add_child(level)
			cycle_in(level).cloud_seed = 7
			weather_in(level).seed = 99
			if not is_added_first:
				add_child(level)
			var next := open(patched[way])
			cycle_in(next).load_state(cycle_in(level).save_state())
			equal([cycle_in(next).cloud_seed, weather_in(next).seed], [7, 99], way)
			equal(values_in(next), [0.25, NONE], way)


func test_a_weather_scene_that_a_script_adds_brings_its_files_values_and_the_scripts():
	await start_paused()
	var path := write_scene(
		'[node name="Weather" type="Node"]\nscript = %weather\nfixed_kind = 6\n'
	)
	var weather: DayNightWeather = load(path).instantiate()
	weather.seed = 99
	cycle.add_child(weather)
	equal([weather.fixed_kind, cycle.save_state().weather.changes], [SNOW, [{seed = "99"}]])


func test_a_scripts_node_saves_its_clouds_with_no_option():
	await start_paused({cloud_cover = 0.8})
	cycle.cloud_seed = 5
	cycle.latitude = -40.0
	var saved := JSON.stringify(cycle.save_state())
	cycle.free()
	await start()
	equal(cycle.load_state(JSON.parse_string(saved)), OK)
	equal([cycle.cloud_cover, cycle.cloud_seed, cycle.latitude], [0.8, 5, -40.0])


func test_a_state_opens_on_its_date_after_the_months_grow():
	await start_paused({calendar = preset("four_seasons"), year = 3, month = 2, day = 15})
	cycle.schedule_at("wedding", 3, 3, 2, 11, 0)
	var saved := JSON.stringify(cycle.save_state())
	cycle.free()
	var patched: GameCalendar = preset("four_seasons").duplicate()
	patched.month_lengths = [30, 30, 30, 30]
	await start_paused({calendar = patched})
	equal(cycle.load_state(JSON.parse_string(saved)), OK)
	equal(reading(), "0003-02-15 08:00:00")
	var firings := record_alarms()
	cycle.advance(30 * DAY_SECONDS)
	equal(firings, ["wedding 0003-03-02 11:00"])


func test_a_version_1_state_opens_once_its_calendar_is_named():
	var former: GameCalendar = load("res://fixtures/v1/calendar.tres")
	var state: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string("res://fixtures/v1/calendar_state.json")
	)
	var patched: GameCalendar = former.duplicate()
	patched.month_lengths = Array(former.month_lengths).map(func(days): return days + 2)
	await start_paused({calendar = patched})
	expect_error("load_state_saved_under")
	equal(cycle.load_state(state), ERR_INVALID_DATA)
	equal(cycle.load_state_saved_under(state, former), OK)
	equal(cycle.format("%-d %B %-Y, %T"), "24 Frost 91, 29:49:39")
	equal(cycle.load_state_saved_under(cycle.save_state(), former), OK)
	equal(cycle.format("%-d %B %-Y, %T"), "24 Frost 91, 29:49:39")


func test_an_alarm_keeps_its_moon_when_another_is_put_before_it():
	await start_paused({calendar = preset("three_moons"), year = 1, month = 1, day = 1})
	cycle.schedule_moon_phase("wolves", 0.5, 1)
	var due: float = cycle.get_alarms()[0].due_seconds
	var saved := cycle.save_state()
	cycle.free()
	var patched: GameCalendar = preset("three_moons").duplicate()
	var moons := patched.moons.duplicate()
	moons.insert(1, DayNightMoon.new())
	patched.moons = moons
	await start_paused({calendar = patched})
	equal(cycle.load_state(saved), OK)
	equal(cycle.get_alarms()[0].due_seconds, due)
