@tool
extends Node
## Adds the addon's parts to the editor. The library starts it, under its own [EditorPlugin].

const _CalendarInspector := preload("calendar_inspector.gd")
const _CycleInspector := preload("cycle_inspector.gd")
const _FirstValues := preload("first_values.gd")
const _ServerExport := preload("server_export.gd")
const _VolumeGizmo := preload("volume_gizmo.gd")
const _WebExport := preload("web_export.gd")

var _inspector := _CycleInspector.new()
var _first_values := _FirstValues.new()
var _export_plugins: Array[EditorExportPlugin] = [_ServerExport.new(), _WebExport.new()]
var _calendar_inspector: _CalendarInspector
var _volume_gizmo: _VolumeGizmo


func _enter_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	plugin.add_inspector_plugin(_inspector)
	_calendar_inspector = _CalendarInspector.new(plugin)
	plugin.add_inspector_plugin(_calendar_inspector)
	_volume_gizmo = _VolumeGizmo.new(plugin.get_undo_redo())
	plugin.add_node_3d_gizmo_plugin(_volume_gizmo)
	for export_plugin: EditorExportPlugin in _export_plugins:
		plugin.add_export_plugin(export_plugin)
	plugin.add_undo_redo_inspector_hook_callback(_first_values.complete_edit)


func _exit_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	plugin.remove_inspector_plugin(_inspector)
	plugin.remove_inspector_plugin(_calendar_inspector)
	_calendar_inspector.remove_editor()
	plugin.remove_node_3d_gizmo_plugin(_volume_gizmo)
	for export_plugin: EditorExportPlugin in _export_plugins:
		plugin.remove_export_plugin(export_plugin)
	plugin.remove_undo_redo_inspector_hook_callback(_first_values.complete_edit)
