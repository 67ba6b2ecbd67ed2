@tool
extends RefCounted
## Keeps a file that a test made, in the folder `TEST_PICTURES` of the machine that runs xtask.


static func keep(file_name: String, bytes: PackedByteArray) -> bool:
	if OS.has_feature("web"):
		JavaScriptBridge.get_interface("window").keepFile(file_name, Marshalls.raw_to_base64(bytes))
		return true
	var path := OS.get_environment("TEST_PICTURES").path_join(file_name)
	var file := FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_buffer(bytes)
