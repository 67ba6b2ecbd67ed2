@tool
extends "res://harness/suite.gd"
## A suite about one cycle, whose signals it writes down.

const SIGNALS = [
	"year_changed",
	"season_changed",
	"date_changed",
	"hour_changed",
	"minute_changed",
	"day_phase_changed",
	"day_started",
	"festival_started",
	"sun_rose",
	"sun_set",
	"alarm_fired",
	"time_jumped",
	"fast_forward_finished",
]

## An edit of a light or an environment, which nothing announces, shows within so many ticks.
var notice_ticks := 17
var cycle: DayNightCycle
## Each signal as [name, arguments...].
var heard := []


## Adds a cycle that has had its first tick, at the time in `properties`, and listens from there.
func start(properties := {}) -> void:
	cycle = make(properties)
	var was_paused := cycle.paused
	cycle.paused = true
	add_child(cycle)
	await ticks(1)
	cycle.paused = was_paused
	listen(cycle)


func make(properties := {}) -> DayNightCycle:
	var made := DayNightCycle.new()
	for key in properties:
		made.set(key, properties[key])
	return made


func preset(preset_name: String) -> GameCalendar:
	return load("res://addons/day_night_cycle/calendars/%s.tres" % preset_name)


func listen(source: DayNightCycle) -> void:
	for signal_name in SIGNALS:
		var note := func(a = null, b = null, c = null):
			heard.append([signal_name, a, b, c].filter(func(part): return part != null))
		source.connect(signal_name, note)


func heard_of(signal_name: String) -> Array:
	return heard.filter(func(entry): return entry[0] == signal_name)


func names_heard() -> Array:
	return heard.map(func(entry): return entry[0])


func seconds_in(tick_count: int) -> float:
	var before := cycle.total_seconds
	await ticks(tick_count)
	return cycle.total_seconds - before


func reading() -> String:
	return cycle.format("%Y-%m-%d %H:%M:%S")
