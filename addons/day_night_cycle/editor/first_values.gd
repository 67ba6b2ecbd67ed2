@tool
extends RefCounted
## Completes two edits in the inspector whose plain result nobody would want.
##
## It is no part of the setters, since those also run when a scene that was saved so is loaded.

const _DATE_PROPERTIES: Array[StringName] = [&"year", &"month", &"day"]
const _FIRST_DATE: Array[int] = [1, 1, 1]
## Leaves room above 1 to draw in.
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


## A new gradient runs from black to white, and a new curve has no points.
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
