extends SceneTree
## Compiles the scripts named after `--`, and ends with status 1 if any of them fails.


func _initialize() -> void:
	var status := 0
	for path: String in OS.get_cmdline_user_args():
		# A script with errors still loads, but has no base type.
		var script := load(path) as GDScript
		if script == null or script.get_instance_base_type().is_empty():
			printerr("%s does not compile" % path)
			status = 1
	quit(status)
