@tool
extends RefCounted
## Compares values of any type, where GDScript's operators would raise an error on a mismatch.

const NUMBERS: Array[int] = [TYPE_INT, TYPE_FLOAT]
const TEXTS: Array[int] = [TYPE_STRING, TYPE_STRING_NAME]
const VECTORS: Array[int] = [TYPE_VECTOR2, TYPE_VECTOR3, TYPE_VECTOR4, TYPE_QUATERNION]


static func are_equal(a: Variant, b: Variant) -> bool:
	if a is Array and b is Array:
		var is_same_at := func(index: int) -> bool: return are_equal(a[index], b[index])
		return a.size() == b.size() and range(a.size()).all(is_same_at)
	if typeof(a) == typeof(b) or _both_in(NUMBERS, a, b) or _both_in(TEXTS, a, b):
		return a == b
	# A property of an object type reads as a null object, which is not of the type of `null`.
	return _both_in([TYPE_NIL, TYPE_OBJECT], a, b) and a == b


## The distance between two numbers, vectors or colours. NaN for anything else.
static func distance(a: Variant, b: Variant) -> float:
	if _both_in(NUMBERS, a, b):
		return absf(a - b)
	if typeof(a) == typeof(b) and typeof(a) in VECTORS:
		return (a - b).length()
	if a is Color and b is Color:
		return Vector4(a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a).length()
	return NAN


static func describe(value: Variant) -> String:
	return str(value) if typeof(value) == TYPE_OBJECT else var_to_str(value).replace("\n", " ")


static func _both_in(types: Array[int], a: Variant, b: Variant) -> bool:
	return typeof(a) in types and typeof(b) in types
