@tool
extends RefCounted
## Writes the lines from which xtask judges a run (see rust/xtask/src/testing/verdict.rs).


## Uses stderr, like the engine's errors, so that the two stay in order.
static func line(keyword: String, text := "") -> void:
	printerr("@@ %s %s" % [keyword, text.replace("\n", "\\n")])
