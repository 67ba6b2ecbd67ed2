extends VBoxContainer
## The debug panel's sliders and buttons. None takes the focus, so the game keeps its keys.

const SPEEDS: Array[float] = [-64, -16, -4, -1, 0.25, 0.5, 1, 2, 4, 16, 64, 256, 1024]

var _cycle: DayNightCycle
var _sliders := GridContainer.new()
var _time := _add_slider("Time", _set_minute_of_day)
var _day := _add_slider("Day", _set_day_of_year)
var _speed := _add_slider("Speed", func(index: float) -> void: _cycle.speed = SPEEDS[int(index)])
var _pause: Button
var _kinds := GridContainer.new()
var _buttons_by_kind: Dictionary[int, Button] = {}


func _init() -> void:
	_sliders.columns = 2
	_speed.max_value = SPEEDS.size() - 1
	add_child(_sliders)
	var buttons := HBoxContainer.new()
	add_child(buttons)
	_pause = _add_button(buttons, "Pause", func() -> void: _cycle.paused = not _cycle.paused)
	_pause.toggle_mode = true
	_add_button(buttons, "+1 hour", _pass_hour)
	_add_button(buttons, "+1 day", func() -> void: _cycle.advance(_get_day_seconds()))
	_add_button(buttons, "Next alarm", _pass_to_alarm)
	_kinds.columns = 4
	add_child(_kinds)
	_add_kind_button("Auto", DayNightWeather.NONE)
	var names := DayNightWeatherCore.get_kind_names()
	for kind: int in names.size():
		_add_kind_button(names[kind], kind)


func show_cycle(cycle: DayNightCycle) -> void:
	# The sliders emit signals as they are set below. Without a cycle, their handlers do nothing.
	_cycle = null
	visible = cycle != null and not cycle.is_following_server()
	if not visible:
		return
	_time.max_value = cycle.get_hours_per_day() * cycle.get_minutes_per_hour() - 1
	_time.value = cycle.hour * cycle.get_minutes_per_hour() + cycle.minute
	_day.max_value = cycle.get_days_in_year(cycle.year) - 1
	_day.value = cycle.day_of_year - 1
	_speed.value = SPEEDS.bsearch(cycle.speed)
	for slider: HSlider in [_time, _day, _speed]:
		slider.editable = not cycle.follow_system_clock
	_pause.set_pressed_no_signal(cycle.paused)
	var weather := _find_weather(cycle)
	_kinds.visible = weather != null
	for kind: int in _buttons_by_kind:
		_buttons_by_kind[kind].set_pressed_no_signal(weather != null and weather.fixed_kind == kind)
	_cycle = cycle


func _add_slider(title: String, handler: Callable) -> HSlider:
	var label := Label.new()
	label.text = title
	_sliders.add_child(label)
	var slider := HSlider.new()
	slider.name = title
	slider.focus_mode = FOCUS_NONE
	slider.custom_minimum_size.x = 240.0
	slider.size_flags_horizontal = SIZE_EXPAND_FILL
	slider.size_flags_vertical = SIZE_SHRINK_CENTER
	slider.value_changed.connect(func(value: float) -> void: _act(handler.bind(value)))
	_sliders.add_child(slider)
	return slider


func _add_button(parent: Control, title: String, handler: Callable) -> Button:
	var button := Button.new()
	button.name = title
	button.text = title
	button.focus_mode = FOCUS_NONE
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(_act.bind(handler))
	parent.add_child(button)
	return button


func _add_kind_button(title: String, kind: int) -> void:
	_buttons_by_kind[kind] = _add_button(_kinds, title, _fix_kind.bind(kind))
	_buttons_by_kind[kind].toggle_mode = true


func _act(handler: Callable) -> void:
	if is_instance_valid(_cycle):
		handler.call()


func _set_minute_of_day(minute: float) -> void:
	var hour_minutes := _cycle.get_minutes_per_hour()
	_cycle.set_datetime_dict(
		{hour = floori(minute / hour_minutes), minute = int(minute) % hour_minutes}
	)


func _set_day_of_year(index: float) -> void:
	_cycle.set_datetime_dict(
		_cycle.get_date_after({year = _cycle.year, month = 1, day = 1}, int(index))
	)


func _get_day_seconds() -> float:
	var minute_seconds := DayNightFacts.get_seconds_per_minute(_cycle)
	return _cycle.get_hours_per_day() * _cycle.get_minutes_per_hour() * minute_seconds


func _pass_hour() -> void:
	_cycle.advance(_get_day_seconds() / _cycle.get_hours_per_day())


func _pass_to_alarm() -> void:
	var alarms := _cycle.get_alarms()
	if alarms and is_finite(alarms[0].due_seconds):
		# A little more, since a float of seconds is coarser than the clock.
		_cycle.advance(alarms[0].due_seconds - _cycle.total_seconds + 0.001)


func _fix_kind(kind: int) -> void:
	var weather := _find_weather(_cycle)
	if weather:
		weather.fixed_kind = kind


## Of several, only the one that the cycle follows has a kind.
func _find_weather(cycle: DayNightCycle) -> DayNightWeather:
	for child: Node in cycle.get_children():
		var weather := child as DayNightWeather
		if weather and weather.get_kind() != DayNightWeather.NONE:
			return weather
	return null
