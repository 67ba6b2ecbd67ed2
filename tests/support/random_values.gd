extends RefCounted
## Seeded values for any property or argument: mostly fitting, often extreme, sometimes mistyped.

const LARGEST_INT = 9223372036854775807
const EXTREME_INTS = [0, -1, 24, 60, 400, 9998, -9998, 10000, 1 << 31, LARGEST_INT, ~LARGEST_INT]
const EXTREME_FLOATS = [NAN, INF, 0.0, 1e-300, 1e-40, 1e-3, 1.0, 10.0, 90.0, 1e4, 3e9, 3e38, 1e308]
const TEXTS = [
	"",
	" ",
	"a",
	"two\nlines",
	"名前",
	"sunset",
	"astronomical_dawn",
	"Europe/Berlin",
	"Pacific/Apia",
	"2:30 pm",
	"2025-03-30 02:30",
	"9998-12-31 23:59:59",
	"-9998-01-01 00:00",
	"%A %B %K %F %T %z %s",
	"%x %E %f",
	"Sunstand",
	"Lantern Night 412 AL",
	"%",
]
const DATE_KEYS = ["year", "month", "day", "hour", "minute", "second"]
const ENTRY_CLASSES = ["DayNightFestival", "DayNightEra", "DayNightMoon"]
const MOST_REMEMBERED = 8

var rng := RandomNumberGenerator.new()

## Holds the nodes that it makes.
var _parent: Node
## By type or class, what calls have returned, so that states and snapshots find their way back in.
var _remembered := {}


func _init(random_seed: int, parent: Node) -> void:
	rng.seed = random_seed
	_parent = parent


func pick(choices: Array) -> Variant:
	return choices[rng.randi() % choices.size()]


func chance(share: float) -> bool:
	return rng.randf() < share


func color() -> Color:
	var channel := func(): return _float() if chance(0.15) else pick([0.0, 1.0, rng.randf()])
	return Color(channel.call(), channel.call(), channel.call(), channel.call())


func remember(value: Variant) -> void:
	var kind: Variant = value.get_class() if is_instance_valid(value) else typeof(value)
	var values: Array = _remembered.get_or_add(kind, [])
	values.append(value)
	if values.size() > MOST_REMEMBERED:
		values.pop_front()


## `slot` describes a property or an argument, as `ClassDB` does.
func value_for(slot: Dictionary) -> Variant:
	if chance(0.1):
		return _mistyped()
	if slot.type == TYPE_OBJECT:
		return null if chance(0.2) else _object(slot.class_name)
	for of_class in ENTRY_CLASSES:
		if of_class in slot.hint_string:
			return _several(_object.bind(of_class))
	if slot.type == TYPE_NIL:
		return _recalled(pick([TYPE_DICTIONARY, TYPE_PACKED_BYTE_ARRAY]))
	if slot.hint == PROPERTY_HINT_RANGE and chance(0.7):
		var ends: PackedFloat64Array = slot.hint_string.split_floats(",")
		var share: float = pick([0.0, 1.0, rng.randf()])
		return type_convert(lerpf(ends[0], ends[1], share), slot.type)
	return _of_type(slot.type)


func _of_type(type: int) -> Variant:
	var makers := {
		TYPE_BOOL: chance.bind(0.5),
		TYPE_INT: _int,
		TYPE_FLOAT: _float,
		TYPE_STRING: pick.bind(TEXTS),
		TYPE_VECTOR2: func(): return Vector2(_float(), _float()),
		TYPE_VECTOR3: func(): return Vector3(_float(), _float(), _float()),
		TYPE_COLOR: color,
		TYPE_DICTIONARY: _dictionary,
		TYPE_ARRAY: _materials,
		TYPE_PACKED_INT32_ARRAY: func(): return PackedInt32Array(_several(_int)),
		TYPE_PACKED_STRING_ARRAY: func(): return PackedStringArray(_several(pick.bind(TEXTS))),
	}
	return makers[type].call() if type in makers else type_convert(null, type)


func _mistyped() -> Variant:
	if chance(0.3):
		return _object(pick(["Node", "Resource", "SkyStyle", "DirectionalLight3D"]))
	return _several(_mistyped) if chance(0.1) else _of_type(rng.randi() % TYPE_MAX)


func _several(make: Callable) -> Array:
	return range(rng.randi() % 4).map(func(_index): return make.call())


func _int() -> int:
	return pick(EXTREME_INTS) if chance(0.2) else rng.randi_range(0, pick([2, 12]))


func _float() -> float:
	if chance(0.4):
		return pick(EXTREME_FLOATS) * pick([1.0, 1.0, -1.0])
	return rng.randf() * pick([1.0, 24.0, 1e5, -100.0])


func _dictionary() -> Dictionary:
	var date := {}
	for key in DATE_KEYS.filter(func(_key): return chance(0.9)):
		date[key] = _mistyped() if chance(0.05) else _int()
	return date


func _materials() -> Array:
	var materials := _several(_object.bind("ShaderMaterial")) + [null]
	return Array(materials, TYPE_OBJECT, "ShaderMaterial", null) if chance(0.7) else materials


func _recalled(type: int) -> Variant:
	var value: Variant = pick(_remembered.get(type, [null]))
	if value is Dictionary and value and chance(0.3):
		return value.merged({pick(value.keys()): _mistyped()}, true)
	return value


## A new one, or one from before. A node may be outside the tree, about to be freed, or freed.
func _object(of_class: String) -> Variant:
	if of_class in _remembered and chance(0.6):
		return pick(_remembered[of_class])
	# A bare Texture2D is only a base for scripts, and the engine logs an error for each use of it.
	var made: Variant = ClassDB.instantiate(
		"GradientTexture2D" if of_class == "Texture2D" else of_class
	)
	remember(made)
	if made is Gradient:
		made.add_point(rng.randf(), color())
	elif made is Curve:
		made.add_point(Vector2(rng.randf(), rng.randf()), _float(), _float())
		made.add_point(Vector2.ONE)
	elif made is ShaderMaterial:
		made.shader = load("res://addons/day_night_cycle/shaders/water.gdshader")
	elif made is Node and chance(0.5):
		_parent.add_child(made)
	elif made is Node and chance(0.5):
		made.queue_free()
	elif made is Node:
		made.free()
	return made
