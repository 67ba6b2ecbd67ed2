extends RefCounted
## Runs one method of a suite in a second Godot, for what Godot or the library reads only at start.

## A method that never ends would leave Godot running.
const MOST_FRAMES = "2000"


## Returns what went wrong, which is empty if the method asserted something and all of it held.
static func problems_of(method: Callable, engine_arguments: Array, variables := {}) -> Array:
	var arguments := ["--path", ProjectSettings.globalize_path("res://"), "--audio-driver", "Dummy"]
	arguments += engine_arguments + ["--fixed-fps", "60", "--quit-after", MOST_FRAMES]
	arguments += ["--script", "res://harness/main.gd", "--"]
	arguments += [method.get_object().get_script().resource_path, method.get_method()]
	for variable in variables:
		OS.set_environment(variable, variables[variable])
	var output := []
	OS.execute(OS.get_environment("GODOT"), arguments, output, true)
	for variable in variables:
		OS.unset_environment(variable)
	# Godot's separate render thread logs errors of its own as it quits.
	var lines := Array(output[0].get_slice("@@ finished", 0).split("\n"))
	var problems := lines.filter(func(line): return "ERROR" in line or "@@ fail" in line)
	for mark in ["@@ asserted", "@@ finished"]:
		if mark not in output[0]:
			problems.append("no line says " + mark)
	return problems
