extends "res://harness/suite.gd"
## The editor's help marks a method `const`, which must mean that it changes nothing.

const QUERY_PREFIXES = ["get_", "is_", "has_", "format", "save_state"]


func is_query(method_name: String) -> bool:
	return QUERY_PREFIXES.any(func(prefix): return method_name.begins_with(prefix))


func test_only_queries_are_const():
	var names := []
	for method in ClassDB.class_get_method_list("DayNightCycle", true):
		if method.flags & METHOD_FLAG_CONST:
			names.append(method.name)
	check("get_holds" in names)
	equal(names.filter(func(it): return not is_query(it)), [])
