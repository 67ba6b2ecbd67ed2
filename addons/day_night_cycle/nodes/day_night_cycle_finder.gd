@tool
class_name DayNightCycleFinder
extends RefCounted
## Finds the [DayNightCycle] that a node should follow, and keeps its signals connected.
##
## Make one with [code]DayNightCycleFinder.new(self)[/code] and keep it in a variable. In the node's
## [code]_ready[/code] and later, the finder gives the [member assigned_cycle]. If there is none, it
## gives the nearest cycle in the tree, which may be an autoload. It looks again whenever a cycle
## enters or leaves the tree.
## [br][br]
## If a running game still has no cycle at the end of the frame, one warning is logged.

## Emitted when the cycle to follow changes, for the first time just after the node's
## [code]_ready[/code]. You get that one if you connect in the same frame. [param cycle] is
## [code]null[/code] when no cycle is left, and when the node leaves the tree.
signal cycle_changed(cycle: DayNightCycle)

const _DayNightRoster := preload("cycle_roster.gd")
const _DayNightStateSignal := preload("state_signal.gd")

## While this cycle is in the tree, it is used instead of the nearest one.
var assigned_cycle: DayNightCycle:
	get:
		return assigned_cycle if is_instance_valid(assigned_cycle) else null
	set(value):
		assigned_cycle = value
		_look()

var _node: Node
var _roster: _DayNightRoster
var _cycle: DayNightCycle
var _handlers: Dictionary[StringName, Callable] = {}
var _cycle_changed: _DayNightStateSignal
var _awaits_ready: bool = false
## Whether the roster has been asked to warn, since the finder last had a cycle.
var _is_warning_sent: bool = false


func _init(node: Node) -> void:
	_node = node
	node.ready.connect(_start)
	node.tree_entered.connect(_start)
	node.tree_exiting.connect(_stop)
	_start()


## The cycle to follow, or [code]null[/code].
func get_cycle() -> DayNightCycle:
	# Until its _ready ends, the node may not be able to handle cycle_changed, so return the cycle
	# without emitting that signal.
	if _awaits_ready:
		return _choose(_DayNightRoster.of(_node.get_tree()))
	return _cycle


## Connects [param handler] to that signal of the current cycle, and of any cycle that replaces it.
## Each signal can have only one handler, so this replaces an earlier handler.
func listen(signal_name: StringName, handler: Callable) -> void:
	if not ClassDB.class_has_signal(&"DayNightCycle", signal_name):
		push_error('DayNightCycleFinder: a DayNightCycle has no signal "%s".' % signal_name)
		return
	stop_listening(signal_name)
	_handlers[signal_name] = handler
	if _cycle:
		_cycle.connect(signal_name, handler)


## Undoes [method listen]. Does nothing if the signal has no handler.
func stop_listening(signal_name: StringName) -> void:
	if _cycle and signal_name in _handlers:
		_cycle.disconnect(signal_name, _handlers[signal_name])
	_handlers.erase(signal_name)


func _start() -> void:
	if _roster or not _node.is_inside_tree():
		return
	_awaits_ready = not _node.is_node_ready()
	if _awaits_ready:
		return
	_roster = _DayNightRoster.of(_node.get_tree())
	_roster.changed.connect(_look)
	_look()


func _stop() -> void:
	_awaits_ready = false
	if _roster:
		_roster.changed.disconnect(_look)
		if _is_warning_sent and _roster.cancel_warning(self):
			_is_warning_sent = false
		_roster = null
		_follow(null)


func _look() -> void:
	if _roster == null:
		return
	var found := _choose(_roster)
	if found and _is_warning_sent:
		_is_warning_sent = false
		_roster.cancel_warning(self)
	elif not found and not _is_warning_sent and not Engine.is_editor_hint():
		_is_warning_sent = true
		_roster.warn_later(self, _node)
	_follow(found)


func _choose(roster: _DayNightRoster) -> DayNightCycle:
	return assigned_cycle if roster.has(assigned_cycle) else roster.find_nearest(_node)


func _follow(cycle: DayNightCycle) -> void:
	if cycle == _cycle:
		return
	for signal_name: StringName in _handlers:
		if _cycle:
			_cycle.disconnect(signal_name, _handlers[signal_name])
		if cycle:
			cycle.connect(signal_name, _handlers[signal_name])
	_cycle = cycle
	_emit_cycle_changed(cycle)


func _emit_cycle_changed(cycle: DayNightCycle) -> void:
	if _cycle_changed == null:
		_cycle_changed = _DayNightStateSignal.new(cycle_changed)
	_cycle_changed.emit(cycle)
