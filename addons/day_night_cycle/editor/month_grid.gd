@tool
extends Control
## Draws one month in weeks, with its festivals and moons. A day outside the week has a whole row.

signal day_clicked(day: Dictionary)

const _CELL_HEIGHT: float = 37.0
const _HEADING_HEIGHT: float = 24.0
const _NARROWEST_CELL: float = 40.0
const _MOON_RADIUS: float = 5.5
const _FESTIVAL_COLOR := Color(1.0, 0.79, 0.37)

## Each has its `day`, `weekday`, `moons` and `row`, all its `festivals`, and the name of the one
## that it shows as `festival`.
var days: Array[Dictionary] = []

var _weekday_names := PackedStringArray()
var _first_weekday: int = 0
var _moon_colors: Array[Color] = []
var _scale := EditorInterface.get_editor_scale()


## [param cycle] must have a valid calendar. This changes its date.
func show_month(cycle: DayNightCycle, year: int, month: int) -> void:
	var calendar := cycle.calendar
	_weekday_names = calendar.weekday_names
	_first_weekday = calendar.first_weekday if calendar.week_restarts else 0
	_moon_colors.assign(calendar.moons.map(func(it: DayNightMoon) -> Color: return it.color))
	days.clear()
	var row := -1
	for day: int in range(1, cycle.get_days_in_month(year, month) + 1):
		cycle.set_datetime(year, month, day, calendar.hours_per_day >> 1)
		var column := _get_column(cycle.weekday)
		var follows_weekday: bool = not days.is_empty() and days[-1].weekday >= 0
		row += int(not follows_weekday or cycle.weekday < 0 or column == 0)
		var facts := {
			day = day, weekday = cycle.weekday, festival = cycle.get_festival(), row = row
		}
		var festivals: Array[DayNightFestival] = []
		for index: int in DayNightFacts.get_festival_indices(cycle):
			festivals.append(calendar.festivals[index])
		days.append(facts.merged({moons = cycle.get_moons(), festivals = festivals}))
	var least := Vector2(_weekday_names.size() * _NARROWEST_CELL, (row + 1) * _CELL_HEIGHT)
	custom_minimum_size = (least + Vector2(0.0, _HEADING_HEIGHT)) * _scale
	queue_redraw()


func get_cell(day: Dictionary) -> Rect2:
	var width := size.x / _weekday_names.size()
	var top: float = (_HEADING_HEIGHT + day.row * _CELL_HEIGHT) * _scale
	if day.weekday < 0:
		return Rect2(0.0, top, size.x, _CELL_HEIGHT * _scale)
	return Rect2(_get_column(day.weekday) * width, top, width, _CELL_HEIGHT * _scale)


func _get_column(weekday: int) -> int:
	return posmod(weekday - _first_weekday, _weekday_names.size())


func _find_day(point: Vector2) -> Dictionary:
	var found := days.filter(func(day: Dictionary) -> bool: return get_cell(day).has_point(point))
	return found[0] if found else {}


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index <= MOUSE_BUTTON_RIGHT:
		if _find_day(click.position):
			day_clicked.emit(_find_day(click.position))


func _get_tooltip(at_position: Vector2) -> String:
	var day := _find_day(at_position)
	var lines := PackedStringArray([day.festival] if day and day.festival else [])
	for moon: Dictionary in day.get("moons", []):
		lines.append("%s: %d%% lit" % [moon.name, roundi(100.0 * moon.illumination)])
	return "\n".join(lines)


func _draw() -> void:
	var ink := get_theme_color(&"font_color", &"Label")
	var width := size.x / maxi(_weekday_names.size(), 1)
	for weekday: int in _weekday_names.size():
		var area := Rect2(_get_column(weekday) * width, 0.0, width, 0.0).grow(-4.0 * _scale)
		_write(
			_weekday_names[weekday],
			area.position + Vector2(0.0, 12.0 * _scale),
			area,
			Color(ink, 0.6)
		)
	for day: Dictionary in days:
		var cell := get_cell(day).grow(-_scale)
		draw_rect(cell, Color(_FESTIVAL_COLOR, 0.2) if day.festival else Color(ink, 0.07))
		var inside := cell.grow(-4.0 * _scale)
		_write(str(day.day), inside.position + Vector2(0.0, 12.0 * _scale), inside, ink)
		var festival_ink := _FESTIVAL_COLOR.lerp(ink, 0.35)
		_write(
			day.festival,
			Vector2(inside.position.x, inside.end.y - 2.0 * _scale),
			inside,
			festival_ink
		)
		var room := (inside.size.x - 20.0 * _scale) / day.moons.size() as float
		var radius := clampf(0.43 * room, 1.0, _MOON_RADIUS * _scale)
		for index: int in day.moons.size():
			var from_right: float = radius + (day.moons.size() - 1 - index) * radius / 0.43
			var centre := Vector2(inside.end.x - from_right, inside.position.y + 7.0 * _scale)
			var color := _moon_colors[index] if _moon_colors else Color.WHITE
			_draw_moon(centre, radius, day.moons[index].phase, color)


func _write(text: String, baseline: Vector2, area: Rect2, color: Color) -> void:
	var font := get_theme_font(&"font", &"Label")
	draw_string(
		font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, area.size.x, roundi(12.0 * _scale), color
	)


## The lit part is drawn row by row, since a polygon can't be as thin as a young moon.
func _draw_moon(centre: Vector2, radius: float, phase: float, color: Color) -> void:
	draw_circle(centre, radius, Color(0.08, 0.09, 0.14), true, -1.0, true)
	var side := 1.0 if phase < 0.5 else -1.0
	var ends := PackedVector2Array()
	for row: int in range(-floori(radius), floori(radius)):
		var half := sqrt(maxf(radius * radius - (row + 0.5) ** 2, 0.0))
		ends.append(centre + Vector2(side * half * cos(TAU * phase), row + 0.5))
		ends.append(centre + Vector2(side * half, row + 0.5))
	draw_multiline(ends, color.darkened(0.12), 1.0)
	draw_circle(centre, radius, Color(color, 0.3), false, 0.5, true)
