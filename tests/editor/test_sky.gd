@tool
extends "res://editor/editor_suite.gd"
## Styles and shader globals, as they are edited in the inspector.

## Only a failing test waits this long.
const PATIENCE_MSEC = 30000


func test_a_style_is_edited_live_undone_and_saved():
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED]:
		await open(build({sky_style = SkyStyle.new(), process_mode = mode}))
		var earth := shown_light().light_color
		await edit(cycle.sky_style, "air_density", 3.0)
		var deadline_msec := Time.get_ticks_msec() + PATIENCE_MSEC
		while shown_light().light_color == earth and Time.get_ticks_msec() < deadline_msec:
			await ticks(1)
		check(shown_light().light_color.b < 0.9 * earth.b, "process mode %d" % mode)
		var saved := save().get_slice('[sub_resource type="SkyStyle"', 1).get_slice("\n\n", 0)
		equal(saved.split("\n").slice(1), PackedStringArray(["air_density = 3.0"]))
		await undo()
		near(shown_light().light_color, earth, 1e-4)


func test_turning_globals_on_lists_them_in_the_project():
	await open(build())
	var settings := ConfigFile.new()
	settings.load("res://project.godot")
	check(not settings.has_section("shader_globals"))
	await edit(cycle, "shader_globals", true)
	settings.load("res://project.godot")
	equal(settings.get_section_keys("shader_globals").size(), 4)
	var shader := Shader.new()
	shader.code = "shader_type spatial;\nglobal uniform int day_night_season;\nuniform float last;"
	equal(shader.get_shader_uniform_list().size(), 1, "the editor compiles it")


## The renderer would use the freed sky, which shows as leaked textures when the editor quits.
func test_a_sky_can_be_dropped_in_the_frame_after_a_stall():
	await open(build())
	await get_tree().process_frame
	OS.delay_msec(700)
	await get_tree().process_frame
	cycle.time_of_day = 23.0
	check(cycle.get_active_world_environment() != null and shown_environment().sky != null)
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	equal(cycle.get_active_world_environment(), null)
	await frames(3)
