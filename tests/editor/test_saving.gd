@tool
extends "res://editor/editor_suite.gd"
## Nothing that the cycle drives reaches a file.


func _init():
	draws_every_frame = false


func scrub_and_return() -> void:
	var authored_hours := cycle.time_of_day
	for hours in [0.0, 5.73, 12.0, 18.31, 23.99, authored_hours]:
		await edit(cycle, "time_of_day", hours)


## The scene's text, which must be the same after a scrub as when the cycle drove nothing.
func check_saves_are_undriven(other_path := "") -> String:
	var read_other := func(): return FileAccess.get_file_as_string(other_path) if other_path else ""
	await edit(cycle, "scene_mode", DayNightCycle.SCENE_NONE)
	var undriven := [save().replace("scene_mode = 2\n", ""), read_other.call()]
	await undo()
	check(shown_light() != null, "the preview is on")
	await scrub_and_return()
	for _save in 2:
		equal([save(), read_other.call()], undriven)
		await ticks(2)
	check(shown_light() != null, "the preview is still on")
	return undriven[0]


func test_a_bare_node_saves_only_itself():
	await open(build({time_of_day = 17.37}))
	var text := await check_saves_are_undriven()
	check("time_of_day = 17.37\n" in text, text)
	check("Light" not in text and "Environment" not in text, text)


func test_an_embedded_environment_and_a_light_are_saved_as_authored():
	await open(build({time_of_day = 17.5, replace_sky = false}, gradient_environment()))
	var text := await check_saves_are_undriven()
	check("light_energy = 0.75\n" in text and "Color(0.25, 0.5, 0.75, 1)" in text, text)


func test_an_environment_without_a_sky_is_saved_without_one():
	await open(build({time_of_day = 17.5}, Environment.new()))
	var text := await check_saves_are_undriven()
	check("sky =" not in text and "Sky" not in text and "background_mode" not in text, text)


func test_an_external_environment_is_saved_as_authored():
	var path := "res://look.tres"
	ResourceSaver.save(gradient_environment(), path)
	await open(build({time_of_day = 17.5, replace_sky = false}, load(path)))
	# The editor writes an external resource only once it has been edited.
	await edit(environment, "glow_enabled", true)
	await check_saves_are_undriven(path)
	var text := FileAccess.get_file_as_string(path)
	check("glow_enabled = true" in text and "Color(0.25, 0.5, 0.75, 1)" in text, text)
	check("ambient" not in text and "fog" not in text, text)
	ResourceSaver.save(environment)
	equal(FileAccess.get_file_as_string(path), text, "saved alone")


func test_a_copy_of_the_light_holds_authored_values():
	var scene := build({time_of_day = 23.0, replace_sky = false}, gradient_environment())
	var authored := stored(scene.get_node("Sun"))
	await open(scene)
	var packed := PackedScene.new()
	packed.pack(sun)
	for copy in [sun.duplicate(), packed.instantiate()]:
		for property in ["light_energy", "light_color", "visible", "sky_mode"]:
			equal(copy.get(property), authored[property], property)
		near(copy.basis.z, authored.transform.basis.z, 1e-6)
		copy.free()


func test_time_run_in_the_editor_is_neither_saved_nor_kept():
	await open(build({time_of_day = 9.25, speed = 10.0}))
	await ticks(10)
	equal(cycle.time_of_day, 9.25, "it stands still unless asked")
	await edit(cycle, "run_in_editor", true)
	var text := save()
	var basis := shown_light().basis
	await ticks(10)
	check(cycle.time_of_day > 9.25 and shown_light().basis != basis, "it runs on after a save")
	equal(save(), text)
	check("time_of_day = 9.25\n" in text, text)
	await ticks(10)
	await undo()
	equal(cycle.time_of_day, 9.25)
