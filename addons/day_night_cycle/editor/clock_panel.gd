@tool
extends MarginContainer
## Shows a cycle's time, sun and moon in words, with buttons for four times of day.

const _BUTTON_NAMES: Array[String] = ["Dawn", "Noon", "Dusk", "Midnight"]
## Dawn and dusk look best with the sun just above the horizon. This is their distance from sunrise
## and sunset, as a fraction of the time between the two.
const _LOW_SUN_SHARE: float = 0.012
const _REFRESH_SECONDS: float = 0.1

var _cycle: DayNightCycle
var _time := Label.new()
var _date := Label.new()
var _sun := Label.new()
var _moon := Label.new()
var _seconds_to_refresh: float = 0.0


func _init(cycle: DayNightCycle) -> void:
	_cycle = cycle
	var margin := roundi(6.0 * EditorInterface.get_editor_scale())
	for side: String in ["left", "top", "right", "bottom"]:
		add_theme_constant_override("margin_" + side, margin)
	var rows := VBoxContainer.new()
	rows.add_theme_constant_override(&"separation", 0)
	add_child(rows)
	_time.theme_type_variation = &"HeaderLarge"
	for line: Label in [_time, _date, _sun, _moon]:
		line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		line.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		line.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		rows.add_child(line)
	var buttons := HBoxContainer.new()
	rows.add_child(buttons)
	for button_name: String in _BUTTON_NAMES:
		var button := Button.new()
		button.text = button_name
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.theme_type_variation = &"InspectorActionButton"
		button.pressed.connect(_go_to.bind(button_name))
		buttons.add_child(button)
	_refresh()


## Refreshes regularly, because many properties affect the sun and the moon, and not all of them
## have a signal.
func _process(delta_seconds: float) -> void:
	_seconds_to_refresh -= delta_seconds
	if _seconds_to_refresh <= 0.0 and is_instance_valid(_cycle):
		_seconds_to_refresh = _REFRESH_SECONDS
		_refresh()


func _refresh() -> void:
	_time.text = _cycle.format("%H:%M")
	_date.text = _cycle.format("%A %-d %B %-Y %E").strip_edges()
	_sun.text = _describe_sun()
	var phase := DayNightFacts.get_moon_phase_name(_cycle)
	var lit_percent := roundi(100.0 * _cycle.get_moon_illumination())
	_moon.text = "%s moon, %d%% lit" % [phase, lit_percent]


func _describe_sun() -> String:
	var times := _cycle.get_sun_times()
	var parts := PackedStringArray()
	for event: String in ["sunrise", "sunset"]:
		if event in times:
			parts.append("%s %s" % [event.capitalize(), _cycle.format_time("%H:%M", times[event])])
	if parts.is_empty():
		return "The sun stays up all day" if times.always_up else "The sun stays down all day"
	return "    ".join(parts)


func _go_to(button_name: String) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(
		"Set the time to " + button_name.to_lower(), UndoRedo.MERGE_DISABLE, _cycle
	)
	history.add_do_property(_cycle, &"timeline_hours", 0.0)
	history.add_do_property(_cycle, &"time_of_day", _get_hours_of(button_name))
	history.add_undo_property(_cycle, &"time_of_day", _cycle.time_of_day)
	history.commit_action()
	_refresh()


## Where the sun doesn't rise or set, dawn and dusk are a quarter of a day from noon.
func _get_hours_of(button_name: String) -> float:
	var times := _cycle.get_sun_times()
	var day_hours: float = _cycle.get_hours_per_day()
	var noon: float = times.get("noon", day_hours / 2.0)
	var sunrise: float = times.get("sunrise", noon - day_hours / 4.0)
	var sunset: float = times.get("sunset", noon + day_hours / 4.0)
	var inset := _LOW_SUN_SHARE * fposmod(sunset - sunrise, day_hours)
	var hours := {Dawn = sunrise + inset, Noon = noon, Dusk = sunset - inset, Midnight = 0.0}
	return fposmod(snappedf(hours[button_name], 0.01), day_hours)
