extends SceneTree
## Rewrites the API reference, and adds new members to the snapshot. It never takes one out.

const Reference = preload("res://interface/reference.gd")
const Reflection = preload("res://interface/reflection.gd")

const SNAPSHOT = "tests/interface/snapshot.txt"


func _initialize() -> void:
	var path := Reference.in_checkout(SNAPSHOT)
	var lines := Array(FileAccess.get_file_as_string(path).split("\n", false))
	lines += Reflection.lines().filter(func(line): return line not in lines)
	lines.sort()
	_write(SNAPSHOT, "\n".join(lines) + "\n")
	_write(Reference.PAGE, Reference.markdown())
	quit()


func _write(path: String, text: String) -> void:
	FileAccess.open(Reference.in_checkout(path), FileAccess.WRITE).store_string(text)
	print("Wrote ", path)
