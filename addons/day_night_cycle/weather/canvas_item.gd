@tool
extends RefCounted
## Something drawn on a canvas that is no node, so that a game never finds or saves it.

## Large enough for a shader to place the vertices anywhere.
const EVERYWHERE := Rect2(-1e7, -1e7, 2e7, 2e7)

var rid := RenderingServer.canvas_item_create()

## Held, since the renderer doesn't.
var _mesh: Mesh
var _material: Material


func _init(canvas: RID, mesh: Mesh, material: Material, z_index: int) -> void:
	_mesh = mesh
	_material = material
	RenderingServer.canvas_item_set_parent(rid, canvas)
	RenderingServer.canvas_item_set_material(rid, material.get_rid())
	RenderingServer.canvas_item_set_z_index(rid, z_index)
	RenderingServer.canvas_item_set_custom_rect(rid, true, EVERYWHERE)
	RenderingServer.canvas_item_add_mesh(rid, mesh.get_rid())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(rid)
