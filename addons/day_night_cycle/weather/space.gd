@tool
extends RefCounted
## Finds a node's 3D world or 2D canvas, and the shelters in it. A 2D position has a Z of 0.

const CUBE := AABB(Vector3.ONE * -0.5, Vector3.ONE)

## Changes whenever any shelter does.
static var shelter_revision: int:
	get:
		return DayNightVolumeCore.get_shelter_revision()


static func lift(position: Variant) -> Vector3:
	return Vector3(position.x, position.y, 0.0) if position is Vector2 else position


## The id under which volumes are listed: a world's scenario, or a canvas.
static func of(node: Node, is_2d: bool) -> RID:
	if not node.is_inside_tree():
		return RID()
	if not is_2d:
		var viewport := node.get_viewport()
		var has_3d := viewport.has_method(&"find_world_3d")
		return viewport.call(&"find_world_3d").scenario if has_3d else RID()
	var layer := find_layer(node)
	return layer.get_canvas() if layer else node.get_viewport().find_world_2d().canvas


static func find_layer(node: Node) -> CanvasLayer:
	while node != null and node is not Viewport and node is not CanvasLayer:
		node = node.get_parent()
	return node as CanvasLayer


## For each shelter of a space, the transform that makes its box of [constant CUBE].
static func find_shelters(_tree: SceneTree, space: RID) -> Array[Transform3D]:
	return DayNightVolumeCore.get_shelters(space)


static func keep_within(boxes: Array[Transform3D], bounds: AABB) -> Array[Transform3D]:
	return boxes.filter(func(box: Transform3D) -> bool: return bounds.intersects(box * CUBE))


static func is_in_any(boxes: Array[Transform3D], point: Vector3) -> bool:
	for box: Transform3D in boxes:
		if CUBE.has_point(box.affine_inverse() * point):
			return true
	return false
