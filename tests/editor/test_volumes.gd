@tool
extends "res://editor/editor_suite.gd"
## A volume's gizmo, and its preview through the editor's camera.


func open_with_volume() -> Node3D:
	var scene := build({time_of_day = 12.0, cloud_cover = 0.0})
	var volume := add_to(scene, DayNightVolume3D.new(), "Swamp")
	volume.style = SkyStyle.new()
	volume.style.sun_tint = Gradient.new()
	volume.style.sun_tint.colors = [Color.GREEN, Color.GREEN]
	volume.size = Vector3.ONE * 2.0
	volume.edge_metres = 0.0
	await open(scene)
	return root.get_node("Swamp")


func test_the_editors_camera_sees_a_volume_that_it_is_in_and_nothing_of_it_is_saved():
	var volume := await open_with_volume()
	var before := save()
	check(shown_light().light_color.r > 0.9, "from outside")
	await edit(volume, "size", Vector3.ONE * 500.0)
	await ticks(SETTLING_TICKS)
	check(shown_light().light_color.r < 0.1, "from inside")
	await undo()
	await ticks(SETTLING_TICKS)
	check(shown_light().light_color.r > 0.9, "from outside again")
	equal(save(), before)


func test_the_edge_is_drawn_for_a_climate_as_for_a_style():
	var volume := await open_with_volume()
	volume.size = Vector3.ONE
	volume.edge_metres = 0.3
	var pictures := []
	for values in [[SkyStyle.new(), null], [null, DayNightClimate.new()], [null, null]]:
		volume.style = values[0]
		volume.climate = values[1]
		await ticks(SETTLING_TICKS)
		var view := EditorInterface.get_editor_viewport_3d()
		pictures.append((await picture("editor_volume_%d" % pictures.size(), view)).get_data())
	check(pictures[1] == pictures[0], "a climate has a style's edge")
	check(pictures[1] != pictures[2], "an empty volume has no edge")


func test_dragging_a_handle_moves_one_face_and_can_be_undone():
	var volume := await open_with_volume()
	var gizmos: Array = volume.get_gizmos().filter(
		func(it): return it.get_plugin().get_script() != null
	)
	require_equal(gizmos.size(), 1)
	var plugin: EditorNode3DGizmoPlugin = gizmos[0].get_plugin()
	var eye := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	plugin._begin_handle_action(gizmos[0], 0, false)
	plugin._set_handle(gizmos[0], 0, false, eye, eye.unproject_position(Vector3(2, 0, 0)))
	plugin._commit_handle(gizmos[0], 0, false, null, false)
	near(volume.size, Vector3(3, 2, 2), 0.01)
	near(volume.position, Vector3(0.5, 0, 0), 0.01)
	await undo()
	equal([volume.size, volume.position], [Vector3.ONE * 2.0, Vector3.ZERO])
