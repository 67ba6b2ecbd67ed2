@tool
extends EditorInspectorPlugin
## Puts the clock at the top of a cycle's inspector, and a list of presets under two properties.

const _ClockPanel := preload("clock_panel.gd")
const _PresetPicker := preload("preset_picker.gd")


func _can_handle(object: Object) -> bool:
	return object is DayNightCycle


func _parse_begin(object: Object) -> void:
	add_custom_control(_ClockPanel.new(object))


func _parse_property(
	_object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_is_wide: bool
) -> bool:
	match property:
		"calendar":
			add_property_editor(property, _PresetPicker.new("calendars", "Gregorian"), true)
		"sky_style":
			add_property_editor(property, _PresetPicker.new("styles", "None"), true)
	return false
