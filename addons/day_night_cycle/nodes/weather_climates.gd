@tool
extends RefCounted
## Keeps a weather node's climate resource in step with the values that its cycle holds.

const DayNightFollower := preload("climate_follower.gd")
const DayNightLink := preload("weather_link.gd")

var follower := DayNightFollower.new("DayNightWeather")

var _link: DayNightLink
var _assigned: DayNightClimate
## A load often brings back the first climate that the node was given.
var _first: DayNightClimate
## Stands in for the assigned climate while the cycle holds other values.
var _stand_in: DayNightClimate


func _init(link: DayNightLink) -> void:
	_link = link
	follower.changed.connect(_on_edited)


func assign(climate: DayNightClimate) -> void:
	if not follower.accepts(climate):
		return
	# The editor keeps a faulty one, which isn't sent.
	var is_faulty: bool = climate != null and not climate.get_problem().is_empty()
	if is_faulty or _link.set_value("climate", climate._copy_values() if climate else {}):
		_first = _first if _first else climate
		_assigned = climate
		_replace_stand_in(null)
		follower.follow(climate)


## After a load, or on a client, the cycle may hold another climate than the one that was assigned.
func get_current() -> DayNightClimate:
	if Engine.is_editor_hint():
		return _assigned
	var values := _link.get_climate()
	if _are_equal(follower.values, values):
		return _assigned
	for known: DayNightClimate in [_stand_in, _first, null]:
		if _are_equal(known._copy_values() if known else {}, values):
			_replace_stand_in(known)
			return known
	var made := DayNightClimate.new()
	made.checks_units = false
	for property: String in values:
		made.set(property, values[property])
	_replace_stand_in(made)
	return made


## Empty values are temperate.
func _are_equal(own: Dictionary, values: Dictionary) -> bool:
	return DayNightCycle._are_climates_equal(
		own if own else DayNightClimate.new()._copy_values(), values
	)


func _replace_stand_in(climate: DayNightClimate) -> void:
	if _stand_in:
		_stand_in.changed.disconnect(_on_stand_in_edited)
	_stand_in = climate
	if _stand_in:
		_stand_in.changed.connect(_on_stand_in_edited)


func _on_stand_in_edited() -> void:
	assign(_stand_in)


func _on_edited() -> void:
	_link.set_value("climate", follower.values)
