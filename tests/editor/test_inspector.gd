@tool
extends "res://editor/editor_suite.gd"
## The clock, the buttons and the presets in the inspector.

## The clock panel looks again ten times a second.
const PANEL_TICKS = 15


func _init():
	draws_every_frame = false


func before_each():
	await open(build({time_of_day = 14.5}))
	await inspect(cycle)


func inspect(object: Object) -> void:
	EditorInterface.inspect_object(object)
	await frames(2)


func find_all(type: String) -> Array:
	return EditorInterface.get_inspector().find_children("*", type, true, false)


func shown_text() -> String:
	await ticks(PANEL_TICKS)
	return "\n".join(find_all("Label").map(func(it): return it.text))


func editors_of(property: String) -> Array:
	return find_all("EditorProperty").filter(func(it): return it.get_edited_property() == property)


func presets_of(property: String) -> OptionButton:
	return editors_of(property)[-1].find_children("*", "OptionButton", true, false)[0]


func names_in(list: OptionButton) -> Array:
	return range(list.item_count).map(list.get_item_text)


func pick(property: String, preset_name: String) -> void:
	var list := presets_of(property)
	list.item_selected.emit(names_in(list).find(preset_name))
	await frames(3)


func test_it_shows_the_time_the_date_the_sun_and_the_moon():
	var text := await shown_text()
	for part in [
		"14:30", "Tuesday 8 April 2025", "Sunrise 05:40", "Sunset 18:23", "Waxing gibbous"
	]:
		check(part in text, part)
	for section in find_all("EditorInspectorSection").slice(0, 1):
		section.call("unfold")
	await picture("editor_inspector")
	await edit(cycle, "latitude", 89.0)
	check("The sun stays up all day" in await shown_text())


func test_it_names_a_full_moon():
	await edit(cycle, "day", 13)
	check("Full moon, 100% lit" in await shown_text())


func test_the_buttons_set_the_time_and_can_be_undone():
	var altitudes := {Dawn = [0, 4], Noon = [67, 68], Dusk = [0, 4], Midnight = [-54, -52]}
	for label in altitudes:
		find_all("Button").filter(func(it): return it.text == label)[0].pressed.emit()
		var altitude := cycle.get_sun_altitude()
		check(altitude > altitudes[label][0] and altitude < altitudes[label][1], label)
		equal(cycle.hour >= 12, label in ["Noon", "Dusk"], label)
		await undo()
		equal(cycle.time_of_day, 14.5)


func test_a_calendar_preset_starts_an_untouched_date_in_year_1():
	var names := [
		"Gregorian",
		"Darian (Mars)",
		"Four seasons",
		"French Republican",
		"Three moons",
		"Twelve by ten",
		"Twelve by thirty",
		"Custom"
	]
	equal(names_in(presets_of("calendar")), names)
	var text := save()
	await pick("calendar", "Four seasons")
	equal(
		[cycle.format("%-d %B %-Y %R"), presets_of("calendar").text], ["1 Spring 1 14:30", names[2]]
	)
	await undo()
	equal(save(), text)
	await edit(cycle, "day", 9)
	await pick("calendar", "Twelve by thirty")
	equal([cycle.year, cycle.month, cycle.day], [2025, 4, 9])


func test_a_style_is_picked_by_name():
	equal(names_in(presets_of("sky_style")), ["None", "Alien", "Earth", "Storybook", "Custom"])
	await pick("sky_style", "Storybook")
	check("styles/storybook.tres" in save())
	await edit(cycle, "sky_style", SkyStyle.new())
	await inspect(root)
	await inspect(cycle)
	equal(presets_of("sky_style").text, "Custom")


func test_a_new_gradient_or_curve_changes_nothing_and_a_stored_one_stays_as_it_is():
	await edit(cycle, "sky_style", SkyStyle.new())
	await edit(cycle, "time_of_day", 18.3)
	var style := cycle.sky_style
	var before := cycle.get_sky_color(Vector3.UP)
	await inspect(style)
	editors_of("sky_tint")[0].emit_changed("sky_tint", Gradient.new())
	editors_of("sky_energy")[0].emit_changed("sky_energy", Curve.new())
	await ticks(2)
	equal([style.sky_tint.sample(0.0), style.sky_energy.point_count], [Color.WHITE, 2])
	near(cycle.get_sky_color(Vector3.UP), before, 1e-5)
	style.sun_tint = Gradient.new()
	equal(style.sun_tint.sample(0.0), Color.BLACK, "as a load sets it")
