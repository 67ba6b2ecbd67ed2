@tool
extends RefCounted
## Keeps the last good values of a node's climate, and follows edits to it.

## [member values] has changed.
signal changed

const _DayNightListPoller := preload("list_poller.gd")

## Empty if there is no climate.
var values := {}

var _node_class: String
var _climate: DayNightClimate
var _watched: DayNightClimate
var _is_watching: bool = false


func _init(node_class: String) -> void:
	_node_class = node_class


## A game refuses a faulty climate. The editor keeps it, so that the author can mend it.
func accepts(climate: DayNightClimate) -> bool:
	var problem := _describe_problem(climate)
	if problem and not Engine.is_editor_hint():
		push_error("%s: %s" % [_node_class, problem])
		return false
	return true


func follow(climate: DayNightClimate) -> void:
	_climate = climate
	_connect()
	_read()


## Only while the node is in the tree, since threads that load scenes may share a climate.
func watch(is_watching: bool) -> void:
	_is_watching = is_watching
	_connect()
	if is_watching and _climate and _climate._copy_values() != values:
		_read()


## Follows edits in place now, and not at the end of the frame. Call it before a query.
func catch_up() -> void:
	_DayNightListPoller.catch_up()


func get_warnings() -> PackedStringArray:
	var problem := _describe_problem(_climate)
	if problem:
		return [problem[0].to_upper() + problem.substr(1)]
	return _climate._get_unit_warnings() if _climate else PackedStringArray()


func _describe_problem(climate: DayNightClimate) -> String:
	var problem := climate.get_problem() if climate else ""
	return "the climate can't be used: %s." % problem if problem else ""


func _connect() -> void:
	if _watched:
		_watched.changed.disconnect(_read)
	_watched = _climate if _is_watching else null
	if _watched:
		_watched.changed.connect(_read)


func _read() -> void:
	if not accepts(_climate):
		return
	if _climate == null or _climate.get_problem().is_empty():
		values = _climate._copy_values() if _climate else {}
	if _climate and not Engine.is_editor_hint():
		_climate._log_unit_warnings_later()
	changed.emit()
