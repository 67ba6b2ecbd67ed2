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
const ANY_WEATHER: int = 0b1111111

const _DayNightDimmer := preload("switch_dimmer.gd")
const _DayNightFlagCheck := preload("flag_check.gd")
const _DayNightGuard := preload("setter_guard.gd")
const _DayNightRules := preload("switch_rules.gd")
const _DayNightStateSignal := preload("state_signal.gd")
const _DayNightWakeups := preload("switch_wakeups.gd")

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
			_reschedule()
## The phases in which the parent is on. The default is from sunset to sunrise.
@export_flags("Night", "Dawn", "Day", "Dusk") var phases: int = NIGHT | DAWN | DUSK:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightSwitch", "phases", value)
		var is_known := value & ~(NIGHT | DAWN | DAY | DUSK) == 0
		if _guard.accepts("phases", value, is_known, "made of NIGHT, DAWN, DAY and DUSK"):
			phases = value
			_reschedule()
## When the parent turns on, to the minute: 18.5 is 18:30.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var on_hour: float = 18.0:
	set(value):
		if _guard.accepts_amount("on_hour", value):
			on_hour = value
			_reschedule()
## When the parent turns off. If this is earlier than [member on_hour], it turns off on the next
## day.
@export_range(0.0, 24.0, 0.01, "or_greater", "suffix:h") var off_hour: float = 6.0:
	set(value):
		if _guard.accepts_amount("off_hour", value):
			off_hour = value
			_reschedule()

## The kinds of weather in which the parent may be on, as flags such as [constant RAIN]. A cycle
## without a [DayNightWeather] counts as clear.
@export_flags("Clear", "Cloudy", "Overcast", "Fog", "Rain", "Storm", "Snow")
var weather_kinds: int = ANY_WEATHER:
	set(value):
		_DayNightFlagCheck.warn_of_number("DayNightSwitch", "weather_kinds", value)
		if _guard.accepts("weather_kinds", value, value & ~ANY_WEATHER == 0, "from 0 to 127"):
			weather_kinds = value
			_reschedule()

## If set, the parent may be on only during this period.
@export var only_during: DayNightPeriod:
	set(value):
		only_during = value
		_rules.set_periods(only_during, never_during)
## If set, the parent stays off during this period, such as on Sundays.
@export var never_during: DayNightPeriod:
	set(value):
		never_during = value
		_rules.set_periods(only_during, never_during)

@export_group("Transition")
## Real seconds from off to on, and back.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var fade_seconds: float = 1.0:
	set(value):
		if _guard.accepts_amount("fade_seconds", value):
			fade_seconds = value
## The longest wait before a fade, in real seconds, so that a street lights up lamp by lamp. Each
## switch's own wait is calculated from its node path, so it is the same in every run.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var stagger_seconds: float = 0.0:
	set(value):
		if _guard.accepts_amount("stagger_seconds", value):
			stagger_seconds = value

var _guard := _DayNightGuard.new("DayNightSwitch")
var _finder := DayNightCycleFinder.new(self)
var _rules := _DayNightRules.new()
var _switched := _DayNightStateSignal.new(switched)
var _dimmer: _DayNightDimmer
## Whether the schedule says that the parent should be on. [member _is_on] gets the same value after
## the stagger wait.
var _is_due: bool = false
var _is_on: bool = false
var _has_switched: bool = false
var _level: float = 0.0
var _wait_seconds: float = 0.0
## The cycle's time when [member _is_due] changed. The next frame resets it to NAN.
var _due_since_seconds: float = NAN
var _wakeups: _DayNightWakeups


func _init() -> void:
	_finder.cycle_changed.connect(_rules.set_cycle)
	if Engine.is_editor_hint():
		_rules.changed.connect(update_configuration_warnings)
		_finder.cycle_changed.connect(update_configuration_warnings.unbind(1))
		return
	_rules.changed.connect(_on_main_thread.bind(_follow_schedule))
	_finder.cycle_changed.connect(_on_cycle_changed)
	_finder.listen(&"time_jumped", _on_main_thread.bind(_set_at_once).unbind(2))


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PROCESS:
			_on_main_thread(_step.bind(get_process_delta_time()))
		NOTIFICATION_EXIT_TREE:
			set_process_internal(false)
			if _dimmer:
				_dimmer.release()
				_dimmer = null


