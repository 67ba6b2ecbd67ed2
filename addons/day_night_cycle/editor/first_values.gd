@tool
extends RefCounted
## Gives useful starting values after two edits in the inspector: choosing a calendar, and adding a
## gradient or a curve to a style.
##
## The setters don't do this, because they also run when a scene loads, and must not change its
## saved values.

const _DATE_PROPERTIES: Array[StringName] = [&"year", &"month", &"day"]
const _FIRST_DATE: Array[int] = [1, 1, 1]
## Lets the user draw a curve above 1.
const _CURVE_TOP: float = 2.0


## The inspector calls it before it commits an edit.
func complete_edit(history: Object, edited: Object, property: String, value: Variant) -> void:
	if edited is DayNightCycle and property == "calendar":
		_move_untouched_date(history, edited, value)
	elif edited is SkyStyle and value is Resource and _is_built_in(value):
		_make_neutral(value)


func _move_untouched_date(
	history: EditorUndoRedoManager, cycle: DayNightCycle, calendar: GameCalendar
) -> void:
	var date := _DATE_PROPERTIES.map(cycle.get)
	if date != _get_starting_date(cycle.calendar):
		return
	var new_date := _get_starting_date(calendar)
	for index: int in _DATE_PROPERTIES.size():
		history.add_do_property(cycle, _DATE_PROPERTIES[index], new_date[index])
		history.add_undo_property(cycle, _DATE_PROPERTIES[index], date[index])


func _get_starting_date(calendar: GameCalendar) -> Array:
	if calendar:
		return _FIRST_DATE
	return _DATE_PROPERTIES.map(
		func(property: StringName) -> int:
			return ClassDB.class_get_property_default_value(&"DayNightCycle", property)
	)


func _is_built_in(resource: Resource) -> bool:
	return resource.resource_path.is_empty() or "::" in resource.resource_path


## Godot's new gradient runs from black to white, and its new curve has no points. This sets them to
## white and to 1, so that they don't change the sky.
func _make_neutral(ramp: Resource) -> void:
	var gradient := ramp as Gradient
	var curve := ramp as Curve
	var fresh := Gradient.new()
	if gradient and gradient.colors == fresh.colors and gradient.offsets == fresh.offsets:
		gradient.colors = [Color.WHITE, Color.WHITE]
	elif curve and curve.point_count == 0:
		curve.max_value = _CURVE_TOP
		curve.add_point(Vector2(curve.min_domain, 1.0))
		curve.add_point(Vector2(curve.max_domain, 1.0))
