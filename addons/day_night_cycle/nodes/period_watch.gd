@tool
extends RefCounted
## Has a cycle watch a node's periods, follows edits to them, and keeps the last good ones.

## Another period applies, or none at an [param index] of -1.
signal changed(index: int)
## The periods or the calendar have been edited.
signal edited

## The values of the periods that the cycle has accepted.
var accepted: Array[Dictionary] = []

var _node_class: String
var _cycle: DayNightCycle
## By the name that an error gives them.
var _periods: Dictionary[String, DayNightPeriod] = {}
var _ranks_by_order: bool
var _is_refused: bool = false


## With [param ranks_by_order], a later period wins over an earlier one, whatever its priority.
func _init(node_class: String, ranks_by_order: bool = false) -> void:
	_node_class = node_class
	_ranks_by_order = ranks_by_order


func set_periods(periods: Dictionary[String, DayNightPeriod]) -> void:
	_listen(false)
	_periods = periods
	_listen(true)
	_send()


func set_cycle(cycle: DayNightCycle) -> void:
	if cycle == _cycle:
		return
	_listen(false)
	if is_instance_valid(_cycle):
		_cycle._stop_watching_periods(get_instance_id())
	_cycle = cycle
	accepted = []
	_listen(true)
	_send()


## At a null time, the index of the period that applies now.
func get_index(total_seconds: Variant = null) -> int:
	return _cycle._get_period_at(get_instance_id(), total_seconds) if _cycle else -1


func get_seconds_until(indices: PackedInt32Array) -> float:
	return _cycle._get_seconds_until_period(get_instance_id(), indices) if _cycle else INF


func find_problem() -> String:
	for label: String in _periods:
		var period := _periods[label]
		if period == null:
			return label + " is empty."
		var problem := _cycle._get_period_problem(period._copy_values()) if _cycle else ""
		if problem:
			return "%s%s: %s." % [label, " (%s)" % period.id if period.id else "", problem]
	return ""


## Only while there is a cycle, since threads that load scenes may share a period.
func _listen(is_on: bool) -> void:
	if not is_instance_valid(_cycle):
		return
	var handlers: Dictionary[Signal, Callable] = {_cycle.settings_changed: _retry}
	for period: DayNightPeriod in _periods.values():
		if period:
			handlers[period.changed] = _send
	for source: Signal in handlers:
		if is_on:
			source.connect(handlers[source])
		else:
			source.disconnect(handlers[source])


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
	elif not Engine.is_editor_hint():
		push_error("%s: %s" % [_node_class, problem])
	_show_edit()


## A new calendar may have the festival or the moon that was missing.
func _retry() -> void:
	if _is_refused and find_problem().is_empty():
		_send()
	elif Engine.is_editor_hint():
		_show_edit()


func _show_edit() -> void:
	if Engine.is_editor_hint():
		for period: DayNightPeriod in _periods.values():
			if period:
				period._take_names_from(_cycle)
	edited.emit()


# The cycle calls this.
func _on_period_changed(index: int) -> void:
	changed.emit(index)
