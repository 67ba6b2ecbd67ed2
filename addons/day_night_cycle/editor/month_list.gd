@tool
extends ScrollContainer
## The calendar editor's list: a row for each month, with its name and its days.

signal month_chosen(month: int)

const _Edits := preload("calendar_edits.gd")

## More rows would stall the editor. The inspector's arrays show instead.
const MOST_MONTHS: int = 200

var _edits: _Edits
var _rows := VBoxContainer.new()


func _init(edits: _Edits) -> void:
	_edits = edits
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	follow_focus = true
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	column.add_child(_rows)
	var add := Button.new()
	add.name = "Add"
	add.text = "Add Month"
	add.icon = EditorInterface.get_editor_theme().get_icon(&"Add", &"EditorIcons")
	add.size_flags_horizontal = SIZE_SHRINK_CENTER
	add.pressed.connect(edits.add_month)
	column.add_child(add)
	add_child(column)


## Rows are kept where they can be, so that typing keeps its focus.
func show_months(shown_month: int) -> void:
	var names := _edits.get_month_names()
	var count := mini(names.size(), MOST_MONTHS)
	while _rows.get_child_count() < count:
		_add_row(_rows.get_child_count())
	for row: HBoxContainer in _rows.get_children():
		var index := row.get_index()
		row.visible = index < count
		if not row.visible:
			continue
		(row.get_node("Show") as Button).set_pressed_no_signal(index + 1 == shown_month)
		var title: LineEdit = row.get_node("Name")
		if title.get_meta(&"stored", "") != names[index]:
			title.set_meta(&"stored", names[index])
			title.text = names[index]
		(row.get_node("Days") as SpinBox).set_value_no_signal(_edits.calendar.month_lengths[index])
		(row.get_node("MoveUp") as Button).disabled = index == 0
		(row.get_node("MoveDown") as Button).disabled = index == names.size() - 1
		(row.get_node("Remove") as Button).disabled = names.size() == 1


func _add_row(index: int) -> void:
	var row := HBoxContainer.new()
	var number := Button.new()
	number.name = "Show"
	number.text = str(index + 1)
	number.toggle_mode = true
	var accent := EditorInterface.get_editor_theme().get_color(&"accent_color", &"Editor")
	number.add_theme_color_override(&"font_pressed_color", accent)
	number.flat = true
	number.custom_minimum_size.x = 34.0 * EditorInterface.get_editor_scale()
	number.pressed.connect(month_chosen.emit.bind(index + 1))
	row.add_child(number)
	var title := LineEdit.new()
	title.name = "Name"
	title.placeholder_text = "Month %d" % (index + 1)
	title.size_flags_horizontal = SIZE_EXPAND_FILL
	title.focus_entered.connect(month_chosen.emit.bind(index + 1))
	title.focus_exited.connect(func() -> void: _edits.rename_month(index, title.text))
	title.text_submitted.connect(func(text: String) -> void: _edits.rename_month(index, text))
	row.add_child(title)
	var days := SpinBox.new()
	days.name = "Days"
	days.min_value = 1
	days.max_value = DayNightFacts.MOST_DAYS_PER_YEAR
	days.tooltip_text = "Its days, in a year that is not a leap year"
	days.value_changed.connect(func(value: float) -> void: _edits.resize_month(index, int(value)))
	row.add_child(days)
	_add_tool(row, "MoveUp", "Move it up", _edits.swap_months.bind(index, index - 1))
	_add_tool(row, "MoveDown", "Move it down", _edits.swap_months.bind(index, index + 1))
	_add_tool(row, "Remove", "Remove it, with its festivals", _edits.remove_month.bind(index))
	_rows.add_child(row)


func _add_tool(row: Control, icon_name: String, tip: String, handler: Callable) -> void:
	var button := Button.new()
	button.name = icon_name
	button.flat = true
	button.tooltip_text = tip
	button.icon = EditorInterface.get_editor_theme().get_icon(icon_name, &"EditorIcons")
	button.pressed.connect(handler)
	row.add_child(button)
