@tool
extends RefCounted
## Wakes the switches of one cycle when the clock has passed one of their times.
##
## It looks at the clock once a frame, and no switch is connected to a signal of passing time. So an
## advance costs the same with any number of switches.

## A new place or calendar has changed the day phase, the hour or the length of the day.
signal almanac_changed

## A float can't store 18.1 exactly. This margin makes sure that it still means 18:06.
const _ROUNDING_HOURS: float = 1e-5

## Weak references, by the cycle's instance id, so that a cycle without switches isn't watched.
static var _shared: Dictionary[int, WeakRef] = {}

var _cycle: DayNightCycle
## By minute of the day, a set of the callables to call when that minute starts.
var _by_minute: Dictionary[int, Dictionary] = {}
var _minutes_by_wake: Dictionary[Callable, Array] = {}
## A set of the callables to call when the phase changes.
var _by_phase: Dictionary[Callable, bool] = {}
var _by_weather: Dictionary[Callable, bool] = {}
var _has_new_weather: bool = false
var _total_seconds: float = NAN
var _minute_of_day: int
var _phase: int
## Changes with the place or the calendar, but not with any other setting.
var _almanac_revision: int
## Hours in a day, and minutes in an hour.
var _day_shape: Vector2i
## The cycle's time when it last showed a new phase or hour.
var _shown_anew_seconds: float = NAN


static func of(cycle: DayNightCycle) -> RefCounted:
	var known: WeakRef = _shared.get(cycle.get_instance_id())
	if known and known.get_ref():
		return known.get_ref()
	for id: int in _shared.keys():
		if _shared[id].get_ref() == null:
			_shared.erase(id)
	var wakeups: RefCounted = new(cycle)
	_shared[cycle.get_instance_id()] = weakref(wakeups)
	return wakeups


func _init(cycle: DayNightCycle) -> void:
	_cycle = cycle
	_minute_of_day = get_minute_of_day()
	_phase = cycle.get_day_phase()
	_almanac_revision = cycle.call(&"_get_almanac_revision")
	_day_shape = _get_day_shape()
	cycle.get_tree().process_frame.connect(look)
	cycle.settings_changed.connect(_on_settings_changed)
	cycle.day_phase_changed.connect(_note_display_signal)
	cycle.hour_changed.connect(_note_display_signal)
	cycle.weather_changed.connect(_note_new_weather)


func get_minute_of_day() -> int:
	return _cycle.hour * _cycle.get_minutes_per_hour() + _cycle.minute


## The first minute of the day that is not before [param hour], or the day's end.
func get_first_minute(hour: float) -> int:
	var hours := minf(hour - _ROUNDING_HOURS, _cycle.get_hours_per_day())
	return ceili(hours * _cycle.get_minutes_per_hour())


## Past midnight too, if [param off_hour] is the earlier.
func is_between(on_hour: float, off_hour: float) -> bool:
	var minute := get_minute_of_day()
	var has_turned_on := minute >= get_first_minute(on_hour)
	var has_turned_off := minute >= get_first_minute(off_hour)
	if on_hour <= off_hour:
		return has_turned_on and not has_turned_off
	return has_turned_on or not has_turned_off


func get_weather_kind() -> int:
	return maxi(_cycle._get_weather_kind(), DayNightWeather.CLEAR)


## From now on, calls [param wake] only when the day phase has changed.
func watch_phases(wake: Callable) -> void:
	stop_watching(wake)
	look()
	_by_phase[wake] = true


## From now on, calls [param wake] only when the clock has crossed one of the hours, either way.
func watch_hours(wake: Callable, hours: Array[float]) -> void:
	stop_watching(wake)
	look()
	for hour: float in hours:
		var minute := get_first_minute(hour) % _get_day_minutes()
		_by_minute.get_or_add(minute, {})[wake] = true
		_minutes_by_wake.get_or_add(wake, []).append(minute)


## Also calls [param wake] when the weather has changed.
func watch_weather(wake: Callable) -> void:
	_by_weather[wake] = true


func stop_watching(wake: Callable) -> void:
	_by_weather.erase(wake)
	_by_phase.erase(wake)
	for minute: int in _minutes_by_wake.get(wake, []):
		var wakes: Dictionary = _by_minute.get(minute, {})
		if wakes.erase(wake) and wakes.is_empty():
			_by_minute.erase(minute)
	_minutes_by_wake.erase(wake)


## Wakes the switches whose state may have changed since the last look. A switch that reads the
## clock for another reason must call this first, so that both know the same time.
func look() -> void:
	if _has_new_weather:
		_has_new_weather = false
		for wake: Callable in _by_weather.keys():
			wake.call()
	if not is_instance_valid(_cycle) or _cycle.total_seconds == _total_seconds:
		return
	_total_seconds = _cycle.total_seconds
	if _cycle.get_day_phase() != _phase:
		_phase = _cycle.get_day_phase()
		for wake: Callable in _by_phase.keys():
			wake.call()
	var before := _minute_of_day
	_minute_of_day = get_minute_of_day()
	if before != _minute_of_day and not _by_minute.is_empty():
		_wake_between(before, _minute_of_day)


## Whole days change nothing, so the shorter way round the clock is enough.
func _wake_between(one_minute: int, other_minute: int) -> void:
	var day_minutes := _get_day_minutes()
	var count := posmod(other_minute - one_minute, day_minutes)
	var first := one_minute + 1
	if count * 2 > day_minutes:
		count = day_minutes - count
		first = other_minute + 1
	for minute: int in range(first, first + count):
		if minute % day_minutes in _by_minute:
			for wake: Callable in _by_minute[minute % day_minutes].keys():
				wake.call()


func _get_day_minutes() -> int:
	return _cycle.get_hours_per_day() * _cycle.get_minutes_per_hour()


func _get_day_shape() -> Vector2i:
	return Vector2i(_cycle.get_hours_per_day(), _cycle.get_minutes_per_hour())


func _note_new_weather(_kind: int) -> void:
	_has_new_weather = true


func _note_display_signal(_value: int) -> void:
	_shown_anew_seconds = _cycle.total_seconds


func _on_settings_changed() -> void:
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		_on_settings_changed.call_deferred()
		return
	var revision: int = _cycle.call(&"_get_almanac_revision")
	# A game may change its speed or its wind at sunset, and that must not cut a fade short.
	if revision == _almanac_revision:
		return
	_almanac_revision = revision
	_total_seconds = NAN
	if _shown_anew_seconds == _cycle.total_seconds or _day_shape != _get_day_shape():
		_day_shape = _get_day_shape()
		almanac_changed.emit()
