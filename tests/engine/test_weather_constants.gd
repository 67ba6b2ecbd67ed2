extends "res://support/weather_suite.gd"
## What scripts repeat for the inspector agrees with the library.

var names := Array(DayNightWeatherCore.get_kind_names())


func hint_of(object: Object, property: String) -> Array:
	var found := object.get_property_list().filter(func(it): return it.name == property)
	return Array(found[0].hint_string.split(","))


func test_a_new_climate_is_the_one_that_a_weather_has_without_any():
	var state := cycle.save_state()
	weather.climate = DayNightClimate.new()
	equal(cycle.save_state(), state)
	weather.climate.storm_share += 0.01
	check(cycle.save_state() != state, "a state shows the least difference")


func test_the_weathers_constants_and_its_menu_are_the_librarys_kinds():
	var constants: Dictionary = weather.get_script().get_script_constant_map()
	var expected := {NONE = weather.fixed_kind}
	var menu := ["None:%d" % weather.fixed_kind]
	for kind in names.size():
		expected[names[kind].to_upper()] = kind
		menu.append("%s:%d" % [names[kind], kind])
	var numbers := {}
	for constant in constants:
		if constants[constant] is int:
			numbers[constant] = constants[constant]
	equal(numbers, expected)
	equal(hint_of(weather, "fixed_kind"), menu)


func test_the_flags_of_periods_and_switches_are_the_librarys_kinds():
	var switch := DayNightSwitch.new()
	for object: Object in [DayNightPeriod.new(), switch]:
		equal(hint_of(object, "weather_kinds"), names)
		var constants: Dictionary = object.get_script().get_script_constant_map()
		for kind in names.size():
			equal(constants.get(names[kind].to_upper()), 1 << kind, names[kind])
	switch.free()
	equal(DayNightSwitch.ANY_WEATHER, (1 << names.size()) - 1)


func test_the_hud_has_an_icon_for_each_kind():
	var clock := DayNightClock.new()
	add_child(clock)
	var properties := clock.get_property_list().map(func(it): return it.name)
	var icons := properties.filter(func(it): return "icons/weather_" in it)
	equal(icons, names.map(func(it): return "theme_override_icons/weather_" + it.to_lower()))


func test_the_hemispheres_have_the_librarys_numbers():
	var climate := DayNightClimate.new()
	climate.set("hemisphere", -1)
	for hemisphere: String in DayNightClimate.Hemisphere:
		var allowed := "%s (%d)" % [hemisphere, DayNightClimate.Hemisphere[hemisphere]]
		check(allowed in climate.get_problem(), allowed)
