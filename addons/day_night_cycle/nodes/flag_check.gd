@tool
extends RefCounted
## Warns of a script that assigns a plain number, such as a kind of weather, to a set of flags.
##
## The number is also a valid set of other flags, so only the script's text shows the mistake. Godot
## tells the calling line only in a debug build.

## For each property, how the names of its plain numbers start.
const _NUMBER_PREFIXES: Dictionary[String, String] = {
	"weather_kinds": "DayNightWeather.",
	"phases": "DayNightCycle.PHASE_",
	"seasons": "DayNightCycle.SEASON_",
	"weekdays": "Time.WEEKDAY_",
}
## No such number is larger, nor any that is made by joining them with [code]|[/code].
const _LARGEST_NUMBER: int = 7

## Finding a line in a script's text is slow, so each assignment is looked at only once.
static var _checked_places: Dictionary[Array, bool] = {}


## Call this straight from the property's setter.
static func warn_of_number(flags_class: String, property: String, value: int) -> void:
	if value > _LARGEST_NUMBER or not OS.is_debug_build():
		return
	var stack := get_stack()
	if stack.size() < 3:
		return
	var place := [stack[2].source, stack[2].line, property]
	if place in _checked_places:
		return
	_checked_places[place] = true
	var script := ResourceLoader.get_cached_ref(stack[2].source) as Script
	var line := script.source_code.get_slice("\n", stack[2].line - 1) if script else ""
	var code := line.get_slice("#", 0).replace(" ", "").replace("|=", "=")
	var assigned := code.get_slice(property + "=", 1)
	var prefix := _NUMBER_PREFIXES[property]
	if not assigned.begins_with(prefix):
		return
	var word := ""
	for letter: String in assigned.trim_prefix(prefix):
		if letter < "A" or letter > "Z":
			break
		word += letter
	push_warning(
		(
			"%s: %s takes flags, and %s is a plain number. Use %s.%s, at %s:%d."
			% [
				flags_class,
				property,
				prefix + word,
				flags_class,
				word,
				stack[2].source,
				stack[2].line
			]
		)
	)
