@tool
extends "res://editor/editor_suite.gd"
## A rebuilt library takes over in an open scene.

const EXTENSION = "res://addons/day_night_cycle/day_night_cycle.gdextension"


## The editor's own check for a newer library also reloads all scripts, which would end the test.
func reload() -> void:
	var witness := DayNightCycle.new()
	witness.schedule_daily("forgotten", 6)
	require_equal(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	require(not witness.has_alarm("forgotten"), "what no scene stores starts afresh")
	witness.free()
	await ticks(SETTLING_TICKS)


func furnished_scene() -> Node3D:
	var calendar := GameCalendar.new()
	calendar.month_lengths = PackedInt32Array([40, 40, 40])
	var style := SkyStyle.new()
	style.sun_tint = Gradient.new()
	style.sun_tint.colors = PackedColorArray([Color.YELLOW, Color.YELLOW])
	var properties := {calendar = calendar, month = 2, day = 37, time_of_day = 10.5}
	properties.merge({sky_style = style, latitude = 20.0, cloud_cover = 0.25})
	var scene := build(properties, gradient_environment())
	scene.get_node("Cycle").sun_light = scene.get_node("Sun")
	return scene


## Hidden ones too.
func node_paths() -> Array:
	return root.find_children("*", "", true, false).map(root.get_path_to)


func preview() -> Array:
	var light := shown_light()
	return [light.basis, light.light_color, light.light_energy]


func test_the_scene_and_its_file_stay_the_same():
	await open(furnished_scene())
	var before := [save(), node_paths(), preview(), stored(sun), stored(environment)]
	for _round in 2:
		await reload()
		equal([save(), node_paths(), preview(), stored(sun), stored(environment)], before)
		equal([cycle.month, cycle.day, cycle.sun_light], [2, 37, sun])


func test_the_view_looks_the_same():
	for scene in [furnished_scene(), build({time_of_day = 17.0})]:
		await open(scene)
		await ticks(SETTLING_TICKS)
		var paths := node_paths()
		var before := await picture("before_reload", EditorInterface.get_editor_viewport_3d())
		await reload()
		var after := await picture("after_reload", EditorInterface.get_editor_viewport_3d())
		near(after.compute_image_metrics(before, false).mean, 0.0, 1.0, "of 255")
		equal(node_paths(), paths)


func test_edits_and_undo_still_reach_the_preview():
	await open(furnished_scene())
	var morning := preview()
	await edit(cycle, "time_of_day", 14.0)
	await reload()
	check(preview() != morning, "an unsaved edit is kept")
	await undo()
	equal(preview(), morning, "and can be undone")

	cycle.sky_style.sun_tint.colors = PackedColorArray([Color.BLUE, Color.BLUE])
	await edit(environment, "fog_enabled", true)
	await ticks(SETTLING_TICKS)
	check(shown_light().light_color.b > shown_light().light_color.r, "the style's gradient")
	check(shown_environment().fog_enabled, "the environment")
	await edit(cycle.calendar, "month_lengths", PackedInt32Array([40, 40, 40, 40]))
	cycle.month = 4
	equal(cycle.month, 4, "the calendar")


func test_a_running_preview_runs_on_and_saves_the_authored_time():
	await open(build({time_of_day = 9.25, speed = 10.0, run_in_editor = true}))
	var text := save()
	await reload()
	var basis := shown_light().basis
	await ticks(10)
	check(shown_light().basis != basis, "it runs on")
	equal(save(), text)


func test_the_inspector_has_its_buttons_once():
	await open(build())
	await reload()
	EditorInterface.inspect_object(cycle)
	await frames(2)
	var buttons := EditorInterface.get_inspector().find_children("*", "Button", true, false)
	equal(buttons.filter(func(it): return it.text == "Noon").size(), 1)


func test_a_scene_in_another_tab_comes_back():
	await open(furnished_scene())
	var path := root.scene_file_path
	var before := [save(), node_paths(), preview()]
	await open(build())
	await reload()
	await switch_to(path)
	equal([save(), node_paths(), preview()], before)


func test_deleting_the_node_afterwards_gives_the_environment_back():
	await open(furnished_scene())
	await reload()
	check(shown_environment() != environment, "the preview is on")
	await delete(cycle)
	equal(shown_environment(), environment)


func test_schedules_and_switches_still_warn_of_their_faults():
	await open(furnished_scene())
	var schedule: DayNightSchedule = add_to(root, DayNightSchedule.new(), "Schedule")
	var switch: DayNightSwitch = add_to(sun, DayNightSwitch.new(), "Switch")
	var period := DayNightPeriod.new()
	period.id = "open"
	period.from_month = 4
	schedule.periods = [period]
	switch.never_during = period
	var warnings := func():
		return schedule._get_configuration_warnings() + switch._get_configuration_warnings()
	var before: PackedStringArray = warnings.call()
	equal(before.size(), 2, "the calendar has three months")
	await reload()
	equal(warnings.call(), before)
	await edit(period, "from_month", 3)
	equal(warnings.call(), PackedStringArray())
