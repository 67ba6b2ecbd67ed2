@tool
extends "res://harness/suite.gd"
## The editor has just found the unpacked addon, in a project that it never opened before.

var addon := OS.get_environment("TEST_ADDON")


func test_the_licences_came_along():
	check("Permission is hereby granted" in FileAccess.get_file_as_string(addon + "/LICENSE"))
	var notices := FileAccess.get_file_as_string(addon + "/THIRD_PARTY_NOTICES.md")
	for credit in ["Mozilla Public License", "SOFA", "Time Zone Database", "Bright Star"]:
		check(credit in notices, credit)


func test_the_node_previews_without_a_restart_and_has_its_icon():
	EditorInterface.open_scene_from_path("res://package/level.tscn")
	await ticks(4)
	var cycle: DayNightCycle = EditorInterface.get_edited_scene_root().get_node("Cycle")
	check(cycle.get_active_sun_light().visible)
	equal(icon_paths_of("Cycle"), [addon + "/icons/day_night_cycle.svg"])


func test_the_example_that_the_readme_names_opens():
	check("example/example.tscn" in FileAccess.get_file_as_string(addon + "/README.md"))
	EditorInterface.open_scene_from_path(addon + "/example/example.tscn")
	await ticks(4)
	check(EditorInterface.get_edited_scene_root().cycle.get_active_sun_light().visible)


func test_the_node_has_a_help_page():
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:DayNightCycle")
	await frames(2)
	var pages := editor.find_children("*", "RichTextLabel", true, false)
	check(pages.any(func(page): return "sun_rose" in page.get_parsed_text()))


func icon_paths_of(node_name: String) -> Array:
	var dock := EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)
	var paths := {}
	for tree: Tree in dock[0].find_children("*", "Tree", true, false):
		for item: TreeItem in tree.get_root().get_children() if tree.get_root() else []:
			if item.get_text(0) == node_name:
				paths[item.get_icon(0).resource_path] = true
	return paths.keys()
