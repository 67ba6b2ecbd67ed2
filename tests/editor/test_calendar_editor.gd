@tool
extends "res://editor/editor_suite.gd"
## The calendar's list of months and its month grid, and periods in the inspector.

const PRESET = "res://addons/day_night_cycle/calendars/three_moons.tres"

var calendar: GameCalendar
var editor: Control


func _init():
	draws_every_frame = false


func before_each():
	var preset: GameCalendar = load(PRESET)
	await open(build({calendar = preset.duplicate(), scene_mode = DayNightCycle.SCENE_NONE}))
	calendar = cycle.calendar
	EditorInterface.inspect_object(calendar)
	await frames(2)
	EditorInterface.get_inspector().find_child("EditMonths", true, false).pressed.emit()
	await frames(2)
	editor = get_tree().root.find_child("CalendarEditor", true, false)


func part(part_name: String, month := 1) -> Node:
	return editor.find_children(part_name, "", true, false)[month - 1]


func open_menu(day: int) -> Array:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = part("Grid").get_cell(part("Grid").days[day - 1]).get_center()
	part("Grid")._gui_input(click)
	var menu: PopupMenu = part("Menu")
	menu.hide()
	return range(menu.item_count).map(menu.get_item_text)


func choose(day: int, item: String) -> void:
	part("Menu").index_pressed.emit(open_menu(day).find(item))
	await frames(2)


func test_the_grid_shows_weekdays_festivals_and_moons_in_place_of_the_arrays():
	var shown := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var properties := shown.map(func(it): return str(it.get_edited_property()))
	check("weekday_names" in properties and "month_lengths" not in properties)
	part("Show", 4).pressed.emit()
	part("Year").value = 4
	await frames(2)
	var days: Array = part("Grid").days
	equal(
		days.slice(29).map(func(it): return [it.weekday, it.festival, it.row, it.moons.size()]),
		[[5, "", 4, 3], [-1, "Sunstand", 5, 3], [-1, "Stolen Day", 6, 3]]
	)
	await picture("editor_calendar")


func test_each_edit_is_one_step_that_can_be_undone():
	var before := save()
	for step in [
		[
			func(): part("Name").text_submitted.emit("Melt"),
			func(): return calendar.month_names[0],
			"Melt"
		],
		[func(): part("Days", 4).value = 40, func(): return calendar.festivals[2].day, 41],
		[part("Add").pressed.emit, func(): return calendar.month_lengths.size(), 9],
		[
			part("MoveUp", 4).pressed.emit,
			func(): return [calendar.leap_month, calendar.festivals[1].month],
			[3, 3]
		],
		[part("Remove", 2).pressed.emit, func(): return calendar.festivals[0].name, "Sunstand"],
		[choose.bind(3, "Add a festival"), func(): return calendar.festivals[-1].day, 3],
		[
			choose.bind(3, "Add a festival day after this month"),
			func(): return calendar.month_lengths[0],
			31
		],
		[
			choose.bind(7, "Full on this night"),
			func(): return part("Grid").days[6].moons[0].illumination > 0.99,
			true
		],
	]:
		await step[0].call()
		await frames(2)
		equal([step[1].call(), calendar.get_problem()], [step[2], ""])
		check(save() != before, str(step[2]))
		await undo()
		equal(save(), before, str(step[2]))


func test_a_days_menu_offers_exactly_the_festivals_that_cover_it():
	var festivals: Array[DayNightFestival] = []
	for values in [["Fair", 5, 1, 2], ["Thaw", 8, 30, 5], ["Fair", 1, 2, 1]]:
		var festival := DayNightFestival.new()
		festival.name = values[0]
		festival.month = values[1]
		festival.day = values[2]
		festival.length_days = values[3]
		festivals.append(festival)
	await edit(calendar, "festivals", festivals.duplicate())
	await frames(2)
	var removals := func(day): return open_menu(day).filter(func(it): return "Remove" in it)
	equal([2, 3, 4].map(removals), [["Remove Thaw", "Remove Fair"], ["Remove Thaw"], []])
	await choose(2, "Remove Fair")
	equal(calendar.festivals, festivals.slice(0, 2))


func test_a_moon_is_new_at_noon_of_the_chosen_day_in_the_shown_year_and_month():
	part("Show", 2).pressed.emit()
	part("Year").value = 2
	await frames(2)
	await choose(7, "New on this day")
	equal(calendar.moons[0].new_moon_day, 244 + 30 + 6.5)


func test_a_calendars_own_file_is_saved_when_only_a_moon_has_changed():
	var path := "res://own_calendar.tres"
	# Its moons then have no paths of their own, by which Godot could find the file.
	ResourceSaver.save(calendar, path)
	calendar.take_over_path(path)
	for moon in calendar.moons:
		moon.resource_path = ""
	var before := FileAccess.get_file_as_string(path)
	await choose(7, "Full on this night")
	save()
	check(FileAccess.get_file_as_string(path) != before, "after the edit")
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(calendar)).undo()
	save()
	equal(FileAccess.get_file_as_string(path), before, "after its undo")


func test_a_unique_copy_of_a_preset_shares_no_entry_with_it():
	var preset: GameCalendar = load(PRESET)
	await edit(cycle, "calendar", preset.duplicate())
	EditorInterface.inspect_object(cycle.calendar)
	await frames(2)
	await edit(cycle.calendar.moons[0], "size", 9.0)
	equal([cycle.calendar.moons[0].size, preset.moons[0].size], [9.0, 1.5])
	EditorInterface.inspect_object(preset)
	await frames(2)
	check(
		"Make Unique" in part("Note").text and "three_moons.tres" in preset.moons[0].resource_path
	)


func test_a_faulty_calendar_is_explained():
	part("Days", 2).value = 20
	await frames(2)
	check("festivals[0] (Blossom Day): day" in part("Note").text, part("Note").text)
	await undo()
	check(part("Grid").visible and not part("Note").visible)


func test_a_period_shows_the_calendars_weekdays_and_a_schedule_warns_of_its_faults():
	var schedule: DayNightSchedule = add_to(root, DayNightSchedule.new(), "Schedule")
	await frames(2)
	var period := DayNightPeriod.new()
	await edit(schedule, "periods", [period] as Array[DayNightPeriod])
	var weekdays := period.get_property_list().filter(func(it): return it.name == "weekdays")
	equal(weekdays[0].hint_string, ",".join(calendar.weekday_names))
	equal(schedule._get_configuration_warnings(), PackedStringArray())
	await edit(period, "id", "open")
	await edit(calendar.moons[0], "name", "Opal")
	equal([period.resource_name, calendar.moons[0].resource_name], ["open", "Opal"], "in the lists")
	await edit(period, "from_month", 9)
	check("periods[0] (open): from_month" in schedule._get_configuration_warnings()[0])
	EditorInterface.inspect_object(period)
	await frames(2)
	EditorInterface.get_inspector().propagate_call("unfold")
	await picture("editor_period")
