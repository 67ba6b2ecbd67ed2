@tool
@icon("../icons/day_night_clock.svg")
class_name DayNightClock
extends Control
## A HUD that shows the time, the date, the season, the moon and a turning day/night dial.
##
## Add it to a [CanvasLayer]. It finds its [DayNightCycle], follows any [GameCalendar] and previews
## in the editor. Restyle its parts under Theme Overrides, or in a [Theme] under the type
## [code]DayNightClock[/code].

const _DayNightDrawnShape := preload("drawn_shape.gd")
const _DayNightFace := preload("clock_face.gd")
const _DayNightGuard := preload("../nodes/setter_guard.gd")
const _DayNightLayout := preload("clock_layout.gd")
const _DayNightReading := preload("clock_reading.gd")
const _DayNightRefresher := preload("clock_refresher.gd")
const _DayNightHudStyle := preload("clock_style.gd")
const _DayNightThemeItems := preload("theme_items.gd")
const _DayNightWeatherReading := preload("weather_reading.gd")

## The cycle to show. If empty, the nearest cycle in the tree is used.
@export var cycle: DayNightCycle:
	get:
		return _finder.assigned_cycle
	set(value):
		_finder.assigned_cycle = value
## Multiplies every size. Unlike [member Control.scale], it keeps the text sharp.
@export_range(0.5, 6.0, 0.05, "or_greater", "suffix:×") var size_scale: float = 1.0:
	set(value):
		if _guard.accepts("size_scale", value, value >= 0.1 and value <= 20.0, "from 0.1 to 20"):
			size_scale = value
			_restyle()

@export_group("Time and Date")
## Shows 14:30 as 2:30 pm.
@export var twelve_hour: bool = false:
	set(value):
		twelve_hour = value
		refresh()
## The minutes are rounded down to a multiple of this.
@export_range(1, 60, 1, "or_greater", "suffix:min") var step_minutes: int = 1:
	set(value):
		if _guard.accepts("step_minutes", value, value >= 1, "1 or more"):
			step_minutes = value
			refresh()
## A pattern for [method DayNightCycle.format], such as [code]%Y年%m月%d日[/code].
@export var date_format: String = "%a, %B %-d":
	set(value):
		if _DayNightReading.accepts_pattern(value):
			date_format = value
			refresh()
## After midnight, still shows yesterday's date and season until
## [member DayNightCycle.day_start_hour]. The blocks then count from that hour too.
@export var keep_waking_day: bool = false:
	set(value):
		keep_waking_day = value
		refresh()

@export_group("Parts")
## Shows the dial, which turns once a day.
@export var show_dial: bool = true:
	set(value):
		show_dial = value
		_show_part(_face.dial, value)
## Shows the date, formatted with [member date_format].
@export var show_date: bool = true:
	set(value):
		show_date = value
		_show_part(_face.date, value)
## Shows the day's festival under the date, or in its place if the day is outside the week.
@export var show_festival: bool = true:
	set(value):
		show_festival = value
		refresh()
## Shows the year and its era under the date, if the calendar has an era with a name.
@export var show_era: bool = true:
	set(value):
		show_era = value
		refresh()
## The season's icon.
@export var show_season: bool = true:
	set(value):
		show_season = value
		_show_part(_face.season, value)
## The moon in its phase.
@export var show_moon: bool = true:
	set(value):
		show_moon = value
		_show_part(_face.moon, value)
## Six blocks. One more lights up after each sixth of the day.
@export var show_blocks: bool = true:
	set(value):
		show_blocks = value
		_show_part(_face.blocks, value)

@export_group("Weather")
## Shows the weather and the temperature, if the cycle has a [DayNightWeather].
@export var show_weather: bool = true:
	set(value):
		show_weather = value
		refresh()

## Under the weather, shows the kind and the high of this many days, from tomorrow on.
@export_range(0, 7, 1, "suffix:days") var forecast_days: int = 0:
	set(value):
		if _guard.accepts("forecast_days", value, value >= 0 and value <= 7, "from 0 to 7"):
			forecast_days = value
			refresh()

## Shows temperatures in Fahrenheit.
@export var fahrenheit: bool = false:
	set(value):
		fahrenheit = value
		refresh()

@export_group("Buttons")
## A button that toggles [member DayNightCycle.paused].
@export var show_pause_button: bool = false:
	set(value):
		show_pause_button = value
		_show_part(_face.pause, value)
## A button that sets [member DayNightCycle.speed] to each of [member speed_steps] in turn.
@export var show_speed_button: bool = false:
	set(value):
		show_speed_button = value
		_show_part(_face.speed, value)
