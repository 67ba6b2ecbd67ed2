@tool
extends Node3D
## Strews copies of a mesh over the terrain, in drifts and off the footpath.
##
## It does so on loading: in the editor, reload the scene to see a change.

const TRIES_PER_COPY: int = 30

@export var terrain: CoastTerrain
@export var mesh: Mesh
## Makes each copy solid. Left empty, they can be walked through.
@export var body: PackedScene
@export_range(1, 10000) var count: int = 100
## The least and the greatest distance from this node.
@export var distance_range_metres := Vector2(0.0, 20.0)
@export var height_range_metres := Vector2(-0.15, 100.0)
@export var scale_range := Vector2(0.7, 1.3)
@export var footpath_margin_metres: float = 0.9
## Nothing is placed within [member clearing_metres] of this sibling.
@export var clearing: Node3D
@export var clearing_metres: float = 2.4
@export var casts_shadows: bool = false


func _ready() -> void:
	var placements := _choose_placements()
	var copies := MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = mesh
	copies.multimesh.instance_count = placements.size()
	for index: int in placements.size():
		copies.multimesh.set_instance_transform(index, placements[index])
	if not casts_shadows:
		copies.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(copies)
	if body:
		for placement: Transform3D in placements:
			var solid: Node3D = body.instantiate()
			solid.transform = placement
			add_child(solid)


func _choose_placements() -> Array[Transform3D]:
	var random := RandomNumberGenerator.new()
	random.seed = name.hash()
	var drifts := FastNoiseLite.new()
	drifts.seed = random.randi_range(0, 999)
	drifts.frequency = 4.0 / distance_range_metres.y
	var placements: Array[Transform3D] = []
	for _try: int in count * TRIES_PER_COPY:
		var distance := random.randf_range(distance_range_metres.x, distance_range_metres.y)
		var offset := Vector2.from_angle(random.randf() * TAU) * distance
		var place := Vector2(position.x, position.z) + offset
		if drifts.get_noise_2dv(place) < random.randf_range(-0.2, 0.4):
			continue
		var height := terrain.get_land_height(place)
		var spot := Vector3(offset.x, height - position.y, offset.y)
		if height < height_range_metres.x or height > height_range_metres.y:
			continue
		if terrain.get_metres_to_footpath(place) < footpath_margin_metres:
			continue
		if clearing and clearing.position.distance_to(position + spot) < clearing_metres:
			continue
		var size := random.randf_range(scale_range.x, scale_range.y)
		var turn := Basis(Vector3.UP, random.randf() * TAU).scaled(Vector3.ONE * size)
		placements.append(Transform3D(turn, spot))
		if placements.size() == count:
			break
	return placements
