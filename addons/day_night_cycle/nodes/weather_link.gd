@tool
extends RefCounted
## Gives a cycle the weather of one node. A cycle has one weather, and other nodes wait their turn.

signal kind_changed(kind: int)

const NO_KIND: int = -1

## Null unless it has this node's weather.
var cycle: DayNightCycle

var _node: Node
var _climate := {}
## The seed and the fixed kind, until a cycle holds them.
var _plan := PackedInt64Array([0, NO_KIND])


func _init(node: Node) -> void:
	_node = node


func start() -> void:
	var parent := _node.get_parent() as DayNightCycle
	if parent == null:
		return
	for other: Node in _find_others():
		if other.is_queued_for_deletion():
			other.get(&"_link").stop()
	if parent._get_weather_plan().is_empty():
		if cycle == null:
			parent.weather_changed.connect(kind_changed.emit)
		cycle = parent
		cycle._start_weather(_or_temperate(_climate), _plan[0], _plan[1])


func stop() -> void:
	if cycle:
		_plan = get_plan()
		cycle.weather_changed.disconnect(kind_changed.emit)
		cycle._stop_weather()
	cycle = null


## For a node that leaves its cycle.
func hand_over() -> void:
	var others := _find_others() if cycle else []
	stop()
	if others:
		others[0].get(&"_link").start()


func get_plan() -> PackedInt64Array:
	var plan := cycle._get_weather_plan() if cycle else _plan
	return plan if plan else _plan


func set_plan(new_seed: int, fixed_kind: int) -> void:
	_plan = [new_seed, fixed_kind]
	if cycle:
		cycle._set_weather_plan(new_seed, fixed_kind)


## Returns false if the cycle refuses the values, as a client does. Empty ones are temperate.
func set_climate(values: Dictionary) -> bool:
	if cycle and cycle._set_climate(_or_temperate(values)) != OK:
		return false
	_climate = values
	return true


## Why there is no [member cycle].
func find_problem() -> String:
	if _node.get_parent() is DayNightCycle:
		return "The cycle has another DayNightWeather, so this one does nothing."
	return "It must be a child of a DayNightCycle."


func require_cycle() -> bool:
	if cycle == null:
		push_error("DayNightWeather: " + find_problem())
	return cycle != null


func _find_others() -> Array:
	var is_other := func(it: Node) -> bool: return it != _node and it is DayNightWeather
	return _node.get_parent().get_children().filter(is_other)


func _or_temperate(values: Dictionary) -> Dictionary:
	return values if values else DayNightClimate.new()._copy_values()
