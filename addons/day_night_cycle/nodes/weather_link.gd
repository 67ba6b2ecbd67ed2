@tool
extends RefCounted
## Gives a cycle the weather of one node. A cycle has one weather, and other nodes wait their turn.
##
## The node's settings are a seed, a fixed kind and a climate's values. A cycle that has the node's
## weather holds the true ones, since a load or a server may change them.

signal kind_changed(kind: int)

const NO_KIND: int = -1

## Null unless it has this node's weather.
var cycle: DayNightCycle

var _node: Node
## The settings in the node's scene file, and those that a script has set since.
var _scene := {"seed": 0, "fixed_kind": NO_KIND, "climate": {}}
var _chosen := {}
var _has_scene: bool = false
## What the script's settings were when the node left a cycle. That cycle has kept them itself.
var _left_with := {}
var _former_cycle_id: int = 0


func _init(node: Node) -> void:
	_node = node


func start() -> void:
	note_scene()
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
		var is_back := cycle.get_instance_id() == _former_cycle_id
		var chosen := _chosen if is_back else _left_with.merged(_chosen, true)
		cycle._start_weather(_node, _with_temperate(_scene), _with_temperate(chosen))


func stop() -> void:
	if cycle:
		_take_back_settings()
		cycle.weather_changed.disconnect(kind_changed.emit)
		cycle._stop_weather()
	cycle = null


## For a node that leaves its cycle.
func hand_over() -> void:
	var others := _find_others() if cycle else []
	stop()
	if others:
		others[0].get(&"_link").start()


## A scene sets a node's properties before it gives that node an owner or a path.
func note_scene() -> void:
	if not _has_scene and (_node.owner or _node.scene_file_path):
		_has_scene = true
		_scene.merge(_chosen, true)
		_chosen = {}


## The seed and the fixed kind.
func get_plan() -> PackedInt64Array:
	var plan := cycle._get_weather_plan() if cycle else PackedInt64Array()
	if plan:
		return plan
	var own := _get_own_settings()
	return [own.seed, own.fixed_kind]


## The values of the climate that holds now.
func get_climate() -> Dictionary:
	var settings := cycle._get_weather_settings(false) if cycle else {}
	return (settings if settings else _with_temperate(_get_own_settings())).climate


## Returns false if the cycle refuses the value, as a client does. An empty climate is temperate.
func set_value(key: String, value: Variant) -> bool:
	if cycle and cycle._set_weather(_node, _with_temperate({key: value})) != OK:
		return false
	note_scene()
	_chosen[key] = value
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


func _take_back_settings() -> void:
	var latest := cycle._get_weather_settings(false)
	if latest.is_empty():
		return
	_has_scene = true
	_scene = cycle._get_weather_settings(true)
	_former_cycle_id = cycle.get_instance_id()
	_chosen = {}
	_left_with = {}
	for key: String in latest:
		if latest[key] != _scene[key]:
			_left_with[key] = latest[key]


func _get_own_settings() -> Dictionary:
	return _scene.merged(_left_with, true).merged(_chosen, true)


func _find_others() -> Array:
	var is_other := func(it: Node) -> bool: return it != _node and it is DayNightWeather
	return _node.get_parent().get_children().filter(is_other)


func _with_temperate(settings: Dictionary) -> Dictionary:
	if not settings.has("climate") or settings.climate:
		return settings
	return settings.merged({"climate": DayNightClimate.new()._copy_values()}, true)
