extends Node2D
## A side view. Space plays a cutscene, whose one track raises the cycle's timeline_hours.


func _unhandled_key_input(event: InputEvent) -> void:
	var cutscenes: AnimationPlayer = %Cutscenes
	if event.is_action_pressed(&"ui_select") and not cutscenes.is_playing():
		cutscenes.play(&"rest")
