extends Node
## Offers the demos.


func _ready() -> void:
	%Coast.pressed.connect(get_tree().change_scene_to_file.bind("res://coast/coast.tscn"))
	%Farm.pressed.connect(get_tree().change_scene_to_file.bind("res://farm/farm.tscn"))
	%Trail.pressed.connect(get_tree().change_scene_to_file.bind("res://trail/trail.tscn"))
	%Coast.grab_focus()
