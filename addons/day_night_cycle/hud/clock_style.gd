@tool
extends RefCounted
## The clock's theme items: those that a theme or an override gives, or else the built-in look.

const DayNightPlaque := preload("plaque.gd")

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
]
## By [enum Theme.DataType], as in "theme_override_colors/time_color".
const OVERRIDE_GROUPS: Array[String] = [
	"colors", "constants", "fonts", "font_sizes", "icons", "styles"
]

var scale: float

var _clock: Control
var _themes: Array[Theme] = []
var _theme_types: Array[StringName] = []


## Control offers overrides in the inspector, and saves them, only for the engine's own classes.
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
		var prefix := "theme_override_%s/" % OVERRIDE_GROUPS[kind]
		var title := OVERRIDE_GROUPS[kind].capitalize()
		properties.append(_describe(title, TYPE_NIL, prefix, PROPERTY_USAGE_SUBGROUP))
		for item: StringName in names[kind]:
			var usage := PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_CHECKABLE
			if clock.get(prefix + item) != null:
				usage |= PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_CHECKED
			properties.append(_describe(prefix + item, types[kind], classes[kind], usage))
	return properties


static func _describe(name: String, type: int, hint_string: String, usage: int) -> Dictionary:
	var hint := PROPERTY_HINT_RESOURCE_TYPE if type == TYPE_OBJECT else PROPERTY_HINT_NONE
	return {"name": name, "type": type, "hint": hint, "hint_string": hint_string, "usage": usage}


func _init(clock: Control, size_scale: float) -> void:
	_clock = clock
	scale = size_scale
	var holder: Node = clock
	while holder is Control or holder is Window:
		if holder.get(&"theme"):
			_themes.append(holder.get(&"theme"))
		# Above the edited scene lies the editor's own theme.
		holder = null if holder == _get_edited_root() else holder.get_parent()
	if ThemeDB.get_project_theme():
		_themes.append(ThemeDB.get_project_theme())
	var variation := clock.theme_type_variation
	while variation and variation not in _theme_types:
		_theme_types.append(variation)
		variation = _find_base(variation)
	_theme_types.append(THEME_TYPE)


func get_color(item: StringName) -> Color:
	return _find(Theme.DATA_TYPE_COLOR, item, COLORS[item])


func get_pixels(item: StringName) -> float:
	return roundf(scale * _find(Theme.DATA_TYPE_CONSTANT, item, CONSTANTS[item]))


func get_font_size(item: StringName) -> int:
	return maxi(1, roundi(scale * _find(Theme.DATA_TYPE_FONT_SIZE, item, FONT_SIZES[item])))


func get_font(item: StringName) -> Font:
	var font := _clock.get_theme_default_font()
	# A game's own font stays as it was drawn.
	if item == &"time_font" and font == ThemeDB.fallback_font:
		var bold := FontVariation.new()
		bold.base_font = font
		bold.variation_embolden = 0.45
		font = bold
	return _find(Theme.DATA_TYPE_FONT, item, font)


## Null where the built-in drawing should show.
func get_icon(item: StringName) -> Texture2D:
	return _find(Theme.DATA_TYPE_ICON, item, null)


func get_stylebox(item: StringName) -> StyleBox:
	var themed: StyleBox = _find(Theme.DATA_TYPE_STYLEBOX, item, null)
	return themed if themed else _make_stylebox(item)


func _make_stylebox(item: StringName) -> StyleBox:
	if item.begins_with("block"):
		return _make_block(get_color(item + "_color"))
	var fill := get_color(&"panel_color")
	var rim := get_color(&"rim_color")
	var radius := floori(get_pixels(&"button_size") / 2.0)
	var plaque := DayNightPlaque.new()
	match item:
		&"panel":
			radius = roundi(14.0 * scale)
			plaque.content_margin_left = roundf(7.0 * scale)
			plaque.content_margin_top = roundf(7.0 * scale)
			plaque.content_margin_right = roundf(13.0 * scale)
			plaque.content_margin_bottom = roundf(12.0 * scale)
		&"button_hover":
			fill = fill.lightened(0.18)
			rim = rim.lightened(0.4)
		&"button_pressed":
			fill = fill.lerp(rim * Color(1.0, 0.7, 0.45), 0.7)
		&"button_focus":
			fill.a = 0.0
			rim = Color.WHITE
	plaque.build(fill, rim, get_color(&"outline_color"), radius, maxi(1, roundi(scale)))
	return plaque


func _make_block(color: Color) -> StyleBox:
	var block := StyleBoxFlat.new()
	block.bg_color = color
	block.border_color = color * Color(0.9, 0.78, 0.78)
	block.border_width_bottom = roundi(get_pixels(&"block_height") / 3.0)
	block.set_corner_radius_all(floori(get_pixels(&"block_height") / 2.0))
	return block


## Control's own look-up can't say that a font size is missing: it answers with the default one.
func _find(kind: Theme.DataType, item: StringName, built_in: Variant) -> Variant:
	var override: Variant = _clock.get("theme_override_%s/%s" % [OVERRIDE_GROUPS[kind], item])
	if override != null:
		return override
	for theme: Theme in _themes:
		for type: StringName in _theme_types:
			var is_listed := item in theme.get_theme_item_list(kind, type)
			if is_listed and theme.has_theme_item(kind, item, type):
				return theme.get_theme_item(kind, item, type)
	return built_in


func _find_base(variation: StringName) -> StringName:
	for theme: Theme in _themes:
		if theme.get_type_variation_base(variation):
			return theme.get_type_variation_base(variation)
	return &""


func _get_edited_root() -> Node:
	return _clock.get_tree().edited_scene_root if _clock.is_inside_tree() else null