func _validate_property(property: Dictionary) -> void:
	var unused: Array = ["phases"] if switch_by == SwitchBy.HOURS else ["on_hour", "off_hour"]
	if property.name in unused:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	return _rules.find_warnings(self, switch_by == SwitchBy.HOURS)


## Whether the parent is on, or fading in.
func is_on() -> bool:
	return _is_on


## How far the fade has come: 0 is off and 1 is on.
func get_level() -> float:
	return _level


## In a sub-thread group, Godot lets only the main thread show or hide a 3D node.
func _on_main_thread(work: Callable) -> void:
	if OS.get_thread_caller_id() == OS.get_main_thread_id():
		work.call()
	else:
		work.call_deferred()


func _reschedule() -> void:
	update_configuration_warnings()
	_rules.has_warned_of_hours = false
	if _wakeups:
		_watch_schedule()
		_follow_schedule()


func _on_cycle_changed(followed: DayNightCycle) -> void:
	if _wakeups:
		_wakeups.stop_watching(_follow_schedule)
		_wakeups.almanac_changed.disconnect(_on_almanac_changed)
		_wakeups = null
	if followed:
		_wakeups = _DayNightWakeups.of(followed)
		_wakeups.almanac_changed.connect(_on_almanac_changed)
		_watch_schedule()
		_set_at_once()


func _watch_schedule() -> void:
	if switch_by == SwitchBy.PHASES:
		_wakeups.watch_phases(_follow_schedule)
	else:
		_wakeups.watch_hours(_follow_schedule, [on_hour, off_hour])
		_rules.warn_of_missing_hour(self)
	if weather_kinds != ANY_WEATHER:
		_wakeups.watch_weather(_follow_schedule)


func _is_scheduled(followed: DayNightCycle) -> bool:
	if weather_kinds != ANY_WEATHER and weather_kinds & (1 << _wakeups.get_weather_kind()) == 0:
		return false
	if not _rules.allow_on():
		return false
	if switch_by == SwitchBy.PHASES:
		return phases & (1 << followed.get_day_phase()) != 0
	return _wakeups.is_between(on_hour, off_hour)


func _set_at_once() -> void:
	var followed := _finder.get_cycle()
	if followed == null or _wakeups == null:
		return
	var is_first := _dimmer == null
	if is_first:
		_dimmer = _DayNightDimmer.new(get_parent(), DayNightSwitch)
	_wakeups.look()
	set_process_internal(false)
	_is_due = _is_scheduled(followed)
	# A sound that has played to its end must not start again with each jump.
	if _is_due and (is_first or _level == 0.0):
		_dimmer.turn_on()
	elif not _is_due:
		_dimmer.turn_off(true)
	_level = float(_is_due)
	_dimmer.dim(_level)
	_announce()


func _follow_schedule() -> void:
	var followed := _finder.get_cycle()
	if followed == null or _wakeups == null or _is_scheduled(followed) == _is_due:
		return
	_is_due = not _is_due
	_due_since_seconds = followed.total_seconds
	_wait_seconds = stagger_seconds * _rules.get_stagger_share(self) if _is_due != _is_on else 0.0
	# Start the fade when this node is processed, not now. The change may be part of a jump.
	set_process_internal(true)


func _on_almanac_changed() -> void:
	# A handler of an earlier switch may have removed this one.
	if _wakeups == null:
		return
	_watch_schedule()
	_follow_schedule()
	if _due_since_seconds == _finder.get_cycle().total_seconds:
		_set_at_once()


func _step(delta_seconds: float) -> void:
	if not is_processing_internal():
		return
	_due_since_seconds = NAN
	_wait_seconds -= delta_seconds
	var is_waiting := _wait_seconds > 0.0
	var target := float(_is_on if is_waiting else _is_due)
	var before := _level
	_level = move_toward(_level, target, delta_seconds / fade_seconds) if fade_seconds else target
	if before > 0.0 and _level == 0.0:
		_dimmer.turn_off(false)
	_dimmer.dim(_level)
	if before == 0.0 and _level > 0.0:
		_dimmer.turn_on()
	if not is_waiting:
		set_process_internal(_level != target)
		_announce()


func _announce() -> void:
	if _is_on != _is_due or not _has_switched:
		_is_on = _is_due
		_has_switched = true
		_switched.emit(_is_on)
