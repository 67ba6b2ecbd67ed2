@tool
extends RefCounted
## Keeps a weather node's climate resource in step with the values that its cycle holds.

const DayNightFollower := preload("climate_follower.gd")
const DayNightLink := preload("weather_link.gd")

var follower := DayNightFollower.new("DayNightWeather")

var _link: DayNightLink
var _current: DayNightClimate
## A load often brings back the first climate that the node was given, or the last.
var _first: DayNightClimate
var _last: DayNightClimate
var _is_switching: bool = false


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
		_last = climate
		_switch_to(climate)


## After a load, or on a client, the cycle may hold another climate than the one that was assigned.
func get_current() -> DayNightClimate:
	if not Engine.is_editor_hint():
		var values := _link.get_climate()
		if not _are_equal(follower.values, values):
			_switch_to(_find_or_make(values))
	return _current


func _find_or_make(values: Dictionary) -> DayNightClimate:
	for known: DayNightClimate in [_last, _first, null]:
		if _are_equal(known._copy_values() if known else {}, values):
			return known
	var made := DayNightClimate.new()
	made.checks_units = false
	for property: String in values:
		made.set(property, values[property])
	return made


## Empty values are temperate.
func _are_equal(own: Dictionary, values: Dictionary) -> bool:
	return DayNightCycle._are_climates_equal(
		own if own else DayNightClimate.new()._copy_values(), values
	)


func _switch_to(climate: DayNightClimate) -> void:
	_current = climate
	_is_switching = true
	follower.follow(climate)
	_is_switching = false


func _on_edited() -> void:
	if not _is_switching:
		_link.set_value("climate", follower.values)
