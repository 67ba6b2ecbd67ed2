extends RefCounted
## Lets a game compare itself with the Linux game, which ran the same test before it.

const Output = preload("res://harness/output.gd")


## Keeps `bytes`, and returns what Linux kept under that name.
static func exchange(file_name: String, bytes: PackedByteArray) -> PackedByteArray:
	if not Output.keep(file_name, bytes):
		push_error("could not save " + file_name)
	if OS.get_environment("TEST_PLATFORM") == "reference":
		return bytes
	return FileAccess.get_file_as_bytes("res://platforms/from_linux/%s.record" % file_name)


static func exchange_text(file_name: String, text: String) -> String:
	return exchange(file_name, text.to_utf8_buffer()).get_string_from_utf8()
