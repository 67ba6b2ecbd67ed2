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
const _DayNightListWatch := preload("list_watch.gd")

## The inspector shows no more flags than this.
const _MOST_FLAGS: int = 32
## What the cycle is given, with the festivals. Asking [method Object.get_property_list] is slow.
const _VALUES: Array[String] = [
	"id",
	"priority",
	"from_hour",
	"to_hour",
	"phases",
	"weekdays",
	"seasons",
	"from_month",
	"from_day",
	"to_month",
	"to_day",
	"any_festival",
	"moon",
	"moon_phases",
	"weather_kinds"
]

## The name that a [DayNightSchedule] gives while this period applies. Several may have the same.
@export var id: String = "":
	set(value):
		# The inspector's list shows each period by its resource's name.
		if Engine.is_editor_hint() and resource_name in ["", id]:
			resource_name = value
		id = value
		emit_changed()
## Where periods overlap, the highest applies. Of equals, the first in the list does.
@export var priority: int = 0:
	set(value):
		priority = value
		emit_changed()
@export_group("Time of Day")
## When it starts each day, to the minute: 18.5 is 18:30. With equal hours it lasts a whole day.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var from_hour: float = 0.0:
	set(value):
		from_hour = value
		emit_changed()
## When it ends. If that is earlier, it ends on the next day. It then keeps the weekday, season,
## date and festival of the day on which it started.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var to_hour: float = 0.0:
	set(value):
		to_hour = value
		emit_changed()
## The phases of the day, as flags such as [constant NIGHT].
@export_flags("Night", "Dawn", "Day", "Dusk") var phases: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "phases", value)
		phases = value
		emit_changed()
@export_group("Days")
## The weekdays, as flags such as [constant SUNDAY]. In a week of your own, [code]1 << 0[/code] is
## its first day. A day outside the week is none of them.
@export var weekdays: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "weekdays", value)
		weekdays = value
		emit_changed()
## The seasons, as flags such as [constant WINTER]. If your calendar has other seasons or another
## order, [code]1 << 0[/code] is its first.
@export var seasons: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "seasons", value)
		seasons = value
		emit_changed()
## The month of its first date. If both months are 0, the two days count in every month.
@export_range(0, 12, 1, "or_greater") var from_month: int = 0:
	set(value):
		from_month = value
		emit_changed()
## The day of its first date. 0 is the month's start.
@export_range(0, 31, 1, "or_greater") var from_day: int = 0:
	set(value):
		from_day = value
		emit_changed()
## The month of its last date, which may be in the next year. 0 is [member from_month].
@export_range(0, 12, 1, "or_greater") var to_month: int = 0:
	set(value):
		to_month = value
		emit_changed()
## The day of its last date. 0 is the month's end.
@export_range(0, 31, 1, "or_greater") var to_day: int = 0:
	set(value):
		to_day = value
		emit_changed()
## The day must belong to one of the calendar's festivals with these names.
@export var festivals := PackedStringArray():
	get:
		return _note_read(festivals)
	set(value):
		festivals = value
		_list_watch.replace("festivals", value)
		emit_changed()
## The day must belong to a festival, whichever it is.
@export var any_festival: bool = false:
	set(value):
		any_festival = value
		emit_changed()
@export_group("Moon and Weather")
## Which of the calendar's moons [member moon_phases] is about, from 0.
@export_range(0, 11, 1) var moon: int = 0:
	set(value):
		moon = value
		emit_changed()
## The moon's phases, as flags such as [constant FULL_MOON]. Each lasts an eighth of its period.
@export_flags(
	"New",
	"Waxing crescent",
	"First quarter",
	"Waxing gibbous",
	"Full",
	"Waning gibbous",
	"Last quarter",
	"Waning crescent"
)
var moon_phases: int = 0:
	set(value):
		moon_phases = value
		emit_changed()
## The kinds of weather, as flags such as [constant RAIN]. A cycle without a [DayNightWeather]
## counts as clear.
@export_flags("Clear", "Cloudy", "Overcast", "Fog", "Rain", "Storm", "Snow")
var weather_kinds: int = 0:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightPeriod", "weather_kinds", value)
		weather_kinds = value
		emit_changed()

var _flag_names: Dictionary[String, PackedStringArray] = {
	"weekdays": ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
	"seasons": ["Spring", "Summer", "Autumn", "Winter"],
}
var _list_watch := _DayNightListWatch.new({"festivals": festivals}, emit_changed)


func _validate_property(property: Dictionary) -> void:
	if property.name in _flag_names:
		var names := Array(_flag_names[property.name].slice(0, _MOST_FLAGS))
		var plain := func(text: String) -> String: return text.replace(",", " ").replace(":", " ")
		property.hint = PROPERTY_HINT_FLAGS
		property.hint_string = ",".join(names.map(plain))


## Makes the inspector show the weekdays and seasons of a cycle's calendar.
func _take_names_from(cycle: DayNightCycle) -> void:
	var names: Dictionary[String, PackedStringArray] = {
		"weekdays": cycle._get_weekday_names(), "seasons": cycle._get_season_names()
	}
	if names != _flag_names:
		_flag_names = names
		notify_property_list_changed()


func _copy_values() -> Dictionary:
	var values := {"festivals": _list_watch.lists.festivals}
	for property: String in _VALUES:
		values[property] = get(property)
	return values


func _note_read(list: PackedStringArray) -> PackedStringArray:
	# The lists are read once to make the watch.
	if _list_watch:
		_list_watch.note_read()
	return list
