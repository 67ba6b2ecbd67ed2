extends SceneTree
## Starts the runner in a game: godot -s res://harness/main.gd -- SUITE [TEST...]


func _initialize() -> void:
	root.add_child(preload("res://harness/runner.gd").new())
