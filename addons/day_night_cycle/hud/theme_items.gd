@tool
extends RefCounted
## The names of the clock's theme items, which games depend on, and their built-in values.

const THEME_TYPE: StringName = &"DayNightClock"
const COLORS: Dictionary[StringName, Color] = {
	&"time_color": Color("fff4dc"),
	&"meridiem_color": Color("eec77c"),
	&"date_color": Color("c5c8e8"),
	&"font_outline_color": Color("14122b"),
	&"panel_color": Color("202044"),
	&"rim_color": Color("e2b66a"),
	&"outline_color": Color("14122b"),
	&"block_lit_color": Color("ffcb66"),
	&"block_unlit_color": Color("41437a"),
	&"button_color": Color("fff4dc"),
	&"day_sky_color": Color("3f9be8"),
	&"night_sky_color": Color("141a47"),
	&"dawn_color": Color("ffa48f"),
	&"dusk_color": Color("ff7a4d"),
	&"sun_color": Color("ffd04f"),
	&"moon_color": Color("f6f1dc"),
	&"land_color": Color("74bd5c"),
	&"spring_color": Color("ffb3cd"),
	&"summer_color": Color("ffcf45"),
	&"autumn_color": Color("f58a3c"),
	&"winter_color": Color("b5e3ff"),
	&"cloud_color": Color("e4ebfa"),
	&"rain_color": Color("6cb8ff"),
}
const CONSTANTS: Dictionary[StringName, int] = {
	&"dial_size": 96,
	&"icon_size": 21,
	&"block_height": 6,
	&"button_size": 24,
	&"separation": 3,
	&"minimum_text_width": 132,
	&"outline_size": 0,
}
const FONT_SIZES: Dictionary[StringName, int] = {
	&"time_font_size": 25,
	&"meridiem_font_size": 13,
	&"date_font_size": 13,
	&"button_font_size": 11,
}
const FONTS: Array[StringName] = [&"time_font", &"date_font", &"button_font"]
const STYLEBOXES: Array[StringName] = [
	&"panel",
	&"block_lit",
	&"block_unlit",
	&"button_normal",
	&"button_hover",
	&"button_pressed",
	&"button_focus",
]
const ICONS: Array[StringName] = [
	&"dial_wheel",
	&"dial_frame",
	&"moon_phases",
	&"season_0",
	&"season_1",
	&"season_2",
	&"season_3",
	&"pause",
	&"play",
	&"speed",
	&"weather_clear",
	&"weather_cloudy",
	&"weather_overcast",
	&"weather_fog",
	&"weather_rain",
	&"weather_storm",
	&"weather_snow",
]
## Indexed by [enum Theme.DataType], as in "theme_override_colors/time_color".
const OVERRIDE_GROUPS: Array[String] = [
	"colors", "constants", "fonts", "font_sizes", "icons", "styles"
]


## Lists the theme overrides as properties, because Control shows and saves them only for Godot's
## own classes.
static func list_override_properties(clock: Control) -> Array[Dictionary]:
	var names: Array[Array] = [
		COLORS.keys(), CONSTANTS.keys(), FONTS, FONT_SIZES.keys(), ICONS, STYLEBOXES
	]
	var types: Array[int] = [TYPE_COLOR, TYPE_INT, TYPE_OBJECT, TYPE_INT, TYPE_OBJECT, TYPE_OBJECT]
	var classes: Array[String] = ["", "", "Font", "", "Texture2D", "StyleBox"]
	var properties: Array[Dictionary] = [
		_describe("Theme Overrides", TYPE_NIL, "theme_override_", PROPERTY_USAGE_GROUP)
	]
	for kind: int in Theme.DATA_TYPE_MAX:
		var prefix := get_override_prefix(kind)
		var title := OVERRIDE_GROUPS[kind].capitalize()
		properties.append(_describe(title, TYPE_NIL, prefix, PROPERTY_USAGE_SUBGROUP))
		for item: StringName in names[kind]:
			var usage := PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_CHECKABLE
			if clock.get(prefix + item) != null:
				usage |= PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_CHECKED
			properties.append(_describe(prefix + item, types[kind], classes[kind], usage))
	return properties


static func get_override_prefix(kind: Theme.DataType) -> String:
	return "theme_override_%s/" % OVERRIDE_GROUPS[kind]


static func _describe(name: String, type: int, hint_string: String, usage: int) -> Dictionary:
	var hint := PROPERTY_HINT_RESOURCE_TYPE if type == TYPE_OBJECT else PROPERTY_HINT_NONE
	return {"name": name, "type": type, "hint": hint, "hint_string": hint_string, "usage": usage}
