@tool
extends Node
## Runs one suite and quits. After `--` come its path, then the tests to run, if not all.
## An argument `NAME=value` sets an environment variable, which a browser has no other way to get.

const Pacer := preload("res://harness/pacer.gd")
const Report := preload("res://harness/report.gd")
const Suite := preload("res://harness/suite.gd")

@onready var _pacer := Pacer.new()


func _ready() -> void:
	add_child(_pacer)
	await _pacer.frames(1)
	var arguments := PackedStringArray()
	for argument: String in OS.get_cmdline_user_args():
		if "=" in argument:
			OS.set_environment(argument.get_slice("=", 0), argument.get_slice("=", 1))
		else:
			arguments.append(argument)
	await _run_suite(arguments[0], arguments.slice(1))
	get_tree().quit()


func _run_suite(path: String, tests: PackedStringArray) -> void:
	var script := load(path) as GDScript
	var obstacle := _find_obstacle(script)
	if obstacle:
		Report.line("fail", obstacle)
		return
	for test: String in tests if tests else _list_tests(script):
		await _run_test(script, test)
	Report.line("finished")


func _find_obstacle(script: GDScript) -> String:
	if script == null or not script.can_instantiate():
		return "the suite does not compile, or runs in the editor without @tool"
	if _list_tests(script).is_empty():
		return "the suite has no test_ method"
	# Godot falls back to another renderer when the one asked for fails.
	var wanted := OS.get_environment("TEST_RENDERER")
	var in_use := RenderingServer.get_current_rendering_method()
	if wanted and wanted != in_use:
		return "the renderer is %s, not %s" % [in_use, wanted]
	return ""


func _list_tests(script: GDScript) -> PackedStringArray:
	var tests := PackedStringArray()
	for method: Dictionary in script.get_script_method_list():
		if method.name.begins_with("test_") and method.name not in tests:
			tests.append(method.name)
	return tests


func _run_test(script: GDScript, test: String) -> void:
	Report.line("begin", test)
	var tree := get_tree()
	var ticks_per_second := Engine.physics_ticks_per_second
	var steps_per_frame := Engine.max_physics_steps_per_frame
	var lasting_nodes := tree.root.get_children()

	var suite: Suite = script.new()
	suite.harness_pacer = _pacer
	add_child(suite)
	await suite.call(&"before_each")
	suite.harness_is_in_test = true
	await suite.call(test)
	suite.harness_is_in_test = false
	await suite.call(&"after_each")

	# The test may have ended inside a signal of a node that is about to go.
	suite.queue_free()
	if not Engine.is_editor_hint():
		for node: Node in tree.root.get_children():
			if node not in lasting_nodes:
				node.queue_free()
	tree.paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = ticks_per_second
	Engine.max_physics_steps_per_frame = steps_per_frame
	await _pacer.frames(2)
	Report.line("end")
