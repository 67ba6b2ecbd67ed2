@tool
extends RefCounted
## Has a cycle watch a node's periods, follows edits to them, and keeps the last good ones.

## Another period applies, or none at an [param index] of -1.
signal changed(index: int)
## The periods or the calendar have been edited.
signal edited

## An error names no more periods than this.
const _MOST_NAMED: int = 3

## The values of the periods that the cycle has accepted.
var accepted: Array[Dictionary] = []

var _node_class: String
var _cycle: DayNightCycle
## By the name that an error gives them.
var _periods: Dictionary[String, DayNightPeriod] = {}
var _ranks_by_order: bool
var _handlers: Dictionary[Signal, Callable] = {}
var _is_refused: bool = false
## Whether the error for periods that the calendar has no room for has been logged.
var _has_logged_unfit: bool = false


## With [param ranks_by_order], a later period wins over an earlier one, whatever its priority.
func _init(node_class: String, ranks_by_order: bool = false) -> void:
	_node_class = node_class
	_ranks_by_order = ranks_by_order


func set_periods(periods: Dictionary[String, DayNightPeriod]) -> void:
	_periods = periods
	_listen()
	_send()


func set_cycle(cycle: DayNightCycle) -> void:
	if is_same(cycle, _cycle):
		return
	if is_instance_valid(_cycle):
		_cycle._stop_watching_periods(get_instance_id())
	_cycle = cycle
	accepted = []
	_listen()
	_send()


## At a null time, the index of the period that applies now.
func get_index(total_seconds: Variant = null) -> int:
	return _cycle._get_period_at(get_instance_id(), total_seconds) if _cycle else -1


func get_seconds_until(indices: PackedInt32Array) -> float:
	return _cycle._get_seconds_until_period(get_instance_id(), indices) if _cycle else INF


func find_problem() -> String:
	var problems := PackedStringArray()
	for label: String in _periods:
		var period := _periods[label]
		if period == null:
			problems.append(label + " is empty.")
			continue
		var problem := _cycle._get_period_problem(period._copy_values()) if _cycle else ""
		if problem:
			problems.append(
				"%s%s: %s." % [label, " (%s)" % period.id if period.id else "", problem]
			)
	var unnamed := problems.size() - _MOST_NAMED
	var rest := " %d more periods are faulty." % unnamed if unnamed > 0 else ""
	return " ".join(problems.slice(0, _MOST_NAMED)) + rest


## Logs one error if the calendar has changed to one that an accepted period doesn't fit.
func log_unfit_periods() -> void:
	if _cycle == null or not _cycle._has_unfit_period(get_instance_id()):
		_has_logged_unfit = false
	elif not _has_logged_unfit and not Engine.is_editor_hint():
		_has_logged_unfit = true
		var problem := find_problem()
		if problem:
			push_error(
				"%s: the new calendar doesn't fit %s That never applies." % [_node_class, problem]
			)


## Only while there is a cycle, since threads that load scenes may share a period.
func _listen() -> void:
	for source: Signal in _handlers:
		if source.get_object():
			source.disconnect(_handlers[source])
	_handlers.clear()
	if not is_instance_valid(_cycle):
		return
	_handlers[_cycle.settings_changed] = _follow_calendar
	for period: DayNightPeriod in _periods.values():
		if period:
			_handlers[period.changed] = _send
	for source: Signal in _handlers:
		source.connect(_handlers[source])


func _send() -> void:
	if _cycle == null:
		return
	var problem := find_problem()
	_is_refused = not problem.is_empty()
	if not _is_refused:
		var values: Array[Dictionary] = []
		for period: DayNightPeriod in _periods.values():
			values.append(period._copy_values())
			if _ranks_by_order:
				values[-1].priority = values.size()
		if _cycle._watch_periods(get_instance_id(), Array(values, TYPE_NIL, &"", null)):
			accepted = values
	elif not Engine.is_editor_hint() and not _cycle._has_unfit_period(get_instance_id()):
		push_error("%s: %s" % [_node_class, problem])
	else:
		# A script may be fitting the periods to a new calendar, one property after another.
		_has_logged_unfit = false
		log_unfit_periods.call_deferred()
	_show_edit()


## A new calendar may have the festival or the moon that was missing, or may lack one.
func _follow_calendar() -> void:
	if _is_refused and find_problem().is_empty():
		_send()
	elif Engine.is_editor_hint():
		_show_edit()
	elif _cycle._has_unfit_period(get_instance_id()) != _has_logged_unfit:
		# The script may change the periods next.
		log_unfit_periods.call_deferred()


func _show_edit() -> void:
	if Engine.is_editor_hint():
		for period: DayNightPeriod in _periods.values():
			if period:
				period._take_names_from(_cycle)
	edited.emit()


# The cycle calls this.
func _on_period_changed(index: int) -> void:
	changed.emit(index)
