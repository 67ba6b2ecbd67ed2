extends "res://support/clock_suite.gd"
## A layer that sets a property back to a new style's value.

const NIGHT = {
	scene_mode = DayNightCycle.SCENE_3D,
	time_of_day = 0.0,
	moon_every_night = true,
	cloud_cover = 0.0
}

var plain_energy: float


## Starts under a moon that is three times as bright as a new style's.
func start_bright() -> void:
	await start_paused(NIGHT)
	plain_energy = cycle.get_active_moon_light().light_energy
	cycle.sky_style = SkyStyle.new()
	cycle.sky_style.moon_energy = 3.0


func moonlight_under(layer: SkyStyle, weight := 1.0) -> float:
	cycle.set_style_layer("layer", layer, weight)
	return cycle.get_active_moon_light().light_energy / plain_energy


func resetting_layer() -> SkyStyle:
	var layer := SkyStyle.new()
	layer.moon_energy = 1.0
	return layer


func reloaded(style: SkyStyle, extension: String) -> SkyStyle:
	var path := "user://reset_style." + extension
	require_equal(ResourceSaver.save(style, path), OK)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func test_it_applies_until_it_is_unset():
	await start_bright()
	var layer := SkyStyle.new()
	near(moonlight_under(layer), 3.0, 0.001)
	layer.moon_energy = 1.0
	near(moonlight_under(layer), 1.0, 0.001)
	near(moonlight_under(layer, 0.5), 2.0, 0.001)
	layer.moon_energy = 2.0
	equal(layer.unset("moon_energy"), OK)
	equal([layer.moon_energy, Array(layer.reset_properties)], [1.0, []])
	near(moonlight_under(layer), 3.0, 0.001)
	layer.reset_properties = ["", "moon_energy"]
	near(moonlight_under(layer), 1.0, 0.001, "as the inspector lists it")


func test_it_applies_in_a_volume():
	await start_bright()
	add_child(Camera3D.new())
	var volume := DayNightVolume3D.new()
	volume.style = resetting_layer()
	add_child(volume)
	await ticks(2)
	near(cycle.get_active_moon_light().light_energy / plain_energy, 1.0, 0.001)


func test_copies_and_files_keep_what_is_set_and_set_nothing_more():
	await start_bright()
	for layer in [resetting_layer(), SkyStyle.new()]:
		var wanted := moonlight_under(layer)
		var copies := [
			layer.duplicate(),
			layer.duplicate(true),
			reloaded(layer, "tres"),
			reloaded(layer, "res")
		]
		for copy in copies:
			equal(copy.reset_properties, layer.reset_properties)
			near(moonlight_under(copy), wanted, 0.001)


func test_a_copy_of_a_new_style_leaves_the_colours_below_alone():
	await start_paused({time_of_day = 12.0})
	cycle.sky_style = load("res://addons/day_night_cycle/styles/alien.tres")
	var alien := cycle.get_sky_color(Vector3.UP)
	cycle.set_style_layer("copy", SkyStyle.new().duplicate(), 1.0)
	equal(cycle.get_sky_color(Vector3.UP), alien)


func test_each_property_is_listed_when_it_is_given_a_new_styles_value():
	var properties := stored_properties("SkyStyle")
	properties.erase("reset_properties")
	var all := SkyStyle.new()
	for property in properties:
		var layer := SkyStyle.new()
		layer.set(property, layer.get(property))
		if layer.get(property) == null:
			equal(Array(layer.reset_properties), [], "an empty resource is not set")
			layer.reset_properties = [property]
			all.reset_properties += layer.reset_properties
		all.set(property, all.get(property))
		equal(Array(layer.reset_properties), [property])
		equal([layer.unset(property), Array(layer.reset_properties)], [OK, []])
	await start_paused({time_of_day = 17.5})
	var earth := cycle.get_sky_color(Vector3.UP)
	cycle.sky_style = load("res://fixtures/v1/style.tres")
	check(cycle.get_sky_color(Vector3.UP) != earth)
	cycle.set_style_layer("earth", all, 1.0)
	near(cycle.get_sky_color(Vector3.UP), earth, 0.001)


func test_a_style_of_version_1_sets_only_what_differs():
	await start_paused({scene_mode = DayNightCycle.SCENE_3D, time_of_day = 12.0})
	cycle.sky_style = SkyStyle.new()
	cycle.sky_style.sun_tint = Gradient.new()
	cycle.sky_style.sun_tint.colors = [Color.RED, Color.RED]
	cycle.set_style_layer("old", load("res://fixtures/v1/neutral_style.tres"), 1.0)
	near(cycle.get_active_sun_light().light_color, Color.RED, 0.001)
	for file in ["style.tres", "neutral_style.tres"]:
		var style: SkyStyle = load("res://fixtures/v1/" + file)
		equal(Array(style.reset_properties + reloaded(style, "res").reset_properties), [], file)


func test_a_wrong_name_or_value_changes_nothing():
	var layer := resetting_layer()
	expect_error('not "moon_enrgy"')
	equal(layer.unset("moon_enrgy"), ERR_INVALID_PARAMETER)
	expect_error('not "hase"')
	layer.reset_properties = ["ozone", "hase"]
	expect_error("moon_energy must")
	layer.moon_energy = -1.0
	equal(Array(layer.reset_properties), ["moon_energy"])
