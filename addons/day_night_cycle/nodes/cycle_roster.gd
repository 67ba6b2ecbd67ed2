@tool
extends RefCounted
## The cycles in the scene tree. All finders share one roster, so that a thousand lamps need only
## one connection to the tree, and log only one warning when there is no cycle.

signal changed

## A weak reference, so that the tree is watched only while some finder needs it.
static var _shared: WeakRef

var _tree: SceneTree
var _cycles: Array[DayNightCycle] = []
## The nodes that have no cycle and have not been warned of, by the instance id of their finder.
var _nodes_without_cycle: Dictionary[int, Node] = {}
var _warning_timer: SceneTreeTimer


static func of(tree: SceneTree) -> RefCounted:
	var roster: RefCounted = _shared.get_ref() if _shared else null
	if roster == null:
		roster = new(tree)
		_shared = weakref(roster)
	return roster


func _init(tree: SceneTree) -> void:
	_tree = tree
	for ticker: Node in tree.get_nodes_in_group(DayNightFacts.get_ticker_group()):
		_add(ticker.get_parent())
	var cycle_entered := DayNightFacts.get_cycle_entered_signal()
	if not tree.has_user_signal(cycle_entered):
		tree.add_user_signal(cycle_entered)
	tree.connect(cycle_entered, _on_cycle_entered)


func has(cycle: DayNightCycle) -> bool:
	return cycle in _cycles


## Searches under each ancestor in turn, closest first. If one has several cycles, returns the cycle
## that is least deep in the tree, and among those the first.
func find_nearest(from: Node) -> DayNightCycle:
	if _cycles.size() == 1 and not Engine.is_editor_hint():
		return _cycles[0]
	var ancestor := from
	while ancestor and not _cycles.is_empty():
		var nearest: DayNightCycle = null
		for cycle: DayNightCycle in _cycles:
			var is_below := ancestor == cycle or ancestor.is_ancestor_of(cycle)
			if is_below and (nearest == null or _comes_before(cycle, nearest)):
				nearest = cycle
		# Stop at the edited scene's root, because the nodes above it belong to the editor.
		if nearest or ancestor == _tree.edited_scene_root:
			return nearest
		ancestor = ancestor.get_parent()
	return null


## One warning at the end of the frame covers all such nodes.
func warn_later(finder: RefCounted, node: Node) -> void:
	if _warning_timer == null:
		# A timer runs after a scene change, so it sees the new scene's cycle. A deferred call would
		# run too early.
		_warning_timer = _tree.create_timer(0.0)
		_warning_timer.timeout.connect(_warn)
	_nodes_without_cycle[finder.get_instance_id()] = node


## Returns whether the warning was still to come.
func cancel_warning(finder: RefCounted) -> bool:
	return _nodes_without_cycle.erase(finder.get_instance_id())


func _warn() -> void:
	var finder_ids := _nodes_without_cycle.keys().filter(is_instance_id_valid)
	if finder_ids:
		var others := " and %d more" % (finder_ids.size() - 1) if finder_ids.size() > 1 else ""
		var advice := "Add one to the scene, or as an autoload."
		var path := _nodes_without_cycle[finder_ids[0]].get_path()
		push_warning("There is no DayNightCycle for %s%s to follow. %s" % [path, others, advice])
	_nodes_without_cycle.clear()
	_warning_timer = null


func _comes_before(one: Node, other: Node) -> bool:
	var extra_depth := one.get_path().get_name_count() - other.get_path().get_name_count()
	return extra_depth < 0 if extra_depth != 0 else other.is_greater_than(one)


func _on_cycle_entered(cycle: DayNightCycle) -> void:
	if cycle in _cycles:
		return
	_add(cycle)
	if cycle.is_node_ready():
		changed.emit()
	elif not cycle.ready.is_connected(_announce):
		# Wait until the cycle is ready: before that, it may jump to the system time without a
		# signal.
		cycle.ready.connect(_announce, CONNECT_ONE_SHOT)


## The tree's [code]node_removed[/code] would run a script for each node of a level that leaves.
func _add(cycle: DayNightCycle) -> void:
	_cycles.append(cycle)
	cycle.tree_exiting.connect(_remove.bind(cycle), CONNECT_ONE_SHOT)


func _remove(cycle: DayNightCycle) -> void:
	_cycles.erase(cycle)
	changed.emit()


func _announce() -> void:
	changed.emit()
