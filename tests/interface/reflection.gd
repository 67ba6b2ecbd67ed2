extends RefCounted
## The addon's public members, as the engine reports them.
##
## A member is {kind, name, text}. Its text holds all that a game can depend on.

const NATIVE_CLASSES = [
	"DayNightCycle",
	"GameCalendar",
	"DayNightFestival",
	"DayNightEra",
	"DayNightMoon",
	"SkyStyle",
	"DayNightTimer"
]
const ADDON = "res://addons/day_night_cycle"
const NOT_PROPERTIES = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY


## Each class as {name, base, script_path, members}.
static func classes() -> Array:
	var scripts := ProjectSettings.get_global_class_list().filter(
		func(entry): return entry.path.begins_with(ADDON)
	)
	scripts.sort_custom(func(one, other): return str(one["class"]) < str(other["class"]))
	return NATIVE_CLASSES.map(_native_class) + scripts.map(_script_class)


## One line for each member, and for each file that a game may name.
static func lines() -> Array:
	var found := []
	for entry in classes():
		found.append("%s extends %s" % [entry.name, entry.base])
		for member in entry.members:
			found.append("%s %s %s" % [entry.name, member.kind, member.text])
	for folder in ["calendars", "climates", "materials", "shaders", "styles"]:
		for file in DirAccess.get_files_at(ADDON.path_join(folder)):
			if file.get_extension() != "uid":
				found.append("file %s/%s" % [folder, file])
	found.sort()
	return found


static func _native_class(type: String) -> Dictionary:
	var fresh: Object = ClassDB.instantiate(type)
	var members := _properties(ClassDB.class_get_property_list(type, true), fresh)
	members += ClassDB.class_get_signal_list(type, true).map(_signal)
	members += _methods(ClassDB.class_get_method_list(type, true))
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		members.append(_constant(constant, ClassDB.class_get_integer_constant(type, constant)))
	if fresh is Node:
		fresh.free()
	return {name = type, base = ClassDB.get_parent_class(type), script_path = "", members = members}


static func _script_class(entry: Dictionary) -> Dictionary:
	var script: GDScript = load(entry.path)
	var is_stored: bool = ClassDB.is_parent_class(entry.base, "Node") or entry.base == &"Resource"
	var fresh: Object = script.new() if is_stored else null
	var members := _properties(script.get_script_property_list(), fresh)
	members += script.get_script_signal_list().map(_signal)
	members += _methods(script.get_script_method_list())
	var constants := script.get_script_constant_map()
	for constant: String in constants:
		if not constant.begins_with("_") and typeof(constants[constant]) != TYPE_OBJECT:
			members.append(_constant(constant, constants[constant]))
	if fresh is Node:
		fresh.free()
	return {name = entry["class"], base = entry.base, script_path = entry.path, members = members}


static func _properties(list: Array, fresh: Object) -> Array:
	var members := []
	for property in list:
		if property.usage & NOT_PROPERTIES or property.name.begins_with("_"):
			continue
		var text := _typed(property)
		if fresh and property.usage & PROPERTY_USAGE_STORAGE:
			text += " = " + _literal(fresh.get(property.name))
		members.append({kind = "property", name = property.name, text = text})
	return members


static func _signal(info: Dictionary) -> Dictionary:
	var text := "%s(%s)" % [info.name, ", ".join(info.args.map(_typed))]
	return {kind = "signal", name = info.name, text = text}


static func _methods(list: Array) -> Array:
	var members := []
	for info in list.filter(func(it): return it.name[0] not in "_@"):
		var arguments: Array = info.args.map(_typed)
		for index in range(-info.default_args.size(), 0):
			arguments[index] += " = " + _literal(info.default_args[index])
		var text := (
			"%s(%s) -> %s" % [info.name, ", ".join(arguments), _type(info["return"], "void")]
		)
		members.append({kind = "method", name = info.name, text = text})
	return members


static func _constant(constant: String, value: Variant) -> Dictionary:
	return {kind = "constant", name = constant, text = "%s = %s" % [constant, _literal(value)]}


static func _typed(info: Dictionary) -> String:
	return "%s: %s" % [info.name, _type(info, "Variant")]


static func _type(info: Dictionary, for_nil: String) -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else for_nil
	return str(info["class_name"]) if info["class_name"] else type_string(info.type)


static func _literal(value: Variant) -> String:
	if value is Color:
		return "Color" + str(Vector3(value.r, value.g, value.b).snappedf(0.001))
	return var_to_str(value).replace("\n", " ")
