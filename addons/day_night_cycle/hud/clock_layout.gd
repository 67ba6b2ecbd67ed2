@tool
extends RefCounted
## Places the parts of the clock. The dial is on the left, and overlaps the left end of the panel.
## The buttons are below the panel's right end. All other parts are on the panel.

const DayNightFace := preload("clock_face.gd")

## Fonts leave more room above and below a line than digits need.
const TIME_HEIGHT_EMS: float = 1.1


## Fills [param room] if the parts fit in it. Returns the minimum size that they need.
static func arrange(face: DayNightFace, room: Vector2) -> Vector2:
	var style := face.style
	var box := face.panel.get_theme_stylebox(&"panel")
	var gap := style.get_pixels(&"separation")
	var dial_size := style.get_pixels(&"dial_size") if face.dial.visible else 0.0
	var content := _measure_content(face)
	var panel_height := content.y + box.get_minimum_size().y
	var panel_top := roundf(maxf(dial_size - panel_height, 0.0) / 2.0)
	var buttons := _keep_visible([face.speed, face.pause])
	# The buttons overlap the panel's edge, but not its content.
	var overlap := floorf(maxf(box.get_margin(SIDE_BOTTOM) - 1.5 * gap, 0.0))
	var buttons_top := panel_top + panel_height - overlap
	var bottom := panel_top + panel_height
	if buttons:
		bottom = maxf(bottom, buttons_top + style.get_pixels(&"button_size"))
	var left := dial_size + box.get_margin(SIDE_LEFT if dial_size else SIDE_RIGHT)
	var least := Vector2(left + content.x + box.get_margin(SIDE_RIGHT), maxf(dial_size, bottom))

	face.size = least.max(room)
	var top := roundf((face.size.y - least.y) / 2.0)
	var right := face.size.x - box.get_margin(SIDE_RIGHT)
	var panel_left := roundf(dial_size / 2.0)
	_place(face.dial, Rect2(0.0, top, dial_size, dial_size))
	_place(face.panel, Rect2(panel_left, top + panel_top, face.size.x - panel_left, panel_height))
	var content_top := top + panel_top + box.get_margin(SIDE_TOP)
	_arrange_content(face, Rect2(left, content_top, right - left, content.y))
	for button: Control in buttons:
		button.position = Vector2(right - button.size.x, top + buttons_top)
		right -= button.size.x + gap
	return least


static func _measure_content(face: DayNightFace) -> Vector2:
	var style := face.style
	var gap := style.get_pixels(&"separation")
	var content := Vector2(_measure_time_width(face), _measure_first_row(face))
	var emblem_count := _keep_visible([face.season, face.moon]).size()
	if emblem_count > 0:
		content.x += 2.0 * gap + emblem_count * (gap + style.get_pixels(&"icon_size"))
	if face.date.visible:
		var date_size := face.date.get_minimum_size()
		content.x = maxf(content.x, maxf(date_size.x, style.get_pixels(&"minimum_text_width")))
		content.y += date_size.y
	if face.weather.visible:
		var weather_size := face.weather.measure()
		content = Vector2(maxf(content.x, weather_size.x), content.y + gap + weather_size.y)
	if face.blocks.visible:
		content.y += gap + style.get_pixels(&"block_height")
	return content.ceil()


static func _arrange_content(face: DayNightFace, area: Rect2) -> void:
	var style := face.style
	var gap := style.get_pixels(&"separation")
	var row_height := _measure_first_row(face)
	var time_size := face.time.get_minimum_size()
	var time_start := area.position + Vector2(0.0, roundf((row_height - time_size.y) / 2.0))
	_place(face.time, Rect2(time_start, time_size))
	var to_baseline := _measure_ascent(face.time) - _measure_ascent(face.meridiem)
	_place(face.meridiem, Rect2(time_start + Vector2(time_size.x + gap, to_baseline), Vector2.ZERO))

	var icon_size := Vector2.ONE * style.get_pixels(&"icon_size")
	var corner := Vector2(area.end.x, area.position.y + roundf((row_height - icon_size.y) / 2.0))
	for emblem: Control in _keep_visible([face.moon, face.season]):
		corner.x -= icon_size.x
		_place(emblem, Rect2(corner, icon_size))
		corner.x -= gap
	_place(face.date, Rect2(area.position + Vector2(0.0, row_height), Vector2.ZERO))
	if face.weather.visible:
		var top := row_height + gap + (face.date.size.y if face.date.visible else 0.0)
		var weather_size := Vector2(area.size.x, face.weather.measure().y)
		_place(face.weather, Rect2(area.position + Vector2(0.0, top), weather_size))
	var block_height := style.get_pixels(&"block_height")
	_place(
		face.blocks, Rect2(area.position.x, area.end.y - block_height, area.size.x, block_height)
	)


static func _measure_first_row(face: DayNightFace) -> float:
	var has_emblem := face.season.visible or face.moon.visible
	var text_height := roundf(face.time.label_settings.font_size * TIME_HEIGHT_EMS)
	return maxf(text_height, face.style.get_pixels(&"icon_size") if has_emblem else 0.0)


## The width that fits any time of day, so that the panel's size doesn't change from minute to
## minute.
static func _measure_time_width(face: DayNightFace) -> float:
	var digit_width := 0.0
	for digit: int in 10:
		digit_width = maxf(digit_width, _measure_width(face.time, str(digit)))
	var digit_count := maxi(face.time.text.length() - 1, 4)
	var width := digit_count * digit_width + _measure_width(face.time, ":")
	if face.meridiem.text:
		var widest := 0.0
		for half: StringName in [&"am", &"pm"]:
			widest = maxf(widest, _measure_width(face.meridiem, face.tr(half)))
		width += face.style.get_pixels(&"separation") + widest
	return width


static func _measure_width(label: Label, text: String) -> float:
	var settings := label.label_settings
	return settings.font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, settings.font_size).x


static func _measure_ascent(label: Label) -> float:
	return label.label_settings.font.get_ascent(label.label_settings.font_size)


static func _keep_visible(parts: Array[Control]) -> Array[Control]:
	return parts.filter(func(part: Control) -> bool: return part.visible)


static func _place(part: Control, rect: Rect2) -> void:
	# A Control caches its minimum size until this call.
	part.update_minimum_size()
	part.position = rect.position
	part.size = rect.size
