@tool
extends RefCounted
## The weather and the forecast, as the clock shows them. A new one is for a game without weather.

var kind: int = DayNightWeather.NONE
var is_night: bool = false
var text: String = ""
## For each day from tomorrow on: its `kind`, its `weekday` and its `high`, the last two as text.
var days: Array[Dictionary] = []


func read(cycle: DayNightCycle, day_count: int, is_fahrenheit: bool) -> void:
	var now := DayNightWeatherCore.get_cycles_conditions(cycle)
	if now.is_empty():
		return
	kind = now.kind
	is_night = not cycle.is_day()
	var kind_name := DayNightWeatherCore.get_kind_names()[kind]
	text = "%s %s" % [tr(kind_name), _write(now.temperature_celsius, is_fahrenheit)]
	if cycle.year == DayNightFacts.LAST_YEAR:
		day_count = mini(day_count, cycle.get_days_in_year(cycle.year) - cycle.day_of_year)
	if day_count == 0:
		return
	for day: Dictionary in DayNightWeatherCore.get_cycles_forecast(cycle, day_count + 1).slice(1):
		var high := _write(day.high_celsius, is_fahrenheit)
		days.append({"kind": day.kind, "weekday": cycle.format_date("%a", day), "high": high})


func _write(celsius: float, is_fahrenheit: bool) -> String:
	return "%d°" % roundi(celsius * 1.8 + 32.0 if is_fahrenheit else celsius)
