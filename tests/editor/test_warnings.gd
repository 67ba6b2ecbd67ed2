@tool
extends "res://editor/editor_suite.gd"
## Warnings, as the scene dock shows them, and the inspector's ranges.

## The dock redraws half a second after a change. This only ends a wait that has failed.
const LONGEST_WAIT_TICKS = 300


func _init():
	draws_every_frame = false


func warning_of(node: Node) -> String:
	var dock := EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)
	var item: TreeItem
	for tree: Tree in dock[0].find_children("*", "Tree", true, false):
		if tree.is_visible_in_tree():
			item = tree.get_root()
	while item and item.get_text(0) != node.name:
		item = item.get_next_in_tree()
	var tooltips := ""
	for button in item.get_button_count(0) if item else 0:
		tooltips += item.get_button_tooltip_text(0, button)
	return " ".join(tooltips.replace("\n", " ").split(" ", false))


func wait_for(condition: Callable) -> bool:
	for _tick in LONGEST_WAIT_TICKS:
		if condition.call():
			return true
		await ticks(1)
	return false


func check_warns(node: Node, advice: String) -> void:
	var is_shown := await wait_for(func(): return advice in warning_of(node))
	check(is_shown, "'%s' is not in '%s'" % [advice, warning_of(node)])


func check_is_quiet(node: Node) -> void:
	await wait_for(func(): return warning_of(node) == "")
	equal(warning_of(node), "")


func range_of(property_name: String) -> String:
	var properties := cycle.get_property_list().filter(func(it): return it.name == property_name)
	return properties[0].hint_string


func before_each() -> void:
	await open(build({}, gradient_environment()))


func test_a_longitude_far_from_its_zone():
	await check_is_quiet(cycle)
	await edit(cycle, "longitude", 139.7)
	await check_warns(cycle, "Set UTC Offset to about 9")
	await edit(cycle, "utc_offset", 9.0)
	await check_is_quiet(cycle)


func test_a_named_zone_far_from_its_longitude():
	await edit(cycle, "time_zone", "Asia/Tokyo")
	await check_warns(cycle, "Set Longitude to a place in the Time Zone")
	await edit(cycle, "longitude", 139.7)
	await check_is_quiet(cycle)


func test_seasons_that_a_southern_latitude_reverses():
	await edit(cycle, "calendar", GameCalendar.new())
	await edit(cycle, "latitude", -40.0)
	await check_warns(cycle, "spring_equinox_day to 226")
	await edit(cycle.calendar, "spring_equinox_day", 226)
	await check_is_quiet(cycle)


func test_fixed_daylight_of_no_length():
	await edit(cycle, "fixed_daylight", true)
	await edit(cycle, "fixed_sunset_hour", 6.0)
	await check_warns(cycle, "Move Fixed Sunset Hour later")
	await undo()
	await check_is_quiet(cycle)


func test_a_zone_under_an_invented_calendar():
	await edit(cycle, "time_zone", "Europe/Berlin")
	await edit(cycle, "calendar", GameCalendar.new())
	await check_warns(cycle, "ignores Time Zone")
	await edit(cycle, "time_zone", "")
	await check_is_quiet(cycle)


func test_hours_past_the_end_of_a_shortened_day():
	await edit(cycle, "fixed_daylight", true)
	await edit(cycle, "day_start_hour", 6.0)
	await edit(cycle, "calendar", GameCalendar.new())
	await edit(cycle.calendar, "hours_per_day", 5)
	for label in ["Day Start Hour", "Fixed Sunrise Hour", "Fixed Sunset Hour"]:
		await check_warns(cycle, label + " is past the end of the day. Set it below 5")
	await undo()
	await check_is_quiet(cycle)


func test_a_calendar_without_months():
	await edit(cycle, "calendar", GameCalendar.new())
	await edit(cycle.calendar, "month_lengths", PackedInt32Array())
	await check_warns(cycle, "month_lengths")
	await undo()
	await check_is_quiet(cycle)


func test_a_second_cycle_in_one_world():
	var second := add_to(root, cycle.duplicate(), "Second")
	await check_warns(second, "Set Scene Mode to None")
	await check_is_quiet(cycle)
	await edit(cycle, "scene_mode", DayNightCycle.SCENE_NONE)
	await check_is_quiet(second)
	equal(second.get_active_sun_light(), sun)


func test_an_assigned_node_that_was_deleted():
	var moon := add_to(root, DirectionalLight3D.new(), "Moon")
	var nodes := {sun_light = sun, moon_light = moon, world_environment = root.get_node("World")}
	for property: String in nodes:
		await edit(cycle, property, nodes[property])
		await delete(nodes[property])
		await check_warns(cycle, property.capitalize() + " is not in the scene")
		await undo()
		await check_is_quiet(cycle)


func test_clouds_or_a_style_under_a_kept_sky():
	await check_is_quiet(cycle)
	await edit(cycle, "replace_sky", false)
	await check_warns(cycle, "the clouds, moon and stars aren't drawn")
	await edit(cycle, "cloud_cover", 0.0)
	await check_is_quiet(cycle)
	await edit(cycle, "sky_style", SkyStyle.new())
	await check_warns(cycle, "Turn on Replace Sky")


func test_a_lightmap_that_stays_day_or_holds_the_suns_shadows():
	add_to(root, LightmapGI.new(), "Lightmap").light_data = LightmapGIData.new()
	await edit(cycle, "dim_baked_light", false)
	await check_warns(cycle, "Turn on Dim Baked Light")
	await edit(cycle, "dim_baked_light", true)
	await check_is_quiet(cycle)
	await edit(sun, "light_bake_mode", Light3D.BAKE_STATIC)
	await check_warns(cycle, "Bake Mode to Dynamic")


func test_a_backdrop_that_stays_bright():
	await edit(cycle, "scene_mode", DayNightCycle.SCENE_2D)
	add_to(root, ParallaxBackground.new(), "Backdrop")
	await edit(cycle, "tint_backdrops", false)
	await check_warns(cycle, "Turn on Tint Backdrops")
	await edit(cycle, "tint_backdrops", true)
	await check_is_quiet(cycle)


func test_a_2d_sky_is_no_backdrop_to_tint():
	await edit(cycle, "scene_mode", DayNightCycle.SCENE_NONE)
	var sky := add_to(root, DayNightSky2D.new(), "Sky")
	await check_warns(sky, "Set its Scene Mode to 2D")
	await edit(cycle, "scene_mode", DayNightCycle.SCENE_2D)
	check(await wait_for(func(): return "Scene Mode" not in warning_of(sky)))
	await check_is_quiet(cycle)


func test_the_sliders_fit_the_calendar():
	var ranged := ["month", "day", "time_of_day"]
	equal(ranged.map(range_of), ["1,12,1", "1,31,1", "0,23.99,0.01,suffix:h"])
	var calendar := GameCalendar.new()
	calendar.month_lengths = [40, 50]
	calendar.hours_per_day = 10
	await edit(cycle, "calendar", calendar)
	equal(ranged.map(range_of), ["1,2,1", "1,50,1", "0,9.99,0.01,suffix:h"])


func test_an_authors_environment_has_no_warning_during_the_preview():
	await open(build({}, gradient_environment()))
	var second := add_to(root, WorldEnvironment.new(), "Second")
	second.environment = Environment.new()
	await check_warns(second, "Only the first Environment")
	check(shown_environment() != environment, "the preview is on")
	equal(warning_of(root.get_node("World")), "")
