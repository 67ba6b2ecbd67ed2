@tool
extends HSplitContainer
## Edits a calendar in the editor's bottom panel: its months on the left, and one of them as a grid.

const _Edits := preload("calendar_edits.gd")
const _MonthGrid := preload("month_grid.gd")
const _MonthList := preload("month_list.gd")

## A chosen new moon comes this far through its day.
const _NOON_SHARE: float = 0.5
## A chosen full moon comes this far through its day, so that it shines on that evening.
const _EVENING_SHARE: float = 0.95
const _PRESET_NOTE: String = "An update of the addon replaces this preset. Use Make Unique first."

var _edits := _Edits.new(null)
var _list := _MonthList.new(_edits)
var _grid := _MonthGrid.new()
var _title := Label.new()
var _note := Label.new()
var _year := SpinBox.new()
var _menu := PopupMenu.new()
var _month: int = 1
var _is_refresh_queued: bool = false


func _init() -> void:
	var editor_scale := EditorInterface.get_editor_scale()
	custom_minimum_size.y = 320.0 * editor_scale
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_list.name = "Months"
	_list.custom_minimum_size.x = 380.0 * editor_scale
	_list.month_chosen.connect(show_month)
	add_child(_list)
	_title.theme_type_variation = &"HeaderSmall"
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.clip_text = true
	_year.name = "Year"
	_year.min_value = DayNightFacts.FIRST_YEAR
	_year.max_value = DayNightFacts.LAST_YEAR
	_year.value = 1
	_year.prefix = "Year"
	_year.custom_minimum_size.x = 120.0 * editor_scale
	_year.value_changed.connect(_queue_refresh.unbind(1))
	var bar := HBoxContainer.new()
	bar.add_child(_title)
	bar.add_child(_year)
	_note.name = "Note"
	_note.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_grid.name = "Grid"
	_grid.size_flags_horizontal = SIZE_EXPAND_FILL
	_grid.day_clicked.connect(_open_menu)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.add_child(_grid)
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	for part: Control in [bar, _note, scroll]:
		column.add_child(part)
	add_child(column)
	_menu.name = "Menu"
	_menu.index_pressed.connect(func(index: int) -> void: _menu.get_item_metadata(index).call())
	_grid.add_child(_menu)


func edit(calendar: GameCalendar) -> void:
	if _edits.calendar:
		# Losing the focus commits a name that is being typed, which is the former calendar's.
		_list.propagate_call(&"release_focus")
		_edits.calendar.changed.disconnect(_queue_refresh)
	if calendar != _edits.calendar:
		_month = 1
	_edits.calendar = calendar
	calendar.changed.connect(_queue_refresh)
	_refresh()


func show_month(month: int) -> void:
	_month = month
	_queue_refresh()


## One edit may set several properties, with a faulty calendar in between.
func _queue_refresh() -> void:
	if not _is_refresh_queued:
		_is_refresh_queued = true
		_refresh.call_deferred()


func _refresh() -> void:
	_is_refresh_queued = false
	var calendar := _edits.calendar
	_month = clampi(_month, 1, maxi(calendar.month_lengths.size(), 1))
	_list.show_months(_month)
	var problem := calendar.get_problem()
	_grid.visible = problem.is_empty()
	_title.text = ""
	_note.text = problem if problem else (_PRESET_NOTE if _edits.is_preset(calendar) else "")
	_note.visible = not _note.text.is_empty()
	var color := get_theme_color(&"error_color" if problem else &"warning_color", &"Editor")
	_note.add_theme_color_override(&"font_color", color)
	if _grid.visible:
		var cycle := DayNightCycle.new()
		cycle.calendar = calendar
		_grid.show_month(cycle, int(_year.value), _month)
		_title.text = cycle.format("%B %-Y %E")
		cycle.free()


func _open_menu(day: Dictionary) -> void:
	_menu.clear()
	for festival: DayNightFestival in day.festivals:
		_add_item("Edit " + festival.name, EditorInterface.inspect_object.bind(festival))
		_add_item("Remove " + festival.name, _edits.remove_festival.bind(festival))
	_add_item("Add a festival", _add_and_inspect.bind(_edits.add_festival.bind(_month, day.day)))
	var add_day := _edits.add_festival_after.bind(_month)
	_add_item("Add a festival day after this month", _add_and_inspect.bind(add_day))
	var date := {year = int(_year.value), month = _month, day = day.day}
	for index: int in _edits.calendar.moons.size():
		_menu.add_separator(_edits.calendar.moons[index].name)
		_add_item("New on this day", _edits.set_moon_phase.bind(index, 0.0, date, _NOON_SHARE))
		_add_item(
			"Full on this night", _edits.set_moon_phase.bind(index, 0.5, date, _EVENING_SHARE)
		)
	_menu.popup(
		Rect2i(_grid.get_screen_position() + _grid.get_cell(day).get_center(), Vector2i.ZERO)
	)


func _add_item(text: String, handler: Callable) -> void:
	_menu.add_item(text)
	_menu.set_item_metadata(-1, handler)


func _add_and_inspect(add: Callable) -> void:
	EditorInterface.inspect_object(add.call())
