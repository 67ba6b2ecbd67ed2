@tool
extends RefCounted
## A switch's two periods, its place in a stagger, and what may be wrong with its settings.

## Whether the periods allow the parent to be on may have changed.
signal changed

const _DayNightDimmer := preload("switch_dimmer.gd")
const _DayNightPeriodWatch := preload("period_watch.gd")

var has_warned_of_hours: bool = false

## Null unless the switch has had a period.
var _watch: _DayNightPeriodWatch
var _cycle: DayNightCycle
var _has_only_during: bool = false


func set_periods(only_during: DayNightPeriod, never_during: DayNightPeriod) -> void:
	if _watch == null:
		_watch = _DayNightPeriodWatch.new("DayNightSwitch", true)
		_watch.changed.connect(changed.emit.unbind(1))
		_watch.edited.connect(changed.emit)
	_has_only_during = only_during != null
	var periods: Dictionary[String, DayNightPeriod] = {
		"only_during": only_during if only_during else DayNightPeriod.new()
	}
	if never_during:
		periods["never_during"] = never_during
	_watch.set_periods(periods)
	_watch.set_cycle(_cycle)


func set_cycle(cycle: DayNightCycle) -> void:
	_cycle = cycle
	if _watch:
		_watch.set_cycle(cycle)


func allow_on() -> bool:
	if _watch == null:
		return true
	# Until the cycle has accepted them, neither period applies.
	return _watch.get_index() == 0 if _watch.accepted else not _has_only_during


func get_stagger_share(switch: Node) -> float:
	# MD5, because hash() gives similar values for paths that differ in one digit.
	return str(switch.get_path()).md5_buffer().decode_u16(0) / 65536.0


func find_warnings(switch: Node, is_by_hours: bool) -> PackedStringArray:
	var warnings := PackedStringArray()
	var parent := switch.get_parent()
	if _DayNightDimmer.can_drive(parent):
		if parent.get_children().filter(is_instance_of.bind(DayNightSwitch)).size() > 1:
			warnings.append("The parent has several switches, which fight over it. Keep one.")
	elif not switch.has_connections(&"switched"):
		warnings.append(
			"Put this under a light, a sound, particles or something visible, or connect switched."
		)
	if not is_by_hours and switch.get(&"phases") == 0:
		warnings.append("It is never on. Tick at least one of the phases.")
	if is_by_hours and switch.get(&"on_hour") == switch.get(&"off_hour"):
		warnings.append("It is never on. Make on_hour and off_hour differ.")
	if switch.get(&"weather_kinds") == 0:
		warnings.append("It is never on. Tick at least one kind of weather.")
	if is_by_hours and find_missing_hour(switch):
		warnings.append(find_missing_hour(switch))
	if _watch and _watch.find_problem():
		warnings.append(_watch.find_problem())
	return warnings


func warn_of_missing_hour(switch: Node) -> void:
	if not has_warned_of_hours and find_missing_hour(switch):
		has_warned_of_hours = true
		push_warning("DayNightSwitch %s: %s" % [switch.get_path(), find_missing_hour(switch)])


func find_missing_hour(switch: Node) -> String:
	var latest_hour := maxf(switch.get(&"on_hour"), switch.get(&"off_hour"))
	if _cycle == null or latest_hour <= _cycle.get_hours_per_day():
		return ""
	return "The day has %d hours. Keep on_hour and off_hour within it." % _cycle.get_hours_per_day()
