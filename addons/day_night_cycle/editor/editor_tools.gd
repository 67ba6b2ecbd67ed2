@tool
extends Node
## Adds the addon's parts to the inspector. The library starts it, under its own [EditorPlugin].

const _CycleInspector := preload("cycle_inspector.gd")
const _FirstValues := preload("first_values.gd")

var _inspector := _CycleInspector.new()
var _first_values := _FirstValues.new()


func _enter_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	plugin.add_inspector_plugin(_inspector)
	plugin.add_undo_redo_inspector_hook_callback(_first_values.complete_edit)


func _exit_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	plugin.remove_inspector_plugin(_inspector)
	plugin.remove_undo_redo_inspector_hook_callback(_first_values.complete_edit)
