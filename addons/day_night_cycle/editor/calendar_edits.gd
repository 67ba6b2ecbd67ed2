@tool
extends RefCounted
## The changes that the calendar editor makes. Each is one step of the editor's undo history.

const _NEW_MONTH_DAYS: int = 30

var calendar: GameCalendar


func _init(edited: GameCalendar) -> void:
	calendar = edited


## Whether a resource is stored in one of the addon's files.
func is_preset(resource: Resource) -> bool:
	var addon_folder := (get_script() as Script).resource_path.get_base_dir().get_base_dir()
	return resource != null and resource.resource_path.begins_with(addon_folder + "/")


## Make Unique leaves a copy with the preset's own entries, so editing them would change the preset.
## Their copies have the same values, so this needs no step in the history.
func copy_preset_entries() -> void:
	for list: StringName in [&"festivals", &"eras", &"moons"]:
		var entries: Array = calendar.get(list)
		if not is_preset(calendar) and entries.any(is_preset):
			var own := func(it: Resource) -> Resource:
				return it.duplicate() if is_preset(it) else it
			calendar.set(list, entries.map(own))


## One name for each month, even for the months that the calendar leaves unnamed.
func get_month_names() -> PackedStringArray:
	var names := calendar.month_names
	names.resize(calendar.month_lengths.size())
	return names


func rename_month(index: int, text: String) -> void:
	var names := get_month_names()
	if index < names.size() and names[index] != text:
		names[index] = text
		_commit("Rename a month", [[calendar, &"month_names", names]])


func resize_month(index: int, days: int) -> void:
	var lengths := calendar.month_lengths
	if index < lengths.size() and lengths[index] != days:
		_commit("Set a month's days", _list_resizing(index, days))


func add_month() -> void:
	var lengths := calendar.month_lengths
	lengths.append(lengths[-1] if lengths else _NEW_MONTH_DAYS)
	_commit("Add a month", [[calendar, &"month_lengths", lengths]])


func remove_month(index: int) -> void:
	var order := range(calendar.month_lengths.size())
	order.remove_at(index)
	_reorder("Remove a month", order)


func swap_months(index: int, other: int) -> void:
	var order := range(calendar.month_lengths.size())
	order[index] = other
	order[other] = index
	_reorder("Move a month", order)


func add_festival(month: int, day: int) -> DayNightFestival:
	var festival := _make_festival(month, day)
	_commit("Add a festival", [[calendar, &"festivals", calendar.festivals + [festival]]])
	return festival


## Adds a day to the month's end, and makes it a festival outside the week.
func add_festival_after(month: int) -> DayNightFestival:
	var festival := _make_festival(month, calendar.month_lengths[month - 1] + 1)
	festival.outside_week = true
	var changes := _list_resizing(month - 1, festival.day)
	_commit("Add a day", changes + [[calendar, &"festivals", calendar.festivals + [festival]]])
	return festival


func remove_festival(festival: DayNightFestival) -> void:
	var kept := calendar.festivals.duplicate()
	kept.erase(festival)
	_commit("Remove a festival", [[calendar, &"festivals", kept]])


## [param day_share] is the time of day, from 0 to 1.
func set_moon_phase(index: int, phase: float, date: Dictionary, day_share: float) -> void:
	var moon := calendar.moons[index]
	var former_day := moon.new_moon_day
	var hour := day_share * calendar.hours_per_day
	calendar.set_moon_phase(index, phase, date.year, date.month, date.day, hour)
	var change := [moon, &"new_moon_day", moon.new_moon_day]
	# The history must find the former value in place, to be able to return to it.
	moon.new_moon_day = former_day
	_commit("Set a moon's phase", [change])


func _make_festival(month: int, day: int) -> DayNightFestival:
	var festival := DayNightFestival.new()
	festival.month = month
	festival.day = day
	return festival


## A festival on the leap day stays on it.
func _list_resizing(index: int, days: int) -> Array[Array]:
	var lengths := calendar.month_lengths
	var changes: Array[Array] = []
	if calendar.leap_every_years > 0 and calendar.leap_month == index + 1:
		for festival: DayNightFestival in calendar.festivals:
			if festival and festival.month == index + 1 and festival.day == lengths[index] + 1:
				changes.append([festival, &"day", days + 1])
	lengths[index] = days
	changes.append([calendar, &"month_lengths", lengths])
	return changes


## [param order] has the old index of each month. Festivals and the leap day go with their months.
func _reorder(title: String, order: Array) -> void:
	var names := get_month_names()
	var lengths := calendar.month_lengths
	var kept := calendar.festivals.duplicate()
	var changes: Array[Array] = []
	for festival: DayNightFestival in calendar.festivals:
		if festival and festival.month - 1 in order:
			changes.append([festival, &"month", order.find(festival.month - 1) + 1])
		elif festival:
			kept.erase(festival)
	var leap_index := order.find(calendar.leap_month - 1)
	var name_of := func(index: int) -> String: return names[index]
	var days_of := func(index: int) -> int: return lengths[index]
	changes.append([calendar, &"festivals", kept])
	changes.append([calendar, &"month_names", PackedStringArray(order.map(name_of))])
	changes.append([calendar, &"month_lengths", PackedInt32Array(order.map(days_of))])
	if calendar.leap_every_years > 0:
		changes.append(
			[calendar, &"leap_month", leap_index + 1 if leap_index >= 0 else order.size()]
		)
	_commit(title, changes)


## Each change is an object, a property and its new value.
func _commit(title: String, changes: Array) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, calendar)
	# A new festival has no path yet, which would put it into another history.
	history.force_fixed_history()
	for change: Array in changes:
		history.add_do_property(change[0], change[1], change[2])
		history.add_undo_property(change[0], change[1], change[0].get(change[1]))
	# Godot saves a calendar's own file only if a step has touched the calendar, and not just a moon.
	history.add_do_method(calendar, &"emit_changed")
	history.add_undo_method(calendar, &"emit_changed")
	history.commit_action()
