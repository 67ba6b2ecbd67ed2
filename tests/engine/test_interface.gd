extends "res://harness/suite.gd"
## The snapshot and the reference are current, so that a change to the interface shows in a diff.

const Reference = preload("res://interface/reference.gd")
const Reflection = preload("res://interface/reflection.gd")

const ADVICE = "run `cargo xtask api`"
const QUERY_PREFIXES = ["get_", "is_", "has_", "format", "save_state"]

var snapshot := Array(read("res://interface/snapshot.txt").split("\n", false))


func read(path: String) -> String:
	return FileAccess.get_file_as_string(path).replace("\r", "")


func is_query(method_name: String) -> bool:
	return QUERY_PREFIXES.any(func(prefix): return method_name.trim_prefix("_").begins_with(prefix))


func test_the_snapshot_is_current():
	check("DayNightCycle property speed: float = 1.0" in snapshot)
	var present := Reflection.lines()
	equal(snapshot.filter(func(line): return line not in present), [], "gone: " + ADVICE)
	equal(present.filter(func(line): return line not in snapshot), [], "new: " + ADVICE)


func test_the_reference_is_current():
	check(read(Reference.in_checkout(Reference.PAGE)) == Reference.markdown(), ADVICE)


func test_every_member_has_a_doc_comment():
	for entry in Reflection.classes():
		var comments := Reference.comments_of(entry)
		for member in Reference.listed(entry):
			check(member.name in comments, "%s.%s" % [entry.name, member.name])


## The editor's help marks a method `const`, which must mean that it changes nothing.
func test_only_queries_are_const():
	var names := []
	for method in ClassDB.class_get_method_list("DayNightCycle", true):
		if method.flags & METHOD_FLAG_CONST:
			names.append(method.name)
	check("get_holds" in names)
	equal(names.filter(func(it): return not is_query(it)), [])
