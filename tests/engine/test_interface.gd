extends "res://harness/suite.gd"
## Games depend on every line of the snapshot, so none may go or change.

const Reference = preload("res://interface/reference.gd")
const Reflection = preload("res://interface/reflection.gd")

const ADVICE = "run `cargo xtask api`"

var snapshot := Array(read("res://interface/snapshot.txt").split("\n", false))


func read(path: String) -> String:
	return FileAccess.get_file_as_string(path).replace("\r", "")


func test_nothing_has_gone_or_changed():
	check("DayNightCycle property speed: float = 1.0" in snapshot)
	var present := Reflection.lines()
	equal(snapshot.filter(func(line): return line not in present), [], "this breaks games")


func test_every_new_member_is_in_the_snapshot():
	equal(Reflection.lines().filter(func(line): return line not in snapshot), [], ADVICE)


func test_the_reference_is_current():
	check(read(Reference.in_checkout(Reference.PAGE)) == Reference.markdown(), ADVICE)


func test_every_member_has_a_doc_comment():
	for entry in Reflection.classes():
		var comments := Reference.comments_of(entry)
		for member in Reference.listed(entry):
			check(member.name in comments, "%s.%s" % [entry.name, member.name])
