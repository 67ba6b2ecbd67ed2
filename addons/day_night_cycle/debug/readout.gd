extends Label
## The debug panel's text: the state of a cycle, its holds and its next alarms.

const MOST_LINES: int = 8
const LONGEST_NAME: int = 24
## Listing thousands of alarms takes a while.
const ALARMS_REFRESH_MSEC: int = 500
const MANY_ALARMS: int = 200

## The date and the time, which the panel puts above its controls.
var heading := Label.new()

var _alarms: Array[Dictionary] = []
var _listed_msec: int = 0


func _init() -> void:
	name = "Readout"
	heading.add_theme_font_size_override(&"font_size", 17)


func show_cycle(cycle: DayNightCycle) -> void:
	heading.text = cycle.format("%H:%M   %x") if cycle else "No DayNightCycle"
	text = "\n".join(_describe_state(cycle) + _describe_alarms(cycle)) if cycle else ""


func _describe_state(cycle: DayNightCycle) -> PackedStringArray:
	var day := cycle.format("%A, %K")
	var lines := PackedStringArray([day])
	if cycle.get_festival() and cycle.weekday >= 0:
		lines[0] += ", " + cycle.get_festival()
	lines.append("Speed %s×: %.1f game seconds a second" % [cycle.speed, cycle.get_rate()])
	if cycle.is_following_server():
		lines.append("The server controls this clock")
	var conditions := DayNightWeatherCore.get_cycles_conditions(cycle)
	if conditions:
		var kind: String = DayNightWeatherCore.get_kind_names()[conditions.kind]
		lines.append("%s, %.0f °C" % [kind, conditions.temperature_celsius])
	var holds := cycle.get_holds()
	lines.append("Holds: %d" % holds.size())
	for reason: String in holds.slice(0, MOST_LINES):
		lines.append("    " + reason.left(LONGEST_NAME))
	return lines


func _describe_alarms(cycle: DayNightCycle) -> PackedStringArray:
	if _alarms.size() < MANY_ALARMS or Time.get_ticks_msec() - _listed_msec >= ALARMS_REFRESH_MSEC:
		_alarms = cycle.get_alarms()
		_listed_msec = Time.get_ticks_msec()
	var lines := PackedStringArray(["Alarms: %d" % _alarms.size()])
	for alarm: Dictionary in _alarms.slice(0, MOST_LINES):
		var wait := _describe_wait(cycle, alarm.due_seconds - cycle.total_seconds)
		lines.append("    %s (%s): %s" % [alarm.id.left(LONGEST_NAME), alarm.kind, wait])
	return lines


func _describe_wait(cycle: DayNightCycle, game_seconds: float) -> String:
	if is_inf(game_seconds):
		return "never"
	var minutes := game_seconds / DayNightFacts.get_seconds_per_minute(cycle)
	var hours := minutes / cycle.get_minutes_per_hour()
	if hours >= cycle.get_hours_per_day():
		return "in %.1f days" % (hours / cycle.get_hours_per_day())
	return "in %.1f hours" % hours if hours >= 1.0 else "in %d min" % ceili(minutes)
