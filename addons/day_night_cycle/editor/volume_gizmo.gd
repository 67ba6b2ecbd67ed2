@tool
extends EditorNode3DGizmoPlugin
## Draws a [DayNightVolume3D]'s box and its edge, with a handle on each face.

# When a project is first opened, this loads before the names of script classes are known.
const _Volume := preload("../nodes/day_night_volume_3d.gd")
const _COLOR := preload("../nodes/day_night_volume_2d.gd")._OUTLINE_COLOR
const _LEAST_METRES: float = 0.01
const _RAY_METRES: float = 4096.0

var _undo_redo: EditorUndoRedoManager
## The volume's transform and size when a drag began.
var _start_transform: Transform3D
var _start_size: Vector3


func _init(undo_redo: EditorUndoRedoManager) -> void:
	_undo_redo = undo_redo
	create_material("box", _COLOR)
	create_material("edge", Color(_COLOR, 0.3))
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "DayNightVolume3D"


func _has_gizmo(node: Node3D) -> bool:
	return node is _Volume


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	var volume: _Volume = gizmo.get_node_3d()
	gizmo.clear()
	gizmo.add_lines(_outline(volume.size), get_material("box", gizmo))
	gizmo.add_collision_segments(_outline(volume.size))
	# `volume.climate` has a script class as its type, so it would fail when a project is first opened.
	if volume.style or volume.get(&"climate"):
		var scale := volume.global_basis.get_scale().abs().maxf(1e-6)
		var outer := volume.size + Vector3.ONE * 2.0 * volume.edge_metres / scale
		gizmo.add_lines(_outline(outer), get_material("edge", gizmo))
	var handles := PackedVector3Array()
	for face: int in 6:
		handles.append(_normal(face) * volume.size / 2.0)
	gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(_gizmo: EditorNode3DGizmo, _face: int, _secondary: bool) -> String:
	return "Size"


func _get_handle_value(gizmo: EditorNode3DGizmo, _face: int, _secondary: bool) -> Variant:
	return (gizmo.get_node_3d() as _Volume).size


func _begin_handle_action(gizmo: EditorNode3DGizmo, _face: int, _secondary: bool) -> void:
	var volume: _Volume = gizmo.get_node_3d()
	_start_transform = volume.transform
	_start_size = volume.size


## Moves one face, and leaves the opposite one where it is.
func _set_handle(
	gizmo: EditorNode3DGizmo, face: int, _secondary: bool, camera: Camera3D, pointer: Vector2
) -> void:
	var volume: _Volume = gizmo.get_node_3d()
	var parent := volume.global_transform * volume.transform.affine_inverse()
	var to_start := (parent * _start_transform).affine_inverse()
	var eye := camera.project_ray_origin(pointer)
	var far := eye + camera.project_ray_normal(pointer) * _RAY_METRES
	var normal := _normal(face)
	var nearest := Geometry3D.get_closest_points_between_segments(
		-normal * _RAY_METRES, normal * _RAY_METRES, to_start * eye, to_start * far
	)
	var length := _start_size.dot(normal.abs())
	var growth := maxf(nearest[0].dot(normal) - length / 2.0, _LEAST_METRES - length)
	volume.size = _start_size + normal.abs() * growth
	volume.transform = _start_transform.translated_local(normal * growth / 2.0)


func _commit_handle(
	gizmo: EditorNode3DGizmo, _face: int, _secondary: bool, _restore: Variant, cancel: bool
) -> void:
	var volume: _Volume = gizmo.get_node_3d()
	if cancel:
		volume.size = _start_size
		volume.transform = _start_transform
		return
	_undo_redo.create_action("Resize DayNightVolume3D")
	_undo_redo.add_do_property(volume, &"size", volume.size)
	_undo_redo.add_do_property(volume, &"transform", volume.transform)
	_undo_redo.add_undo_property(volume, &"size", _start_size)
	_undo_redo.add_undo_property(volume, &"transform", _start_transform)
	_undo_redo.commit_action()


func _normal(face: int) -> Vector3:
	var normal := Vector3.ZERO
	normal[face % 3] = 1.0 if face < 3 else -1.0
	return normal


## Both ends of each of a box's 12 edges.
func _outline(size: Vector3) -> PackedVector3Array:
	var box := AABB(-size / 2.0, size)
	var ends := PackedVector3Array()
	for corner: int in 8:
		for axis_bit: int in [1, 2, 4]:
			if corner & axis_bit == 0:
				ends.append_array([box.get_endpoint(corner), box.get_endpoint(corner | axis_bit)])
	return ends
