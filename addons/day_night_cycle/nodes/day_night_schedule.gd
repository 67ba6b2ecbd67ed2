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

const _DayNightPrivateFinder := preload("private_finder.gd")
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
			_core.note_read()
		return periods
	set(value):
		periods = value
		_core.set_periods(value)

## The id while no period applies.
@export var default_id: String = "":
	set(value):
		default_id = value
		_core.set_default_id(value)

var _finder := _DayNightPrivateFinder.new(self)
var _current_changed := _DayNightStateSignal.new(current_changed)
## Whether it is in the tree with a cycle.
var _has_cycle: bool = false
var _has_warned: bool = false
var _core := DayNightScheduleCore.create(get_instance_id(), periods, _current_changed.emit)


func _init() -> void:
	_finder.cycle_changed.connect(_on_cycle_changed)


func _get_configuration_warnings() -> PackedStringArray:
	return _core.get_warnings()


## The id of the period that applies now, or [member default_id].
func get_current() -> String:
	_find_cycle_to_ask()
	return _core.get_current()


## What [method get_current] gives at any value of the cycle's [code]total_seconds[/code].
func get_at(total_seconds: float) -> String:
	_find_cycle_to_ask()
	return _core.get_at(total_seconds)


## Game seconds until an id applies: 0 if it does now, and [code]INF[/code] if it doesn't within
## eight years.
func get_seconds_until(id: String) -> float:
	_find_cycle_to_ask()
	return _core.get_seconds_until(id)


## It may be asked outside the tree, or before it is ready.
func _find_cycle_to_ask() -> void:
	if _has_cycle:
		return
	var found := _finder.get_cycle()
	_core.set_cycle(found if found else cycle, false)
	if cycle == null and not is_inside_tree() and not _has_warned:
		_has_warned = true
		push_warning("DayNightSchedule: it has no cycle to ask. Set cycle, or add it to the tree.")


func _on_cycle_changed(followed: DayNightCycle) -> void:
	_has_cycle = followed != null
	_core.set_cycle(followed, _has_cycle)


func _refill_core() -> void:
	_core.set_periods(periods)
	_core.set_default_id(default_id)
	_on_cycle_changed(_finder.get_cycle())
