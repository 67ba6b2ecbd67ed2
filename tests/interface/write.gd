extends SceneTree
## Rewrites the API reference and the snapshot of the interface.

const Reference = preload("res://interface/reference.gd")
const Reflection = preload("res://interface/reflection.gd")

const SNAPSHOT = "tests/interface/snapshot.txt"


func _initialize() -> void:
	_write(SNAPSHOT, "\n".join(Reflection.lines()) + "\n")
	_write(Reference.PAGE, Reference.markdown())
	quit()


func _write(path: String, text: String) -> void:
	FileAccess.open(Reference.in_checkout(path), FileAccess.WRITE).store_string(text)
	print("Wrote ", path)
