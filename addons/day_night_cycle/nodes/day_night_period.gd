@tool
@icon("../icons/day_night_period.svg")
class_name DayNightPeriod
extends Resource
## Times that come again and again, such as opening hours, for a [DayNightSchedule] or a
## [DayNightSwitch].
##
## It applies while all of its conditions hold. A new one has none, so it always applies. Flags with
## nothing ticked set no condition.

## A flag for [member phases].
const NIGHT: int = 1 << DayNightCycle.PHASE_NIGHT
## A flag for [member phases].
const DAWN: int = 1 << DayNightCycle.PHASE_DAWN
## A flag for [member phases].
const DAY: int = 1 << DayNightCycle.PHASE_DAY
## A flag for [member phases].
const DUSK: int = 1 << DayNightCycle.PHASE_DUSK

## A flag for [member weekdays].
const SUNDAY: int = 1 << Time.WEEKDAY_SUNDAY
## A flag for [member weekdays].
const MONDAY: int = 1 << Time.WEEKDAY_MONDAY
## A flag for [member weekdays].
const TUESDAY: int = 1 << Time.WEEKDAY_TUESDAY
## A flag for [member weekdays].
const WEDNESDAY: int = 1 << Time.WEEKDAY_WEDNESDAY
## A flag for [member weekdays].
const THURSDAY: int = 1 << Time.WEEKDAY_THURSDAY
## A flag for [member weekdays].
const FRIDAY: int = 1 << Time.WEEKDAY_FRIDAY
## A flag for [member weekdays].
const SATURDAY: int = 1 << Time.WEEKDAY_SATURDAY

## A flag for [member seasons].
const SPRING: int = 1 << DayNightCycle.SEASON_SPRING
## A flag for [member seasons].
const SUMMER: int = 1 << DayNightCycle.SEASON_SUMMER
## A flag for [member seasons].
const AUTUMN: int = 1 << DayNightCycle.SEASON_AUTUMN
## A flag for [member seasons].
const WINTER: int = 1 << DayNightCycle.SEASON_WINTER

## A flag for [member moon_phases].
const NEW_MOON: int = 1 << 0
## A flag for [member moon_phases].
const WAXING_CRESCENT: int = 1 << 1
## A flag for [member moon_phases].
const FIRST_QUARTER: int = 1 << 2
## A flag for [member moon_phases].
const WAXING_GIBBOUS: int = 1 << 3
## A flag for [member moon_phases].
const FULL_MOON: int = 1 << 4
## A flag for [member moon_phases].
const WANING_GIBBOUS: int = 1 << 5
## A flag for [member moon_phases].
const LAST_QUARTER: int = 1 << 6
## A flag for [member moon_phases].
const WANING_CRESCENT: int = 1 << 7

## A flag for [member weather_kinds].
const CLEAR: int = 1 << DayNightWeather.CLEAR
## A flag for [member weather_kinds].
const CLOUDY: int = 1 << DayNightWeather.CLOUDY
## A flag for [member weather_kinds].
const OVERCAST: int = 1 << DayNightWeather.OVERCAST
## A flag for [member weather_kinds].
const FOG: int = 1 << DayNightWeather.FOG
## A flag for [member weather_kinds].
const RAIN: int = 1 << DayNightWeather.RAIN
## A flag for [member weather_kinds].
const STORM: int = 1 << DayNightWeather.STORM
## A flag for [member weather_kinds].
const SNOW: int = 1 << DayNightWeather.SNOW

const _DayNightFlagCheck := preload("flag_check.gd")

## The name that a [DayNightSchedule] gives while this period applies. Several may have the same.
@export var id: String = "":
	set(value):
		# The inspector's list shows each period by its resource's name.
		if Engine.is_editor_hint() and resource_name in ["", id]:
			resource_name = value
		id = value
		_send_id_and_priority()
## Where periods overlap, the highest applies. Of equals, the first in the list does.
@export var priority: int = 0:
	set(value):
		priority = value
		_send_id_and_priority()
