extends Node
## Dresses the farm for the season.
##
## A sprite in the group "seasonal" has one frame for each. A node in a season's own group is shown
## in that season alone. The ground needs no code: the cycle feeds its material.

const GROUPS: Dictionary[int, StringName] = {
	DayNightCycle.SEASON_SPRING: &"spring",
	DayNightCycle.SEASON_SUMMER: &"summer",
	DayNightCycle.SEASON_AUTUMN: &"autumn",
	DayNightCycle.SEASON_WINTER: &"winter",
}

var _finder := DayNightCycleFinder.new(self)


func _ready() -> void:
	_finder.listen(&"season_changed", _dress)
	_finder.cycle_changed.connect(_on_cycle_changed)


func _on_cycle_changed(cycle: DayNightCycle) -> void:
	if cycle:
		_dress(cycle.season)


func _dress(season: int) -> void:
	get_tree().set_group(&"seasonal", "frame", season)
	for group_season: int in GROUPS:
		get_tree().set_group(GROUPS[group_season], "visible", group_season == season)
