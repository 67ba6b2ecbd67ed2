@icon("../icons/day_night_debug_panel.svg")
class_name DayNightDebugPanel
extends CanvasLayer
## A panel for testing. It sets the time, the speed and the weather, and lists alarms and holds.
##
## Add it anywhere. It finds its [DayNightCycle], works while the tree is paused, and costs nothing
## while it is hidden.

const _DayNightControls := preload("controls.gd")
const _DayNightReadout := preload("readout.gd")

const _REFRESH_MSEC: int = 100
const _TOP_LAYER: int = 128
const _ENGINE_DEFAULT_LAYER: int = 1
const _MARGIN_PIXELS: int = 8

## The cycle to control. If empty, the nearest cycle in the tree is used.
@export var cycle: DayNightCycle:
	get:
		return _finder.assigned_cycle
	set(value):
		_finder.assigned_cycle = value
## Shows and hides the panel. [constant KEY_NONE] leaves that to your script.
@export var toggle_key: Key = KEY_F3
## If off, the panel stays hidden in a game that was exported for release.
@export var in_release_builds: bool = false

var _finder := DayNightCycleFinder.new(self)
var _panel: PanelContainer
var _controls: _DayNightControls
var _readout: _DayNightReadout
var _refreshed_msec: int = 0


func _init() -> void:
	# When a scene loads, Godot sets the saved values before it attaches this script.
	if layer == _ENGINE_DEFAULT_LAYER:
		layer = _TOP_LAYER
	if process_mode == PROCESS_MODE_INHERIT:
		process_mode = PROCESS_MODE_ALWAYS
	visibility_changed.connect(_follow_visibility)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			_follow_visibility()
		NOTIFICATION_INTERNAL_PROCESS when Time.get_ticks_msec() - _refreshed_msec >= _REFRESH_MSEC:
			refresh()


func _shortcut_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and not key.echo and _is_allowed():
		if key.keycode == toggle_key and toggle_key != KEY_NONE:
			visible = not visible
			get_viewport().set_input_as_handled()


## Updates the panel now. It does so by itself ten times a second.
func refresh() -> void:
	if _panel == null or not is_inside_tree():
		return
	_refreshed_msec = Time.get_ticks_msec()
	_controls.show_cycle(_finder.get_cycle())
	_readout.show_cycle(_finder.get_cycle())
	_panel.reset_size()
	var room := get_viewport().get_visible_rect().size - Vector2.ONE * 2.0 * _MARGIN_PIXELS
	# The panel shrinks to fit a game with a low resolution.
	_panel.scale = (
		Vector2.ONE * clampf(minf(room.x / _panel.size.x, room.y / _panel.size.y), 0.1, 1.0)
	)


func _is_allowed() -> bool:
	return in_release_builds or OS.is_debug_build()


func _follow_visibility() -> void:
	if not is_node_ready():
		return
	if visible and not _is_allowed():
		hide()
	if visible and _panel == null:
		_build()
	set_process_internal(visible)
	if visible:
		refresh()


func _make_box(color: Color, margin_pixels: float) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(4)
	box.set_content_margin_all(margin_pixels)
	return box


func _make_theme() -> Theme:
	var theme := Theme.new()
	theme.default_font_size = 14
	theme.set_stylebox(&"panel", &"PanelContainer", _make_box(Color(0.07, 0.08, 0.13), 10.0))
	theme.set_stylebox(&"slider", &"HSlider", _make_box(Color(1.0, 1.0, 1.0, 0.18), 4.0))
	theme.set_stylebox(&"normal", &"Button", _make_box(Color(1.0, 1.0, 1.0, 0.1), 4.0))
	theme.set_stylebox(&"hover", &"Button", _make_box(Color(1.0, 1.0, 1.0, 0.2), 4.0))
	theme.set_stylebox(&"pressed", &"Button", _make_box(Color(0.25, 0.42, 0.7), 4.0))
	return theme


func _build() -> void:
	_panel = PanelContainer.new()
	_panel.position = Vector2.ONE * _MARGIN_PIXELS
	_panel.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_panel.theme = _make_theme()
	_controls = _DayNightControls.new()
	_readout = _DayNightReadout.new()
	var rows := VBoxContainer.new()
	rows.add_child(_readout.heading)
	rows.add_child(_controls)
	rows.add_child(_readout)
	_panel.add_child(rows)
	add_child(_panel, false, INTERNAL_MODE_FRONT)
