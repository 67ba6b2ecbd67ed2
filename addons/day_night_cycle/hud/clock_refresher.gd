@tool
extends Node
## Tells the clock when to read its cycle again, and is idle in between.

## [param eases] is false when time did not pass, but jumped.
signal due(eases: bool)

## A cycle has no signal for a new pause, speed or place, so these are compared now and then.
const SETTINGS: Array[StringName] = [
	&"paused",
	&"speed",
	&"follow_system_clock",
	&"calendar",
	&"day_start_hour",
	&"latitude",
	&"longitude",
	&"utc_offset",
	&"time_zone",
	&"fixed_daylight",
	&"fixed_sunrise_hour",
	&"fixed_sunset_hour",
]
const COMPARE_SECONDS: float = 0.2

var _finder: DayNightCycleFinder
var _calendar: GameCalendar
var _settings: Array = []
var _watches_settings: bool = Engine.is_editor_hint()
var _watch: Tween


func _init(finder: DayNightCycleFinder) -> void:
	name = "Refresher"
	_finder = finder
	finder.cycle_changed.connect(_on_cycle_changed)
	finder.listen(&"time_jumped", _on_time_jumped)
	finder.listen(&"minute_changed", _on_minute_changed)


## Only the buttons and the editor's preview need to learn of a setting before the next minute.
func watch_settings(watches: bool) -> void:
	_watches_settings = watches
	if _watch:
		_watch.kill()
	if watches and _finder.get_cycle():
		# A Timer doesn't run in the edited scene.
		_watch = create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS).set_loops()
		_watch.set_ignore_time_scale().tween_callback(_compare_settings).set_delay(COMPARE_SECONDS)


func _on_cycle_changed(_cycle: DayNightCycle) -> void:
	watch_settings(_watches_settings)
	_announce(false)


func _on_time_jumped(_from_seconds: float, _to_seconds: float) -> void:
	_announce(false)


## Deaf until the frame's end, so that a long advance costs one reading.
func _on_minute_changed(_hour: int, _minute: int) -> void:
	_finder.stop_listening(&"minute_changed")
	_catch_up.call_deferred()


func _catch_up() -> void:
	_finder.listen(&"minute_changed", _on_minute_changed)
	_announce(true)


func _compare_settings() -> void:
	if _read_settings() != _settings:
		_announce(true)


func _read_settings() -> Array:
	var cycle := _finder.get_cycle()
	return SETTINGS.map(cycle.get) + [cycle.is_following()] if cycle else []


func _announce(eases: bool) -> void:
	var cycle := _finder.get_cycle()
	var calendar := cycle.calendar if cycle else null
	if calendar != _calendar:
		if _calendar:
			_calendar.changed.disconnect(_on_calendar_changed)
		if calendar:
			calendar.changed.connect(_on_calendar_changed)
		_calendar = calendar
	_settings = _read_settings()
	due.emit(eases)


func _on_calendar_changed() -> void:
	_announce(false)
