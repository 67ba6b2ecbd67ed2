@tool
extends Control
## Holds the clock's parts, and shows a reading on them.

# The prefix avoids conflicts with a game's own class names, which have priority over constants.
const DayNightButton := preload("clock_button.gd")
const DayNightDial := preload("dial.gd")
const DayNightEmblem := preload("emblem.gd")
const DayNightReading := preload("clock_reading.gd")
const DayNightHudStyle := preload("clock_style.gd")
const DayNightWeatherRows := preload("weather_rows.gd")

## From back to front.
const PARTS: Array[String] = [
	"panel",
	"dial",
	"time",
	"meridiem",
	"date",
	"season",
	"moon",
	"weather",
	"blocks",
	"pause",
	"speed"
]
const SEASON_COLORS: Array[StringName] = [
	&"spring_color", &"summer_color", &"autumn_color", &"winter_color"
]

var panel := Panel.new()
var dial := DayNightDial.new()
var time := Label.new()
var meridiem := Label.new()
var date := Label.new()
var season := DayNightEmblem.new()
var moon := DayNightEmblem.new()
var weather := DayNightWeatherRows.new()
var blocks := Control.new()
var pause := DayNightButton.new()
var speed := DayNightButton.new()
## Null until the clock is in the tree.
var style: DayNightHudStyle
var lit_block_count: int = 0

var _lit_box: StyleBox
var _unlit_box: StyleBox


func _init() -> void:
	name = "Face"
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	# The cycle has translated the names already, and the sun rises on the left in any language.
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	layout_direction = Control.LAYOUT_DIRECTION_LTR
	for part_name: String in PARTS:
		var part: Control = get(part_name)
		part.name = part_name.capitalize()
		if part is not BaseButton:
			part.mouse_filter = Control.MOUSE_FILTER_IGNORE
		add_child(part)
	blocks.draw.connect(_draw_blocks)


func restyle(new_style: DayNightHudStyle) -> void:
	style = new_style
	panel.add_theme_stylebox_override(&"panel", style.get_stylebox(&"panel"))
	_restyle_label(time, "time", &"time_font")
	_restyle_label(meridiem, "meridiem", &"time_font")
	_restyle_label(date, "date", &"date_font")
	dial.restyle(style)
	pause.restyle(style)
	speed.restyle(style)
	_lit_box = style.get_stylebox(&"block_lit")
	_unlit_box = style.get_stylebox(&"block_unlit")
	blocks.queue_redraw()


func show_reading(reading: DayNightReading, eases: bool) -> void:
	time.text = reading.time_text
	meridiem.text = reading.meridiem_text
	date.text = reading.date_text
	dial.show_reading(reading, eases)
	_show_season(reading)
	_show_moon(reading)
	for emblem: DayNightEmblem in [season, moon]:
		emblem.modulate.a = 1.0 if reading.has_time else 0.0
	if lit_block_count != reading.lit_block_count:
		lit_block_count = reading.lit_block_count
		blocks.queue_redraw()


## Without a [param cycle], the buttons are disabled.
func show_flow(cycle: DayNightCycle) -> void:
	var is_paused := cycle != null and cycle.paused
	var factor := cycle.speed if cycle else 1.0
	var can_pause := cycle != null and not cycle.is_following_server()
	var sign_shape := (
		DayNightEmblem.EmblemShape.PLAY if is_paused else DayNightEmblem.EmblemShape.PAUSE
	)
	pause.show_state(sign_shape, "", is_paused, can_pause)
	var caption := String.num(factor, 2).trim_suffix(".0") + "×"
	speed.show_state(
		DayNightEmblem.EmblemShape.SPEED,
		caption,
		false,
		can_pause and not cycle.follow_system_clock
	)


func _restyle_label(label: Label, prefix: String, font_item: StringName) -> void:
	# Unlike theme overrides, LabelSettings also remove any shadow that a game's theme gives to
	# labels.
	var settings := LabelSettings.new()
	settings.font = style.get_font(font_item)
	settings.font_size = style.get_font_size(prefix + "_font_size")
	settings.font_color = style.get_color(prefix + "_color")
	settings.outline_size = int(style.get_pixels(&"outline_size"))
	settings.outline_color = style.get_color(&"font_outline_color")
	settings.line_spacing = 0.0
	label.label_settings = settings
	label.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())


func _show_season(reading: DayNightReading) -> void:
	var icon := style.get_icon("season_%d" % reading.season)
	if icon:
		season.show_icon(icon)
	elif reading.earth_season < 0:
		var wheel := {
			"value": float(reading.season),
			"season_count": float(reading.season_count),
			"accent_color": style.get_color(&"block_unlit_color"),
		}
		season.show_shape(
			DayNightEmblem.EmblemShape.YEAR_WHEEL, style.get_color(&"block_lit_color"), wheel
		)
	else:
		var color := style.get_color(SEASON_COLORS[reading.earth_season])
		var shaded := color * Color(0.62, 0.42, 0.5)
		var accents: Array[Color] = [style.get_color(&"sun_color"), shaded, shaded, color]
		var details := {"accent_color": accents[reading.earth_season]}
		season.show_shape(reading.earth_season as DayNightEmblem.EmblemShape, color, details)


func _show_moon(reading: DayNightReading) -> void:
	var strip := style.get_icon(&"moon_phases")
	if strip:
		var count := maxi(1, roundi(strip.get_size().aspect()))
		moon.show_icon(strip, roundi(reading.moon_phase * count) % count, count)
		return
	var details := {
		"value": reading.moon_phase,
		"mirrored": reading.is_southern,
		"accent_color": style.get_color(&"block_unlit_color"),
	}
	moon.show_shape(DayNightEmblem.EmblemShape.MOON, style.get_color(&"moon_color"), details)


func _draw_blocks() -> void:
	if style == null:
		return
	var gap := style.get_pixels(&"separation")
	var stride := (blocks.size.x + gap) / DayNightReading.BLOCK_COUNT
	for index: int in DayNightReading.BLOCK_COUNT:
		var left := roundf(index * stride)
		var rect := Rect2(left, 0.0, roundf((index + 1) * stride) - gap - left, blocks.size.y)
		blocks.draw_style_box(_lit_box if index < lit_block_count else _unlit_box, rect)
