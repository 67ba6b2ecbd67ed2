class_name FarmSpot
extends Area2D
## Something that a farmer can walk up to. By itself it only shows its text.

@export var text: String = ""
## Where the hint floats.
@export var hint_offset := Vector2(0, -130)


## What using it would do, or why it can't be used.
func describe(_ledger: FarmLedger) -> String:
	return text


func can_use(_ledger: FarmLedger) -> bool:
	return false


## Runs on the host, once [method can_use] has agreed.
func use(_ledger: FarmLedger) -> void:
	push_error("%s says that it can be used, but does not override use()." % name)
