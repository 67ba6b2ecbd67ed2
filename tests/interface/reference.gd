extends RefCounted
## Writes the API reference from the engine's signatures and the sources' doc comments.

const Reflection = preload("res://interface/reflection.gd")

const PAGE = "docs/api.md"
const SOURCES = {
	DayNightCycle = "classes/node",
	GameCalendar = "classes/calendar/mod.rs",
	DayNightFestival = "classes/calendar/festival.rs",
	DayNightEra = "classes/calendar/era.rs",
	DayNightMoon = "classes/calendar/moon.rs",
	SkyStyle = "classes/style",
	DayNightTimer = "classes/timer.rs",
}
const HEADINGS = {
	"property": "Properties",
	"signal": "Signals",
	"method": "Methods",
	"constant": "Constants",
}
const DECLARATION = r"(?:\b(?:fn|func|var|const|enum|signal(?= )|struct) (\w+)|^(\w+): )"
const INTRODUCTION = """# API reference

`cargo xtask api` writes this page from the doc comments, which are also the editor's F1 help.
Each property of a native class has a `get_` method and, unless it is read only, a `set_` method.
Those of a `name` say whose it is, as `get_moon_name` does.
"""


static func in_checkout(path: String) -> String:
	return ProjectSettings.globalize_path("res://").path_join("..").path_join(path)


static func markdown() -> String:
	var page := INTRODUCTION
	for entry in Reflection.classes():
		var comments := comments_of(entry)
		page += (
			"\n## %s\n\nExtends `%s`. %s\n" % [entry.name, entry.base, comments[str(entry.name)]]
		)
		for kind in HEADINGS:
			var members := listed(entry).filter(func(member): return member.kind == kind)
			if kind == "method":
				members.sort_custom(func(one, other): return str(one.name) < str(other.name))
			if members:
				page += "\n| %s | |\n|---|---|\n" % HEADINGS[kind]
			for member in members:
				var comment: String = comments.get(member.name, "").replace("\n", " ")
				page += "| `%s` | %s |\n" % [member.text, comment.replace("|", "\\|")]
	return page


## All members but the accessors of properties.
static func listed(entry: Dictionary) -> Array:
	var accessors := []
	for member in entry.members.filter(func(it): return it.kind == "property"):
		accessors += ["get_" + member.name, "set_" + member.name]
		# A resource has `get_name` already.
		if not entry.script_path:
			accessors.append(str(ClassDB.class_get_property_getter(entry.name, member.name)))
			accessors.append(str(ClassDB.class_get_property_setter(entry.name, member.name)))
	return entry.members.filter(func(member): return member.name not in accessors)


## By the name that each stands above.
static func comments_of(entry: Dictionary) -> Dictionary:
	if entry.script_path:
		var source := FileAccess.get_file_as_string(entry.script_path)
		return _comments(_without_bbcode(source), "##", entry.name)
	var path := in_checkout("rust/extension/src").path_join(SOURCES[entry.name])
	return _comments(_read_all(path), "///", entry.name)


static func _read_all(path: String) -> String:
	if FileAccess.file_exists(path):
		return FileAccess.get_file_as_string(path)
	var children := Array(DirAccess.get_files_at(path) + DirAccess.get_directories_at(path))
	return "\n".join(children.map(func(child): return _read_all(path.path_join(child))))


static func _comments(source: String, marker: String, type: String) -> Dictionary:
	var declaration := RegEx.create_from_string(DECLARATION)
	var comments := {}
	var comment := ""
	var is_exposed := marker == "##"
	for raw_line in source.split("\n"):
		var line := raw_line.strip_edges()
		if line.begins_with(marker):
			var text := line.trim_prefix(marker).strip_edges()
			comment += text + " " if text else "\n\n"
			continue
		# Only Rust items with an attribute reach the engine.
		is_exposed = is_exposed or line.begins_with("#[")
		var found := declaration.search(line)
		if found or line.is_empty():
			var member := found.get_string(1) + found.get_string(2) if found else type
			if comment and is_exposed and member not in comments:
				comments[member] = comment.replace(" \n", "\n").strip_edges()
			comment = ""
			is_exposed = marker == "##"
	return comments


static func _without_bbcode(source: String) -> String:
	source = source.replace("[br]", "")
	var code := RegEx.create_from_string(r"\[/?code\]")
	var link := RegEx.create_from_string(
		r"\[(?:(?:method|member|signal|param|constant|enum) )?([\w.]+)\]"
	)
	return link.sub(code.sub(source, "`", true), "`$1`", true)
