@tool
extends EditorInspectorPlugin
## Shows a calendar's months in the bottom panel, in place of the inspector's two arrays.

const _CalendarEditor := preload("calendar_editor.gd")
const _Edits := preload("calendar_edits.gd")
const _MonthList := preload("month_list.gd")

var _plugin: EditorPlugin
## Null until a calendar is first inspected.
var _editor: _CalendarEditor


func _init(plugin: EditorPlugin) -> void:
	_plugin = plugin


func remove_editor() -> void:
	if _editor:
		_plugin.remove_control_from_bottom_panel(_editor)
		_editor.free()
		_editor = null


func _can_handle(object: Object) -> bool:
	return object is GameCalendar


func _parse_begin(object: Object) -> void:
	_Edits.new(object).copy_preset_entries()
	var button := Button.new()
	button.name = "EditMonths"
	button.text = "Edit Months and Festivals"
	button.icon = EditorInterface.get_editor_theme().get_icon(&"Edit", &"EditorIcons")
	button.theme_type_variation = &"InspectorActionButton"
	button.pressed.connect(_open.bind(object))
	add_custom_control(button)
	if _editor:
		_editor.edit(object)


func _parse_property(
	object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_is_wide: bool
) -> bool:
	var fits_list := (object as GameCalendar).month_lengths.size() <= _MonthList.MOST_MONTHS
	return fits_list and property in ["month_lengths", "month_names"]


func _open(calendar: GameCalendar) -> void:
	if _editor == null:
		_editor = _CalendarEditor.new()
		_editor.name = "CalendarEditor"
		_plugin.add_control_to_bottom_panel(_editor, "Calendar")
	_editor.edit(calendar)
	_plugin.make_bottom_panel_item_visible(_editor)