## The speeds that the speed button sets, one after another. From the last speed, or from a speed
## that is not in this list, the button goes to the first.
@export var speed_steps: Array[float] = [1.0, 4.0, 16.0]:
	set(value):
		var is_valid := not value.is_empty() and value.all(is_finite)
		if _guard.accepts("speed_steps", value, is_valid, "one or more finite numbers"):
			speed_steps = value

var _guard := _DayNightGuard.new("DayNightClock")
var _finder := DayNightCycleFinder.new(self)
var _face := _DayNightFace.new()
var _refresher := _DayNightRefresher.new(_finder)
var _reading := _DayNightReading.new()
var _least_size := Vector2.ZERO


func _init() -> void:
	# Without an owner, no part is saved with the scene.
	add_child(_face, false, INTERNAL_MODE_FRONT)
	_face.weather.hide()
	_face.pause.hide()
	_face.speed.hide()
	_face.pause.pressed.connect(_toggle_pause)
	_face.speed.pressed.connect(_step_speed)
	_refresher.due.connect(_show)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE, NOTIFICATION_THEME_CHANGED:
			_restyle()
		NOTIFICATION_TRANSLATION_CHANGED:
			refresh()
		NOTIFICATION_RESIZED:
			_arrange()


func _get_minimum_size() -> Vector2:
	return _least_size


func _has_point(point: Vector2) -> bool:
	var dial := _face.dial.get_rect()
	if show_dial and point.distance_to(dial.get_center()) <= dial.size.x / 2.0:
		return true
	var box := _face.panel.get_theme_stylebox(&"panel")
	return _DayNightDrawnShape.has_point(box, _face.panel.get_rect(), point)


func _get_property_list() -> Array[Dictionary]:
	return _DayNightThemeItems.list_override_properties(self)


## Updates the HUD now. Without this call, time that has passed is shown only at the end of the
## frame.
func refresh() -> void:
	_show(true)


## The time as shown, such as [code]14:30[/code] or [code]2:30 pm[/code].
func get_time_text() -> String:
	return ("%s %s" % [_face.time.text, _face.meridiem.text]).strip_edges()


## The date as shown, with any festival and era.
func get_date_text() -> String:
	return _face.date.text


## The weather as shown, such as [code]Rain 14°[/code]. It is empty if none is.
func get_weather_text() -> String:
	return _face.weather.reading.text


## How many blocks are lit, from 1 to 6. It is 0 without a cycle.
func get_lit_block_count() -> int:
	return _face.lit_block_count


## How far the dial has turned clockwise: 0 at midnight, and 180 in the middle of the day.
func get_dial_degrees() -> float:
	return fposmod(_face.dial.turn_degrees, 360.0)


## The pause button, to give it a shortcut, a tooltip or the focus. Don't free it.
func get_pause_button() -> BaseButton:
	return _face.pause


## The speed button, to give it a shortcut, a tooltip or the focus. Don't free it.
func get_speed_button() -> BaseButton:
	return _face.speed


func _show_part(part: Control, is_shown: bool) -> void:
	part.visible = is_shown
	_arrange()


func _restyle() -> void:
	if is_inside_tree():
		_face.restyle(_DayNightHudStyle.new(self, size_scale))
		refresh()


func _show(eases: bool) -> void:
	if _face.style == null or not is_inside_tree():
		return
	var followed := _finder.get_cycle()
	if followed:
		_read(followed)
	elif Engine.is_editor_hint():
		# A HUD is often a scene of its own, which should still preview.
		var sample := DayNightCycle.new()
		_read(sample)
		sample.free()
	else:
		_reading = _DayNightReading.new()
		_face.show_flow(null)
	var weather := _DayNightWeatherReading.new()
	if followed and show_weather:
		weather.read(followed, forecast_days, fahrenheit)
	_face.weather.show_reading(weather, _face.style)
	_face.show_reading(_reading, eases and _reading.has_time)
	_arrange()


func _read(source: DayNightCycle) -> void:
	_reading.read_time(source, twelve_hour, step_minutes)
	_reading.read_day(source, date_format, keep_waking_day)
	_reading.add_to_date(show_festival, show_era)
	_face.show_flow(source)


func _arrange() -> void:
	if _face.style == null:
		return
	var least := _DayNightLayout.arrange(_face, size)
	if least != _least_size:
		_least_size = least
		update_minimum_size()


func _toggle_pause() -> void:
	var followed := _finder.get_cycle()
	if followed:
		followed.paused = not followed.paused


func _step_speed() -> void:
	var followed := _finder.get_cycle()
	if followed and speed_steps:
		followed.speed = speed_steps[(speed_steps.find(followed.speed) + 1) % speed_steps.size()]
