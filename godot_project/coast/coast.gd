extends Node3D
## Joins the HUD to the scene, and keeps the scene true to the place and the season.

const TROPIC_DEGREES: float = 23.5
const SNOW_LINE_DEGREES: float = 42.0
const OVERLAY: Material = preload("res://addons/day_night_cycle/materials/weather_overlay.tres")

## These get wet and hold the weather's snow.
@export var weathered_materials: Array[Material] = []

var _has_weather: bool = false

@onready var _cycle: DayNightCycle = %DayNightCycle
@onready var _fireflies: Node3D = $Shore/Air/Fireflies


func _ready() -> void:
	%PanelButton.toggled.connect(%Panel.set_visible)
	%MenuButton.pressed.connect(get_tree().change_scene_to_file.bind("res://menu/menu.tscn"))
	_cycle.season_changed.connect(_on_season_changed)
	_cycle.settings_changed.connect(_set_climate)
	(%Panel as CoastPanel).weather_choices.switched.connect(_on_weather_switched)
	_set_climate()


func _exit_tree() -> void:
	_on_weather_switched(false)


func _on_season_changed(season: int) -> void:
	_fireflies.visible = season == DayNightCycle.SEASON_SUMMER


func _on_weather_switched(has_weather: bool) -> void:
	_has_weather = has_weather
	for material: Material in weathered_materials:
		material.next_pass = OVERLAY if has_weather else null
	_set_climate()


func _set_climate() -> void:
	var from_equator := absf(_cycle.latitude)
	var has_winter_snow := from_equator > SNOW_LINE_DEGREES and not _has_weather
	for material: ShaderMaterial in _cycle.sky_materials:
		material.set_shader_parameter(&"tropical", float(from_equator < TROPIC_DEGREES))
		material.set_shader_parameter(&"snowfall", float(has_winter_snow))
