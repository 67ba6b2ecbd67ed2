@tool
extends "res://editor/editor_suite.gd"
## The clock HUD previews, and neither it nor a switch leaves a trace in the scene's file.


func test_the_clock_previews_and_saves_only_what_was_authored():
	var scene := build({time_of_day = 12.0, scene_mode = DayNightCycle.SCENE_NONE})
	add_to(scene, DayNightClock.new(), "Clock").show_speed_button = true
	var light := add_to(scene, OmniLight3D.new(), "Lamp")
	light.light_energy = 2.0
	light.add_child(DayNightSwitch.new(), true)
	light.get_child(0).owner = scene
	await open(scene)
	var hud: DayNightClock = root.get_node("Clock")
	equal(hud.get_time_text(), "12:00")
	await edit(hud, "theme_override_colors/time_color", Color.RED)
	equal(hud.get_node("Face/Time").label_settings.font_color, Color.RED)
	var text := save()
	await edit(cycle, "time_of_day", 23.5)
	equal([hud.get_time_text(), hud.get_dial_degrees()], ["23:30", 352.5])
	equal(save(), text.replace("time_of_day = 12.0", "time_of_day = 23.5"))
	check("time_color = Color(1, 0, 0, 1)" in text and "light_energy = 2.0" in text, text)
	check("speed_steps" not in text and "offset" not in text, text)
	equal([text.count("[node "), text.count("theme_override"), text.count("visible")], [6, 1, 0])

	await edit(cycle, "latitude", -30.0)
	await ticks(30)
	await frames(2)
	equal(hud.get_node("Face/Moon").material.get_shader_parameter("mirrored"), true)
	# The inspector sets a text with each key.
	for typed in ["%", "%0", "%_1", "%^", "%%%3", "%-", "%-d", "%-d%%"]:
		await edit(hud, "date_format", typed)
	equal(hud.get_date_text(), "8%")
	await delete(cycle)
	equal(hud.get_time_text(), "08:00", "a sample, and no warning")


func test_a_switch_says_what_keeps_it_from_working():
	var holder := Node.new()
	add_child(holder)
	var switch := DayNightSwitch.new()
	holder.add_child(switch)
	var advice := func(): return " ".join(switch._get_configuration_warnings())
	check("Put this under a light" in advice.call())
	var light := OmniLight3D.new()
	add_child(light)
	switch.reparent(light)
	equal(advice.call(), "")
	switch.phases = 0
	check("Tick at least one" in advice.call())
	switch.switch_by = DayNightSwitch.SwitchBy.HOURS
	switch.off_hour = switch.on_hour
	check("Make on_hour and off_hour differ" in advice.call())
	light.add_child(DayNightSwitch.new())
	check("several switches" in advice.call())
