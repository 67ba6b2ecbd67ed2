@tool
extends "res://harness/suite.gd"
## A suite that opens scenes in the editor, and edits them through its undo history.

const Parts = preload("res://support/level_parts.gd")

## An edit to an environment shows within ten.
const SETTLING_TICKS = 12

var root: Node
var cycle: DayNightCycle
var sun: DirectionalLight3D
var environment: Environment
## Drawing the whole editor in software is slow. Without it, only `picture` draws.
var draws_every_frame := true


func _enter_tree():
	RenderingServer.render_loop_enabled = draws_every_frame


## A scene with a cycle over a ground. With a `look`, it has a sun and an environment too.
func build(properties := {}, look: Environment = null) -> Node3D:
	var scene := Node3D.new()
	scene.name = "Level"
	var made := add_to(scene, DayNightCycle.new(), "Cycle")
	for key in properties:
		made.set(key, properties[key])
	var ground := add_to(scene, MeshInstance3D.new(), "Ground")
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(100, 100)
	if look:
		var light := add_to(scene, DirectionalLight3D.new(), "Sun")
		light.rotation_degrees = Vector3(-50, 30, 0)
		light.light_energy = 0.75
		light.light_color = Color(1.0, 0.875, 0.75)
		add_to(scene, WorldEnvironment.new(), "World").environment = look
	return scene


func add_to(scene: Node, node: Node, node_name: String) -> Node:
	node.name = node_name
	scene.add_child(node)
	node.owner = scene
	return node


func gradient_environment() -> Environment:
	var look := Environment.new()
	look.background_mode = Environment.BG_SKY
	look.sky = Sky.new()
	look.sky.radiance_size = Sky.RADIANCE_SIZE_32
	look.sky.sky_material = ProceduralSkyMaterial.new()
	look.sky.sky_material.sky_top_color = Color(0.25, 0.5, 0.75)
	return look


## Writes `scene` to a new file, frees it, and opens the file.
func open(scene: Node) -> void:
	var path := "res://scene_%d.tscn" % absi(scene.get_instance_id())
	var packed := PackedScene.new()
	packed.pack(scene)
	scene.free()
	ResourceSaver.save(packed, path)
	await switch_to(path)


func switch_to(path: String) -> void:
	EditorInterface.open_scene_from_path(path)
	EditorInterface.set_main_screen_editor("3D")
	await frames(2)
	root = EditorInterface.get_edited_scene_root()
	require_equal(root.scene_file_path, path)
	cycle = root.get_node_or_null("Cycle")
	sun = root.get_node_or_null("Sun")
	environment = root.get_node("World").environment if root.has_node("World") else null
	await ticks(2)


## Saves the scene, and returns its file's text.
func save() -> String:
	EditorInterface.save_scene_as(root.scene_file_path, false)
	return FileAccess.get_file_as_string(root.scene_file_path)


## As the inspector does it: the undo step holds the value that the property shows now.
func edit(object: Object, property: String, value: Variant, merge := UndoRedo.MERGE_DISABLE):
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set " + property, merge, root)
	history.add_do_property(object, property, value)
	history.add_undo_property(object, property, object.get(property))
	history.commit_action()
	await ticks(1)


## As the scene dock does it: the node lives on in the history.
func delete(node: Node) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Delete", UndoRedo.MERGE_DISABLE, root)
	history.add_do_method(root, "remove_child", node)
	history.add_undo_method(root, "add_child", node)
	history.add_undo_method(root, "move_child", node, node.get_index())
	history.add_undo_property(node, "owner", root)
	history.add_undo_reference(node)
	history.commit_action()
	await ticks(2)


func undo() -> void:
	var step := scene_history().get_current_action()
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.command_or_control_autoremap = true
	key.pressed = true
	get_tree().root.push_input(key)
	require_equal(scene_history().get_current_action(), step - 1, "the shortcut undoes one step")
	await ticks(2)


func scene_history() -> UndoRedo:
	var history := EditorInterface.get_editor_undo_redo()
	return history.get_history_undo_redo(history.get_object_history_id(root))


func shown_environment() -> Environment:
	if is_instance_valid(cycle) and cycle.is_inside_tree():
		return cycle.get_active_environment()
	return root.get_world_3d().environment


## The cycle's own light that shines on the ground, or null at a moonless night.
func shown_light() -> DirectionalLight3D:
	for light: DirectionalLight3D in cycle.find_children("*", "DirectionalLight3D", true, false):
		if light.visible and light.sky_mode != DirectionalLight3D.SKY_MODE_SKY_ONLY:
			return light
	return null


func stored(object: Object) -> Dictionary:
	return Parts.stored(object)
