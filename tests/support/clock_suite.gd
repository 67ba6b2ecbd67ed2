extends "res://support/cycle_suite.gd"
## A suite about the clock alone, with no scene to drive.

const HOUR_SECONDS = 3600.0
const DAY_SECONDS = 86400.0
const PASSAGE_SIGNALS = ["day_started", "festival_started", "sun_rose", "sun_set", "alarm_fired"]


func make(properties := {}) -> DayNightCycle:
	return super.make({scene_mode = DayNightCycle.SCENE_NONE}.merged(properties, true))


## Starts a cycle whose time moves only when asked.
func start_paused(properties := {}) -> void:
	await start(properties.merged({paused = true}))


## Sets the time and forgets the signals so far.
func go_to(text: String) -> void:
	require_equal(cycle.set_datetime_string(text), OK)
	heard.clear()


## Hearing a year's minutes takes a second, and over a minute under an emulator.
func ignore_minutes() -> void:
	for connection in cycle.minute_changed.get_connections():
		cycle.minute_changed.disconnect(connection.callable)


func clock() -> String:
	return cycle.format("%T")


func passage_heard() -> Array:
	return heard.filter(func(entry): return entry[0] in PASSAGE_SIGNALS)


## Fills, from now on, with "id date time" for each alarm that fires.
func record_alarms() -> Array:
	var firings := []
	cycle.alarm_fired.connect(func(id): firings.append(id + cycle.format(" %F %R")))
	return firings


## The properties that a class adds to its base and that a file stores.
func stored_properties(of_class: String) -> Array:
	var properties := ClassDB.class_get_property_list(of_class, true)
	var stored := properties.filter(func(it): return it.usage & PROPERTY_USAGE_STORAGE)
	return stored.map(func(it): return it.name)


## All that a script can observe of the cycle.
func observe() -> Array:
	var values := stored_properties("DayNightCycle").map(cycle.get)
	return values + [cycle.save_state(), cycle.get_holds(), heard.size()]


## The action must log one error with this text, give this result and change nothing.
func refuses(fragment: String, action: Callable, result: Variant = ERR_INVALID_PARAMETER) -> void:
	var before := observe()
	expect_error(fragment)
	equal(action.call(), result, fragment)
	equal(observe(), before, fragment)


func refuses_value(property: String, value: Variant, fragment := property) -> void:
	refuses(fragment, func(): cycle.set(property, value), null)
