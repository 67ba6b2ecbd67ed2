@tool
extends "res://editor/editor_suite.gd"
## A preset for the web, as the editor makes it.

const PRESET = """[preset.0]
name="Web"
platform="Web"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
variant/extensions_support=false
"""


func _init():
	draws_every_frame = false


## The tests have no templates for the web, so Godot says which one it looked for.
func test_an_export_takes_the_template_that_can_load_extensions():
	FileAccess.open("res://export_presets.cfg", FileAccess.WRITE).store_string(PRESET)
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "--export-release", "Web", "index.html"]
	var output := []
	OS.execute(OS.get_executable_path(), arguments, output, true)
	check("web_dlink_" in output[0], output[0])
