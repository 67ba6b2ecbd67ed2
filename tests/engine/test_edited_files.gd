extends "res://support/clock_suite.gd"
## Saved states and calendars, after a person or another program has edited them.

const BOM = "\ufeff"

var _paths := []


func after_each():
	_paths.map(DirAccess.remove_absolute)


func fixture(file_name: String) -> String:
	return FileAccess.get_file_as_string("res://fixtures/v1/" + file_name)


func written(text: String, extension: String) -> String:
	_paths.append("user://edited_%d_%d.%s" % [OS.get_process_id(), _paths.size(), extension])
	FileAccess.open(_paths[-1], FileAccess.WRITE).store_string(text)
	return _paths[-1]


func replaced(text: String, pattern: String, replacement: String) -> String:
	var result := RegEx.create_from_string(pattern).sub(text, replacement, true)
	require(result != text, pattern + " matches")
	return result


func reversed(value: Variant) -> Variant:
	if value is Array:
		return value.map(reversed)
	if value is not Dictionary:
		return value
	var keys: Array = value.keys()
	keys.reverse()
	var result := {}
	for key in keys:
		result[key] = reversed(value[key])
	return result


func state_from(text: String) -> Dictionary:
	var loaded := make()
	var state: Variant = JSON.parse_string(FileAccess.get_file_as_string(written(text, "json")))
	var saved := loaded.save_state() if loaded.load_state(state) == OK else {}
	loaded.free()
	return saved


func calendar_from(text: String) -> Array:
	var calendar := load(written(text, "tres")) as GameCalendar
	return stored_properties("GameCalendar").map(calendar.get) if calendar else []


func test_a_state_in_other_spellings():
	var text := fixture("state.json")
	var expected := state_from(text)
	check(not expected.is_empty())
	var edits := {
		crlf = text.replace("\n", "\r\n"),
		cr = text.replace("\n", "\r"),
		bom = BOM + text,
		reordered = JSON.stringify(reversed(JSON.parse_string(text)), "", false),
		floats = replaced(text, ": (\\d+)\\b", ": $1.0"),
		unquoted = replaced(text, ': "(-?\\d{1,15})"', ": $1"),
		quoted = replaced(text, ": (\\d+)\\b", ': "$1"'),
		quoted_floats = replaced(text, ': "(-?\\d+)"', ': "$1.0"'),
		padded = replaced(text, ': "(\\d+)"', ': " +$1 "'),
		annotated = '{"note": ["mine"], ' + text.trim_prefix("{"),
	}
	for edit in edits:
		equal(state_from(edits[edit]), expected, edit)


func test_a_calendar_in_other_spellings():
	var text := fixture("calendar.tres")
	var expected := calendar_from(text)
	equal(expected[0], PackedInt32Array([20, 21, 22, 23, 24]))
	var lines := text.get_slice("[resource]", 1).split("\n")
	lines.reverse()
	var edits := {
		crlf = text.replace("\n", "\r\n"),
		cr = text.replace("\n", "\r"),
		reordered = text.get_slice("[resource]", 0) + "[resource]\n" + "\n".join(lines),
		floats = replaced(text, "(?<= |\\()(\\d+)(?=[,)\\n])", "$1.0"),
		plain_arrays = replaced(text, "Packed\\w+\\((.*)\\)", "[$1]"),
	}
	for edit in edits:
		equal(calendar_from(edits[edit]), expected, edit)


## The engine's loader refuses the file before the addon sees it, as it does any resource.
func test_a_calendar_with_a_byte_order_mark_is_refused_and_not_misread():
	expect_error("Expected '['")
	expect_error("Failed loading resource")
	equal(calendar_from(BOM + fixture("calendar.tres")), [])
