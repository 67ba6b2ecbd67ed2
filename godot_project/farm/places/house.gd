class_name FarmHouse
extends StaticBody2D
## Lifts its roof while the player is inside.

const FADE_SECONDS: float = 0.25

var _fade: Tween

@onready var bed: FarmBed = $Room/Bed
@onready var _front: Sprite2D = $Front
@onready var _trim: Node2D = $Trim


func _fade_front(_farmer: Node2D, alpha: float) -> void:
	# Rain falls on the roof, but not into the room.
	($Shelter as Node2D).visible = alpha < 1.0
	if _fade:
		_fade.kill()
	_fade = create_tween().set_parallel()
	# Unlike modulate, this leaves the house its shadow.
	_fade.tween_property(_front, "self_modulate:a", alpha, FADE_SECONDS)
	_fade.tween_property(_trim, "modulate:a", alpha, FADE_SECONDS)
