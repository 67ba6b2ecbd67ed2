extends "res://harness/suite.gd"
## Every relative link in the README and the manual leads to a file, and to its heading.

var checkout := ProjectSettings.globalize_path("res://").path_join("..")


func links_in(markdown: String) -> Array:
	var prose := RegEx.create_from_string("(?s)```.*?```|`[^`]*`").sub(markdown, "", true)
	var found := RegEx.create_from_string("\\]\\(([^)\\s]+)").search_all(prose)
	return found.map(func(it): return it.get_string(1)).filter(func(it): return ":" not in it)


func anchors_in(path: String) -> Array:
	var punctuation := RegEx.create_from_string("[^\\w -]")
	var anchors := []
	for line in FileAccess.get_file_as_string(path).split("\n"):
		if line.begins_with("#"):
			var words := punctuation.sub(line, "", true).strip_edges()
			anchors.append(words.to_lower().replace(" ", "-"))
	return anchors


func resolves(page: String, link: String) -> bool:
	var file := link.get_slice("#", 0)
	var path := checkout.path_join(page.get_base_dir().path_join(file) if file else page)
	if not FileAccess.file_exists(path):
		return DirAccess.dir_exists_absolute(path)
	return "#" not in link or link.get_slice("#", 1) in anchors_in(path)


func test_every_link_resolves():
	var pages := ["README.md"]
	for file in DirAccess.get_files_at(checkout.path_join("docs")):
		if file.ends_with(".md"):
			pages.append("docs/" + file)
	for page in pages:
		for link in links_in(FileAccess.get_file_as_string(checkout.path_join(page))):
			check(resolves(page, link), "%s links to %s" % [page, link])


func test_a_broken_link_would_be_noticed():
	equal(links_in("[a](a.md#b) ![c](c.png) `[d](d)` [e](https://e)"), ["a.md#b", "c.png"])
	check(resolves("docs/time.md", "../README.md#add-it-to-a-game"))
	check(not resolves("docs/time.md", "README.md"))
	check(not resolves("docs/time.md", "#no-such-heading"))
