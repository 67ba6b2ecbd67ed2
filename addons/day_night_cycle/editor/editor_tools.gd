@tool
extends Node
## Adds the addon's parts to the editor. The library starts it, under its own [EditorPlugin].

const _CycleInspector := preload("cycle_inspector.gd")
const _FirstValues := preload("first_values.gd")
const _VolumeGizmo := preload("volume_gizmo.gd")

var _inspector := _CycleInspector.new()
var _first_values := _FirstValues.new()
var _volume_gizmo: _VolumeGizmo


func _enter_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	plugin.add_inspector_plugin(_inspector)
	_volume_gizmo = _VolumeGizmo.new(plugin.get_undo_redo())
	plugin.add_node_3d_gizmo_plugin(_volume_gizmo)
	plugin.add_undo_redo_inspector_hook_callback(_first_values.complete_edit)


func _exit_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	plugin.remove_inspector_plugin(_inspector)
	plugin.remove_node_3d_gizmo_plugin(_volume_gizmo)
	plugin.remove_undo_redo_inspector_hook_callback(_first_values.complete_edit)
