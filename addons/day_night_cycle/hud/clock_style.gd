@tool
extends RefCounted
## Looks up the clock's theme items: what an override or a theme gives, or else the built-in look.

const DayNightPlaque := preload("plaque.gd")
const DayNightThemeItems := preload("theme_items.gd")

var scale: float

var _clock: Control
var _themes: Array[Theme] = []
var _theme_types: Array[StringName] = []


func _init(clock: Control, size_scale: float) -> void:
	_clock = clock
	scale = size_scale
	var holder: Node = clock
	while holder is Control or holder is Window:
		if holder.get(&"theme"):
			_themes.append(holder.get(&"theme"))
		# Stop at the edited scene's root, because the nodes above it have the editor's theme.
		holder = null if holder == _get_edited_root() else holder.get_parent()
	if ThemeDB.get_project_theme():
		_themes.append(ThemeDB.get_project_theme())
	var variation := clock.theme_type_variation
	while variation and variation not in _theme_types:
		_theme_types.append(variation)
		variation = _find_base(variation)
	_theme_types.append(DayNightThemeItems.THEME_TYPE)


func get_color(item: StringName) -> Color:
	return _find(Theme.DATA_TYPE_COLOR, item, DayNightThemeItems.COLORS[item])


func get_pixels(item: StringName) -> float:
	return roundf(scale * _find(Theme.DATA_TYPE_CONSTANT, item, DayNightThemeItems.CONSTANTS[item]))


func get_font_size(item: StringName) -> int:
	var font_size: int = _find(Theme.DATA_TYPE_FONT_SIZE, item, DayNightThemeItems.FONT_SIZES[item])
	return maxi(1, roundi(scale * font_size))


func get_font(item: StringName) -> Font:
	var font := _clock.get_theme_default_font()
	# Make only Godot's default font bold, never a game's own font.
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
	# A side with no border gets triangles with no area, which some drivers draw as spikes.
	block.set_border_width_all(1)
	block.border_width_bottom = roundi(get_pixels(&"block_height") / 3.0)
	block.set_corner_radius_all(floori(get_pixels(&"block_height") / 2.0))
	return block


## Searches the themes directly, because Control returns the default size for a missing font size,
## so it can't show that the item is missing.
func _find(kind: Theme.DataType, item: StringName, built_in: Variant) -> Variant:
	var override: Variant = _clock.get(DayNightThemeItems.get_override_prefix(kind) + item)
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