@export_group("Time of Day")
## When it starts each day, to the minute: 18.5 is 18:30. With equal hours it lasts a whole day.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var from_hour: float = 0.0:
	set(value):
		from_hour = value
		_send_time_of_day()
## When it ends. If that is earlier, it ends on the next day. It then keeps the weekday, season,
## date and festival of the day on which it started.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var to_hour: float = 0.0:
	set(value):
		to_hour = value
		_send_time_of_day()
## The phases of the day, as flags such as [constant NIGHT].
@export var phases: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "phases", value)
		phases = value
		_send_time_of_day()
@export_group("Days")
## The weekdays, as flags such as [constant SUNDAY]. In a week of your own, [code]1 << 0[/code] is
## its first day. A day outside the week is none of them.
@export var weekdays: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "weekdays", value)
		weekdays = value
		_send_days()
## The seasons, as flags such as [constant WINTER]. If your calendar has other seasons or another
## order, [code]1 << 0[/code] is its first.
@export var seasons: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "seasons", value)
		seasons = value
		_send_days()
## The month of its first date. If both months are 0, the two days count in every month.
@export_range(0, 12, 1, "or_greater") var from_month: int = 0:
	set(value):
		from_month = value
		_send_dates()
## The day of its first date. 0 is the month's start.
@export_range(0, 31, 1, "or_greater") var from_day: int = 0:
	set(value):
		from_day = value
		_send_dates()
## The month of its last date, which may be in the next year. 0 is [member from_month].
@export_range(0, 12, 1, "or_greater") var to_month: int = 0:
	set(value):
		to_month = value
		_send_dates()
## The day of its last date. 0 is the month's end.
@export_range(0, 31, 1, "or_greater") var to_day: int = 0:
	set(value):
		to_day = value
		_send_dates()
## The day must belong to one of the calendar's festivals with these names.
@export var festivals := PackedStringArray():
	get:
		# The list is read once to make the core.
		if _core:
			_core.note_read()
		return festivals
	set(value):
		festivals = value
		_core.set_festivals(value)
		emit_changed()
## The day must belong to a festival, whichever it is.
@export var any_festival: bool = false:
	set(value):
		any_festival = value
		_send_days()
@export_group("Moon and Weather")
## Which of the calendar's moons [member moon_phases] is about, from 0.
@export_range(0, 11, 1) var moon: int = 0:
	set(value):
		moon = value
		_send_sky()
## The moon's phases, as flags such as [constant FULL_MOON]. Each lasts an eighth of its period.
@export var moon_phases: int = 0:
	set(value):
		moon_phases = value
		_send_sky()
## The kinds of weather, as flags such as [constant RAIN]. A cycle without a [DayNightWeather]
## counts as clear.
@export var weather_kinds: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "weather_kinds", value)
		weather_kinds = value
		_send_sky()

var _core := DayNightPeriodCore.create(get_instance_id(), festivals)


func _validate_property(property: Dictionary) -> void:
	var flag_names := _core.get_flag_hint(property.name)
	if flag_names:
		property.hint = PROPERTY_HINT_FLAGS
		property.hint_string = flag_names


func _refill_core() -> void:
	_core.set_festivals(festivals)
	_send_id_and_priority()
	_send_time_of_day()
	_send_days()
	_send_dates()
	_send_sky()


func _send_id_and_priority() -> void:
	_core.set_id_and_priority(id, priority)
	emit_changed()


func _send_time_of_day() -> void:
	_core.set_time_of_day(from_hour, to_hour, phases)
	emit_changed()


func _send_days() -> void:
	_core.set_days(weekdays, seasons, any_festival)
	emit_changed()


func _send_dates() -> void:
	_core.set_dates(from_month, from_day, to_month, to_day)
	emit_changed()


func _send_sky() -> void:
	_core.set_sky(moon, moon_phases, weather_kinds)
	emit_changed()
