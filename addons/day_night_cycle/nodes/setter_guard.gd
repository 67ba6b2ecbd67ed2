@tool
extends RefCounted
## Checks a value for a setter. For a bad value it logs one error, which says what is allowed.

var _node_class: String


func _init(node_class: String) -> void:
	_node_class = node_class


func accepts(property: String, value: Variant, is_valid: bool, allowed: String) -> bool:
	if not is_valid:
		push_error("%s: %s must be %s, not %s." % [_node_class, property, allowed, value])
	return is_valid


func accepts_amount(property: String, value: float) -> bool:
	return accepts(property, value, is_finite(value) and value >= 0.0, "0 or more, and finite")


func accepts_member(property: String, value: int, members: Dictionary) -> bool:
	return accepts(property, value, value in members.values(), " or ".join(members.keys()))
