@tool
extends RefCounted
## Finds what keeps rain out of a part of a world, and shows it in a scenario of its own.
##
## A camera in the game's scenario would draw shadows, miss glass, and trigger its screen notifiers.

const DayNightInstance3D := preload("instance_3d.gd")

const IGNORED_GROUP: StringName = &"day_night_ignore"
## A multimesh of smaller things is grass or the like.
const SMALLEST_REPEATED_METRES: float = 0.9

## How many of the world's things the last search went through.
var searched_count: int = 0

var _scenario: RID
var _material: Material
## By the id of the node that each stands for.
var _copies: Dictionary[int, Copy] = {}
var _grid_ids: Dictionary[int, bool] = {}


class Copy:
	## A mesh, a multimesh, or a grid's number of cells.
	var shape: Variant
	var place: Transform3D
	var instances: Array[DayNightInstance3D] = []


func _init(tree: SceneTree, scenario: RID, material: Material) -> void:
	_scenario = scenario
	_material = material
	# The renderer can't be asked for grids, since they have no instance of their own.
	for grid: Node in tree.root.find_children("*", "GridMap", true, false):
		_note_grid(grid)
	tree.node_added.connect(_note_grid)


## Returns whether anything has changed.
func search(world_scenario: RID, bounds: AABB) -> bool:
	var ids := RenderingServer.instances_cull_aabb(bounds, world_scenario)
	for id: int in _grid_ids.keys():
		var grid := instance_from_id(id) as Node
		if grid == null or not grid.is_inside_tree():
			_grid_ids.erase(id)
		elif grid.call(&"get_world_3d").scenario == world_scenario:
			ids.append(id)
	searched_count = ids.size()
	var former := _copies
	_copies = {}
	var has_changed := false
	for id: int in ids:
		var node := instance_from_id(id) as Node
		var shape: Variant = _find_shape(node) if node and id not in _copies else null
		if shape == null:
			continue
		var copy: Copy = former.get(id)
		var place: Transform3D = node.get(&"global_transform")
		if copy == null or copy.shape != shape:
			copy = _make_copy(node, shape)
		if copy.place != place and copy.instances:
			has_changed = true
			copy.place = place
			for instance: DayNightInstance3D in copy.instances:
				RenderingServer.instance_set_transform(instance.rid, place)
		_copies[id] = copy
	return has_changed or _copies.size() != former.size() or not former.has_all(_copies.keys())


func _note_grid(node: Node) -> void:
	if node.is_class("GridMap"):
		_grid_ids[node.get_instance_id()] = true


func _find_shape(node: Node) -> Variant:
	if node.is_class("GridMap"):
		return node.call(&"get_used_cells").size() if node.call(&"is_visible_in_tree") else null
	if not node.is_class("GeometryInstance3D") or node.get(&"cast_shadow") == 0:
		return null
	if node.is_class("CSGShape3D"):
		return node.call(&"get_meshes").back() if node.call(&"get_base").is_valid() else null
	if node.is_class("MultiMeshInstance3D"):
		return node.get(&"multimesh")
	return node.get(&"mesh") if node.is_class("MeshInstance3D") else null


## It has no instances if the node is no roof.
func _make_copy(node: Node, shape: Variant) -> Copy:
	var copy := Copy.new()
	copy.shape = shape
	copy.place = Transform3D(Basis(), Vector3.INF)
	if _is_actor(node) or shape is MultiMesh and _is_small(shape.mesh):
		return copy
	for base: Resource in _gather_cells(node) if shape is int else [shape]:
		copy.instances.append(DayNightInstance3D.new(_scenario, _material))
		copy.instances[-1].set_base(base)
	return copy


func _is_small(mesh: Mesh) -> bool:
	return mesh == null or mesh.get_aabb().get_longest_axis_size() < SMALLEST_REPEATED_METRES


## An actor would leave dry patches behind it.
func _is_actor(node: Node) -> bool:
	while node:
		if node.is_in_group(IGNORED_GROUP) or node.is_class("Skeleton3D"):
			return true
		if node.is_class("CharacterBody3D") or node.is_class("RigidBody3D"):
			return true
		node = node.get_parent()
	return false


func _gather_cells(grid: Node) -> Array:
	var places: Dictionary[Mesh, Array] = {}
	var pairs: Array = grid.call(&"get_meshes")
	for index: int in range(0, pairs.size(), 2):
		places.get_or_add(pairs[index + 1], []).append(pairs[index])
	var gather := func(mesh: Mesh) -> MultiMesh:
		return DayNightInstance3D.multimesh_of(mesh, places[mesh])
	return places.keys().map(gather)
