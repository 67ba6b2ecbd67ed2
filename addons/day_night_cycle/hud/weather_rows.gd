@tool
extends Control
## The clock's rows for the weather now, and for the days to come.

const DayNightEmblem := preload("emblem.gd")
const DayNightHudStyle := preload("clock_style.gd")
const DayNightWeatherReading := preload("weather_reading.gd")

## The forecast's text, as a share of the date's.
const SMALL_TEXT_SHARE: float = 0.85
const DAY_WIDTH_EMS: float = 3.4

var reading := DayNightWeatherReading.new()

var _style: DayNightHudStyle
## The first shows the present weather, and the others the days to come.
var _emblems: Array[DayNightEmblem] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_RESIZED:
		_place_emblems()


func _draw() -> void:
	if not _emblems:
		return
	var icon := _style.get_pixels(&"icon_size")
	var gap := _style.get_pixels(&"separation")
	_write(reading.text, Rect2(icon + 2.0 * gap, 0.0, -1.0, icon), 1.0, &"time_color")
	for index: int in reading.days.size():
		var line := _get_column(index)
		_write(reading.days[index].weekday, line, SMALL_TEXT_SHARE, &"date_color")
		line.position.y += line.size.y + icon
		_write(reading.days[index].high, line, SMALL_TEXT_SHARE, &"time_color")


func show_reading(new_reading: DayNightWeatherReading, style: DayNightHudStyle) -> void:
	visible = new_reading.kind != DayNightWeather.NONE
	reading = new_reading
	_style = style
	while _emblems.size() > int(visible) + reading.days.size():
		_emblems.pop_back().free()
	while _emblems.size() < int(visible) + reading.days.size():
		_emblems.append(DayNightEmblem.new())
		add_child(_emblems[-1])
	for index: int in _emblems.size():
		var kind: int = reading.days[index - 1].kind if index > 0 else reading.kind
		_show_kind(_emblems[index], kind, index == 0 and reading.is_night)
	_place_emblems()
	queue_redraw()


## It changes only with a long name, so that the panel's size stays as the weather changes.
func measure() -> Vector2:
	var icon := _style.get_pixels(&"icon_size")
	var text_width := _measure_width(reading.text, 1.0)
	var least := Vector2(icon + 2.0 * _style.get_pixels(&"separation") + text_width, icon)
	if reading.days:
		var day_width := DAY_WIDTH_EMS * _get_font_size(SMALL_TEXT_SHARE)
		for day: Dictionary in reading.days:
			day_width = maxf(day_width, _measure_width(day.weekday + " ", SMALL_TEXT_SHARE))
		var line := _get_column(0)
		least = least.max(Vector2(day_width * reading.days.size(), line.end.y + icon + line.size.y))
	return least


func _show_kind(emblem: DayNightEmblem, kind: int, is_night: bool) -> void:
	var icon := _style.get_icon("weather_" + DayNightWeatherCore.get_kind_names()[kind].to_lower())
	if icon:
		emblem.show_icon(icon)
		return
	var details := {
		"value": float(kind),
		"is_night": is_night,
		"accent_color": _style.get_color(&"moon_color" if is_night else &"sun_color"),
		"water_color": _style.get_color(&"rain_color"),
	}
	emblem.show_shape(DayNightEmblem.EmblemShape.WEATHER, _style.get_color(&"cloud_color"), details)


func _place_emblems() -> void:
	for index: int in _emblems.size():
		var icon := _style.get_pixels(&"icon_size")
		_emblems[index].size = Vector2.ONE * icon
		if index > 0:
			var line := _get_column(index - 1)
			_emblems[index].position = Vector2(roundf(line.get_center().x - icon / 2.0), line.end.y)


## The first line of a day's column.
func _get_column(index: int) -> Rect2:
	var width := size.x / reading.days.size()
	var top := _style.get_pixels(&"icon_size") + _style.get_pixels(&"separation")
	return Rect2(index * width, top, width, roundf(1.25 * _get_font_size(SMALL_TEXT_SHARE)))


func _get_font_size(share: float) -> int:
	return maxi(1, roundi(share * _style.get_font_size(&"date_font_size")))


func _measure_width(text: String, share: float) -> float:
	var font := _style.get_font(&"date_font")
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, _get_font_size(share)).x


## In the middle of [param area], or from its left if that has no width.
func _write(text: String, area: Rect2, share: float, color: StringName) -> void:
	var font := _style.get_font(&"date_font")
	var font_size := _get_font_size(share)
	var rise := font.get_ascent(font_size) - font.get_descent(font_size)
	var start := (area.position + Vector2(0.0, (area.size.y + rise) / 2.0)).round()
	var centred := HORIZONTAL_ALIGNMENT_CENTER
	var outline := int(_style.get_pixels(&"outline_size"))
	if outline > 0:
		var ink := _style.get_color(&"font_outline_color")
		draw_string_outline(font, start, text, centred, area.size.x, font_size, outline, ink)
	draw_string(font, start, text, centred, area.size.x, font_size, _style.get_color(color))
