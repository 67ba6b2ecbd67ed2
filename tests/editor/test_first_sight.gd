@tool
extends "res://editor/editor_suite.gd"
## A node that an author adds to a finished level, through the Create New Node dialog.

const SWITCHES = ["replace_sky", "dim_baked_light", "tint_backdrops"]


func create_cycle_under(parent: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(parent)
	await frames(1)
	var dock := (
		EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	)
	var icon := EditorInterface.get_editor_theme().get_icon("Add", "EditorIcons")
	var buttons := dock.find_children("*", "Button", true, false)
	buttons.filter(func(it): return it.icon == icon)[0].pressed.emit()
	var dialog: AcceptDialog = dock.find_children("*", "CreateDialog", true, false)[0]
	var fields := dialog.find_children("*", "LineEdit", true, false)
	var search: LineEdit = fields.filter(func(it): return it.is_visible_in_tree())[0]
	search.text = "DayNightCycle"
	search.text_changed.emit(search.text)
	dialog.get_ok_button().pressed.emit()
	await ticks(2)
	cycle = parent.get_node("DayNightCycle")


func level_without_a_cycle() -> Node3D:
	var scene := build({}, gradient_environment())
	scene.get_node("Cycle").free()
	return scene


func test_it_shows_the_addons_sky_and_the_authors_stays_in_the_file():
	await open(level_without_a_cycle())
	var before := save()
	await create_cycle_under(root)
	equal(SWITCHES.map(cycle.get) + [cycle.scene_mode], [true, true, true, DayNightCycle.SCENE_3D])
	check(shown_environment().sky.sky_material is ShaderMaterial)
	var text := save()
	check(text.begins_with(before), text)
	var added := Array(text.trim_prefix(before).split("\n", false)).slice(1)
	equal(added, ["_format_version = 2"])
	await edit(cycle, "replace_sky", false)
	check(shown_environment().sky.sky_material is ProceduralSkyMaterial)
	await undo()
	await undo()
	equal(save(), before)


func test_it_picks_2d_under_a_2d_root_or_a_plain_one_that_holds_a_2d_level():
	var levels := [
		[Node2D, Node, true], [Control, Node, true], [Node, Node2D, true], [Node, Node3D, false]
	]
	for level in levels:
		var scene: Node = level[0].new()
		scene.name = "Level"
		add_to(scene, level[1].new(), "Part")
		await open(scene)
		await create_cycle_under(root)
		equal("scene_mode = 1" in save(), level[2], root.get_class())


func test_a_node_that_is_loaded_copied_or_made_by_a_script_has_the_same_defaults():
	await open(build({}, gradient_environment()))
	var copy := add_to(root, cycle.duplicate(), "Copy")
	var scripted := add_to(root, DayNightCycle.new(), "Scripted")
	await ticks(2)
	for node in [cycle, copy, scripted]:
		equal(SWITCHES.map(node.get), [true, true, true])
	check(shown_environment().sky.sky_material is ShaderMaterial)


func test_scrubbing_the_timeline_previews_and_saves_nothing():
	await open(build({time_of_day = 22.0}))
	var text := save()
	cycle.timeline_hours = 14.0
	await ticks(2)
	equal(cycle.format("%d %H:%M"), "09 12:00")
	check(shown_light().basis.z.y > 0.9)
	equal(save(), text)
	equal(cycle.hour, 12, "the preview goes on")
	await edit(cycle, "time_of_day", 20.0)
	await undo()
	cycle.timeline_hours = 0.0
	equal([cycle.format("%d %H:%M"), save()], ["08 22:00", text])
