@tool
extends "res://editor/editor_suite.gd"
## Scenes of version 1, and styles that are layers, as an author edits them.

const SWITCHES = ["replace_sky", "dim_baked_light", "tint_backdrops", "save_and_sync_clouds"]
const OFF = [false, false, false, false]
const EXTENSION = "res://addons/day_night_cycle/day_night_cycle.gdextension"


func _init():
	draws_every_frame = false


func open_copy_of(file_name: String) -> void:
	var path := "res://old_%d_%s" % [absi(get_instance_id()), file_name]
	var text := FileAccess.get_file_as_string("res://fixtures/v1/" + file_name)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	await switch_to(path)


## The switches that the game gets from the scene once it is saved.
func saved_switches(node_path: NodePath) -> Array:
	save()
	var packed: PackedScene = ResourceLoader.load(
		root.scene_file_path, "", ResourceLoader.CACHE_MODE_IGNORE
	)
	var scene := packed.instantiate()
	var values := SWITCHES.map(scene.get_node(node_path).get)
	scene.free()
	return values


func press_in_scene_dock(node: Node, keycode: Key) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	var docks := EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)
	var trees := docks[0].find_children("*", "Tree", true, false)
	trees.filter(func(it): return it.is_visible_in_tree())[0].grab_focus()
	await frames(2)
	var key := InputEventKey.new()
	key.keycode = keycode
	key.command_or_control_autoremap = true
	key.pressed = true
	get_tree().root.push_input(key)
	await frames(2)


func test_an_old_scene_is_saved_with_what_it_showed_and_takes_an_edit():
	await open_copy_of("bare_level.tscn")
	equal([SWITCHES.map(cycle.get), saved_switches("Cycle")], [OFF, OFF])
	await edit(cycle, "replace_sky", true)
	equal(saved_switches("Cycle"), [true, false, false, false])


func test_an_inherited_scene_turns_a_switch_on_over_its_old_base():
	await open_copy_of("inherited_level.tscn")
	await edit(cycle, "replace_sky", true)
	equal([saved_switches("Cycle"), saved_switches("Added")], [[true, true, false, false], OFF])


func test_a_pasted_node_has_the_values_of_its_original():
	await open_copy_of("bare_level.tscn")
	await edit(cycle, "tint_backdrops", true)
	await press_in_scene_dock(cycle, KEY_C)
	var empty := Node3D.new()
	empty.name = "Empty"
	await open(empty)
	await press_in_scene_dock(root, KEY_V)
	equal(saved_switches("Cycle"), [false, false, true, false])


func test_a_hot_reload_keeps_the_values_of_an_old_scene_and_an_unsaved_edit():
	await open_copy_of("bare_level.tscn")
	await edit(cycle, "replace_sky", true)
	require_equal(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	await ticks(SETTLING_TICKS)
	equal(SWITCHES.map(cycle.get), [true, false, false, false])


func test_in_the_inspector_a_typed_value_is_set_and_undo_and_the_revert_arrow_unset_it():
	var style := SkyStyle.new()
	await open(build({sky_style = style}))
	style = cycle.sky_style
	EditorInterface.inspect_object(style)
	await frames(2)
	var editors := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var haze: EditorProperty = editors.filter(func(it): return it.get_edited_property() == &"haze")[0]
	haze.emit_changed(&"haze", 0.5)
	await undo()
	equal(
		[style.haze, Array(style.reset_properties), style.property_can_revert("haze")],
		[0.25, [], false]
	)
	haze.emit_changed(&"haze", 0.25)
	equal([Array(style.reset_properties), style.property_can_revert("haze")], [["haze"], true])
	check('reset_properties = PackedStringArray("haze")' in save())
	haze.emit_changed(&"haze", style.property_get_revert("haze"))
	equal([style.haze, Array(style.reset_properties)], [0.25, []])


func test_the_preview_feeds_unlisted_water_and_dims_a_further_light_and_saves_neither():
	var scene := build({time_of_day = 0.0}, gradient_environment())
	scene.get_node("Ground").material_override = load(
		"res://addons/day_night_cycle/materials/water.tres"
	)
	add_to(scene, DirectionalLight3D.new(), "Fill").light_energy = 0.5
	await open(scene)
	var water: Material = root.get_node("Ground").material_override
	check(RenderingServer.material_get_param(water.get_rid(), "dnc_frame") != null)
	var copy: DirectionalLight3D = cycle.find_children("other*", "", true, false)[0]
	equal(copy.light_energy, 0.0)
	var text := save()
	check("light_energy = 0.5\n" in text and "sky_materials" not in text, text)
	await edit(cycle, "time_of_day", 12.0)
	equal(copy.light_energy, 0.5)
