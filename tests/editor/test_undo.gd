@tool
extends "res://editor/editor_suite.gd"
## Undo brings back what the author had, never what the cycle made of it.


func _init():
	draws_every_frame = false


func test_undoing_the_time_turns_the_light_back():
	await open(build({time_of_day = 9.13}))
	var morning := shown_light().basis
	await edit(cycle, "time_of_day", 16.0)
	check(shown_light().basis.z.x < 0.0, "the sun is in the west")
	await undo()
	equal([cycle.time_of_day, shown_light().basis], [9.13, morning])


func test_undoing_february_brings_back_the_31st():
	await open(build({month = 1, day = 31}))
	await edit(cycle, "month", 2)
	equal([cycle.month, cycle.day], [2, 28])
	check("day = 28\n" in save())
	await undo()
	equal([cycle.month, cycle.day], [1, 31])


func test_a_lights_energy_is_edited_and_undone_while_it_is_driven():
	await open(build({time_of_day = 17.5, replace_sky = false}, gradient_environment()))
	var text := save()
	var shown := shown_light().light_energy
	check(shown < 0.75, "the evening sun is dimmed")
	await edit(sun, "light_energy", 3.0)
	equal(sun.light_energy, 3.0, "the inspector keeps what was typed")
	near(shown_light().light_energy, 4.0 * shown, 1e-5)
	await undo()
	equal([shown_light().light_energy, save()], [shown, text])


func test_a_long_drag_is_undone_at_another_hour_after_a_visit_to_another_tab():
	await open(build({time_of_day = 17.5, replace_sky = false}, gradient_environment()))
	var path := root.scene_file_path
	for step in 70:
		await edit(sun, "light_energy", 1.0 + step / 100.0, UndoRedo.MERGE_ENDS)
	await edit(sun, "rotation", Vector3(-1, 2, 0))
	await open(build())
	await switch_to(path)
	cycle.time_of_day = 23.0
	while scene_history().has_undo():
		await undo()
	cycle.time_of_day = 17.5
	equal(sun.light_energy, 0.75)
	near(sun.rotation_degrees, Vector3(-50, 30, 0), 1e-4)
	check("light_energy = 0.75\n" in save())


func test_a_sun_hidden_at_night_stays_hidden_by_day():
	await open(build({time_of_day = 23.0, replace_sky = false}, gradient_environment()))
	await edit(sun, "visible", false)
	cycle.time_of_day = 12.0
	await ticks(1)
	equal(shown_light(), null)
	await undo()
	check(shown_light() != null)


func test_a_deleted_light_is_replaced_and_taken_up_again():
	await open(build({time_of_day = 12.0, replace_sky = false}, gradient_environment()))
	await edit(cycle, "sun_light", sun)
	await delete(sun)
	check(cycle.is_ancestor_of(cycle.get_active_sun_light()))
	await undo()
	equal(cycle.get_active_sun_light(), sun)
	await delete(sun)
	EditorInterface.get_editor_undo_redo().clear_history()
	await ticks(2)
	equal([is_instance_valid(sun), cycle.sun_light], [false, null])
