extends RefCounted
## Finds the GDScript blocks in the manual. Each is named by its page and the heading above it.

const OPENING_FENCE = "```gdscript"
## Its example is a test suite, not a game's script.
const FOR_DEVELOPERS = "docs/development.md"


## Source code by name, such as "docs/recipes.md#Crops". A heading's second block ends in " 2".
static func find_all() -> Dictionary:
	var checkout := ProjectSettings.globalize_path("res://").path_join("..")
	var pages := Array(DirAccess.get_files_at(checkout))
	for file in DirAccess.get_files_at(checkout.path_join("docs")):
		pages.append("docs/" + file)
	var examples := {}
	for page in pages.filter(func(it): return it.ends_with(".md") and it != FOR_DEVELOPERS):
		examples.merge(find_in(page, FileAccess.get_file_as_string(checkout.path_join(page))))
	return examples


static func find_in(page: String, markdown: String) -> Dictionary:
	var examples := {}
	var heading := ""
	var fence := ""
	var source := ""
	for line in markdown.replace("\r", "").split("\n"):
		if not line.strip_edges().begins_with("```"):
			source += line + "\n"
			if not fence and line.begins_with("#"):
				heading = line.lstrip("# ")
		elif not fence:
			fence = line.strip_edges()
			source = ""
		else:
			if fence.begins_with(OPENING_FENCE):
				examples[_unused_name(examples, "%s#%s" % [page, heading])] = source.dedent()
			fence = ""
	return examples


static func _unused_name(examples: Dictionary, first_choice: String) -> String:
	var choice := first_choice
	var number := 1
	while choice in examples:
		number += 1
		choice = "%s %d" % [first_choice, number]
	return choice
