@tool
@icon("../icons/day_night_switch.svg")
class_name DayNightSwitch
extends Node
## Turns its parent on and off by the day's phase or by the hour, and by the date or the weather.
##
## Add it under a light, an audio player, particles or anything visible. While time passes, the
## parent fades on and off. On the first frame, and after a time jump, a load or a change of place
## or calendar, the switch sets the parent at once, without a fade.
## [br][br]
## The switch doesn't change its parent in the editor. Set up the parent as it should be when it is
## on.

## Emitted when a fade begins, or when the parent is turned on or off without a fade. Also emitted
## when the switch first finds its cycle, and you get that one if you connect in the same frame.
signal switched(is_on: bool)

## The values of [member switch_by].
enum SwitchBy {
	PHASES,  ## On during [member phases], which move with the sun through the year.
	HOURS,  ## On from [member on_hour] until [member off_hour].
}

## A bit flag for [member phases].
const NIGHT: int = 1 << DayNightCycle.PHASE_NIGHT
## A bit flag for [member phases].
const DAWN: int = 1 << DayNightCycle.PHASE_DAWN
## A bit flag for [member phases].
const DAY: int = 1 << DayNightCycle.PHASE_DAY
## A bit flag for [member phases].
const DUSK: int = 1 << DayNightCycle.PHASE_DUSK

## A bit flag for [member weather_kinds].
const CLEAR: int = 1 << DayNightWeather.CLEAR
## A bit flag for [member weather_kinds].
const CLOUDY: int = 1 << DayNightWeather.CLOUDY
## A bit flag for [member weather_kinds].
const OVERCAST: int = 1 << DayNightWeather.OVERCAST
## A bit flag for [member weather_kinds].
const FOG: int = 1 << DayNightWeather.FOG
## A bit flag for [member weather_kinds].
const RAIN: int = 1 << DayNightWeather.RAIN
## A bit flag for [member weather_kinds].
const STORM: int = 1 << DayNightWeather.STORM
## A bit flag for [member weather_kinds].
const SNOW: int = 1 << DayNightWeather.SNOW
## The value of [member weather_kinds] with every kind.
const ANY_WEATHER: int = CLEAR | CLOUDY | OVERCAST | FOG | RAIN | STORM | SNOW

const _DayNightFlagCheck := preload("flag_check.gd")
const _DayNightGuard := preload("setter_guard.gd")
const _DayNightPrivateFinder := preload("private_finder.gd")
const _DayNightStateSignal := preload("state_signal.gd")

## The cycle to follow. If empty, the nearest cycle in the tree is used.
@export var cycle: DayNightCycle:
	get:
		return _finder.assigned_cycle
	set(value):
		_finder.assigned_cycle = value

@export_group("When")
## Whether the day phases or the clock's hours decide when the parent is on.
@export var switch_by: SwitchBy = SwitchBy.PHASES:
	set(value):
		if _guard.accepts_member("switch_by", value, SwitchBy):
			switch_by = value
			notify_property_list_changed()
			_send_times()
## The phases in which the parent is on. The default is from sunset to sunrise.
@export var phases: int = NIGHT | DAWN | DUSK:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightSwitch", "phases", value)
		var is_known := value & ~(NIGHT | DAWN | DAY | DUSK) == 0
		if _guard.accepts("phases", value, is_known, "made of NIGHT, DAWN, DAY and DUSK"):
			phases = value
			_send_times()
## When the parent turns on, to the minute: 18.5 is 18:30.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var on_hour: float = 18.0:
	set(value):
		if _guard.accepts_amount("on_hour", value):
			on_hour = value
			_send_times()
## When the parent turns off. If this is earlier than [member on_hour], it turns off on the next
## day.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var off_hour: float = 6.0:
	set(value):
		if _guard.accepts_amount("off_hour", value):
			off_hour = value
			_send_times()

## The kinds of weather in which the parent may be on, as flags such as [constant RAIN]. A cycle
## without a [DayNightWeather] counts as clear.
@export var weather_kinds: int = ANY_WEATHER:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightSwitch", "weather_kinds", value)
		var is_known := value & ~ANY_WEATHER == 0
		if _guard.accepts("weather_kinds", value, is_known, "from 0 to %d" % ANY_WEATHER):
			weather_kinds = value
			_send_times()

## If set, the parent may be on only during this period.
@export var only_during: DayNightPeriod:
	set(value):
		only_during = value
		_core.set_periods(only_during, never_during)
## If set, the parent stays off during this period, such as on Sundays.
@export var never_during: DayNightPeriod:
	set(value):
		never_during = value
		_core.set_periods(only_during, never_during)

@export_group("Transition")
## Real seconds from off to on, and back.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var fade_seconds: float = 1.0:
	set(value):
		if _guard.accepts_amount("fade_seconds", value):
			fade_seconds = value
			_core.set_transition(fade_seconds, stagger_seconds)
## The longest wait before a fade, in real seconds, so that a street lights up lamp by lamp. Each
## switch's own wait is calculated from its node path, so it is the same in every run.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var stagger_seconds: float = 0.0:
	set(value):
		if _guard.accepts_amount("stagger_seconds", value):
			stagger_seconds = value
			_core.set_transition(fade_seconds, stagger_seconds)

var _guard := _DayNightGuard.new("DayNightSwitch")
var _switched := _DayNightStateSignal.new(switched)
var _core := DayNightSwitchCore.create(get_instance_id(), _switched.emit)
var _finder: DayNightCycleFinder


func _init() -> void:
	tree_entered.connect(_core.mark_parent)
	# This comes before the finder's own connection, so the parent is released as it is.
	tree_exiting.connect(_core.release)
	_finder = _DayNightPrivateFinder.new(self)
	_finder.cycle_changed.connect(_core.set_cycle)
	_send_times()
	_core.set_transition(fade_seconds, stagger_seconds)


func _validate_property(property: Dictionary) -> void:
	var unused: Array = ["phases"] if switch_by == SwitchBy.HOURS else ["on_hour", "off_hour"]
	if property.name in unused:
		property.usage &= ~PROPERTY_USAGE_EDITOR
	var flag_names := DayNightFacts.get_flag_hint(property.name)
	if flag_names:
		property.hint = PROPERTY_HINT_FLAGS
		property.hint_string = flag_names


func _get_configuration_warnings() -> PackedStringArray:
	return _core.get_warnings()


## Whether the parent is on, or fading in.
func is_on() -> bool:
	return _core.is_on()


## How far the fade has come: 0 is off and 1 is on.
func get_level() -> float:
	return _core.get_level()


func _send_times() -> void:
	if switch_by == SwitchBy.HOURS:
		_core.switch_by_hours(on_hour, off_hour, weather_kinds)
	else:
		_core.switch_by_phases(phases, weather_kinds)


func _refill_core() -> void:
	_core.mark_parent()
	_send_times()
	_core.set_periods(only_during, never_during)
	_core.set_transition(fade_seconds, stagger_seconds)
	_core.set_cycle(_finder.get_cycle())
