@tool
extends RefCounted
## Something drawn in a 3D scenario that is no node, so that a game never finds or saves it.

## Large enough for a shader to place the vertices anywhere.
const EVERYWHERE := AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)

var rid := RenderingServer.instance_create()

## Held, since the renderer doesn't.
var _base: Resource
var _material: Material


func _init(scenario: RID, material: Material) -> void:
	_material = material
	RenderingServer.instance_set_scenario(rid, scenario)
	RenderingServer.instance_geometry_set_material_override(rid, material.get_rid())
	var no_shadows := RenderingServer.SHADOW_CASTING_SETTING_OFF
	RenderingServer.instance_geometry_set_cast_shadows_setting(rid, no_shadows)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(rid)


## A mesh or a multimesh.
func set_base(base: Resource) -> void:
	RenderingServer.instance_set_base(rid, base.get_rid())
	_base = base


func set_unculled_base(base: Resource) -> void:
	set_base(base)
	RenderingServer.instance_set_custom_aabb(rid, EVERYWHERE)
	RenderingServer.instance_set_ignore_culling(rid, true)
	var baked := RenderingServer.INSTANCE_FLAG_USE_BAKED_LIGHT
	RenderingServer.instance_geometry_set_flag(rid, baked, false)


static func multimesh_of(mesh: Mesh, places: Array) -> MultiMesh:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh
	multimesh.instance_count = places.size()
	for index: int in places.size():
		multimesh.set_instance_transform(index, places[index])
	return multimesh
