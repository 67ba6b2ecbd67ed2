@tool
@icon("../icons/day_night_schedule.svg")
class_name DayNightSchedule
extends Node
## Says which of its periods applies now: whether a shop is open, or where a villager should be.
##
## It is worked out from the clock, so it is right after a jump or a load, and there is nothing to
## save. It costs nothing between its changes.

## Another id applies. It comes at the very moment, also during an [code]advance[/code]. It also
## comes after a jump, a load or an edit that changes the id. The first comes when the schedule
## finds its cycle, and you get it if you connect in the same frame.
signal current_changed(id: String)

const _DayNightListPoller := preload("list_poller.gd")
const _DayNightListWatch := preload("list_watch.gd")
const _DayNightPeriodWatch := preload("period_watch.gd")
const _DayNightStateSignal := preload("state_signal.gd")

## The cycle to follow. If empty, the nearest cycle in the tree is used. Outside the tree, a
## schedule can be asked only if this is set.
@export var cycle: DayNightCycle:
	get:
		return _finder.assigned_cycle
	set(value):
		_finder.assigned_cycle = value

## Up to 1,000 periods. A faulty one logs an error that names it, and the last good list stays.
@export var periods: Array[DayNightPeriod] = []:
	get:
		# Godot reads it too, while it makes a scene. Edits until then are seen with the cycle.
		if _has_cycle:
			_list_watch.note_read()
		return _periods
	set(value):
		_periods = value
		_list_watch.replace("periods", value)
		_follow_list()

## The id while no period applies.
@export var default_id: String = "":
	set(value):
		default_id = value
		_on_edited()

var _finder := DayNightCycleFinder.new(self)
var _watch := _DayNightPeriodWatch.new("DayNightSchedule")
var _periods: Array[DayNightPeriod] = []
var _followed_periods: Array[DayNightPeriod] = []
var _list_watch := _DayNightListWatch.new({"periods": _periods}, _follow_list)
var _current_changed := _DayNightStateSignal.new(current_changed)
## Whether it is in the tree with a cycle. Only then does it emit its signal.
var _has_cycle: bool = false
var _has_warned: bool = false
## Null until the first [signal current_changed].
var _announced_id: Variant


func _init() -> void:
	_finder.cycle_changed.connect(_on_cycle_changed)
	_watch.changed.connect(_announce)
	_watch.edited.connect(_on_edited)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _watch:
		_watch.set_cycle(null)


func _get_configuration_warnings() -> PackedStringArray:
	var problem := _watch.find_problem() if _periods else "Add a period."
	return [problem] if problem else []


## The id of the period that applies now, or [member default_id].
func get_current() -> String:
	_catch_up()
	return _id_of(_watch.get_index())


## What [method get_current] gives at any value of the cycle's [code]total_seconds[/code].
func get_at(total_seconds: float) -> String:
	_catch_up()
	return _id_of(_watch.get_index(total_seconds))


## Game seconds until an id applies: 0 if it does now, and [code]INF[/code] if it doesn't within
## eight years.
func get_seconds_until(id: String) -> float:
	_catch_up()
	var has_id := func(index: int) -> bool: return _id_of(index) == id
	var indices := range(-1, _watch.accepted.size()).filter(has_id)
	return _watch.get_seconds_until(indices) if indices else INF


## Before a query.
func _catch_up() -> void:
	_DayNightListPoller.catch_up()
	_follow_list()
	var found := _finder.get_cycle()
	_watch.set_cycle(found if found else cycle)
	_watch.log_unfit_periods()
	if cycle == null and not is_inside_tree() and not _has_warned:
		_has_warned = true
		push_warning("DayNightSchedule: it has no cycle to ask. Set cycle, or add it to the tree.")


func _follow_list() -> void:
	if _followed_periods == _periods:
		return
	_followed_periods = _periods.duplicate()
	var labelled: Dictionary[String, DayNightPeriod] = {}
	for index: int in _periods.size():
		labelled["periods[%d]" % index] = _periods[index]
	_watch.set_periods(labelled)


func _on_cycle_changed(followed: DayNightCycle) -> void:
	_has_cycle = followed != null
	_follow_list()
	_watch.set_cycle(followed)
	_on_edited()


func _on_edited() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	else:
		_announce(_watch.get_index())


func _announce(index: int) -> void:
	var id := _id_of(index)
	if _has_cycle and _announced_id != id and not Engine.is_editor_hint():
		_announced_id = id
		_current_changed.emit(id)


func _id_of(index: int) -> String:
	return _watch.accepted[index].id if index >= 0 else default_id
