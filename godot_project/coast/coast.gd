extends Node3D
## Joins the HUD to the scene, and keeps the scene true to the place and the season.

const TROPIC_DEGREES: float = 23.5

@onready var _cycle: DayNightCycle = %DayNightCycle
@onready var _fireflies: Node3D = $Shore/Air/Fireflies


func _ready() -> void:
	%PanelButton.toggled.connect(%Panel.set_visible)
	%MenuButton.pressed.connect(get_tree().change_scene_to_file.bind("res://menu/menu.tscn"))
	_cycle.season_changed.connect(_on_season_changed)
	_cycle.settings_changed.connect(_set_climate)
	_set_climate()


func _on_season_changed(season: int) -> void:
	_fireflies.visible = season == DayNightCycle.SEASON_SUMMER


func _set_climate() -> void:
	var from_equator := absf(_cycle.latitude)
	for material: ShaderMaterial in _cycle.sky_materials:
		material.set_shader_parameter(&"tropical", float(from_equator < TROPIC_DEGREES))
