@tool
extends EditorPlugin
## Starts the runner in the editor. xtask enables it in a scratch copy of the project.


func _ready() -> void:
	# An import loads plugins too.
	if OS.get_cmdline_user_args().is_empty():
		return
	var files := EditorInterface.get_resource_filesystem()
	await files.sources_changed
	while files.is_scanning():
		await get_tree().process_frame
	# The editor restores its layout and scenes in the frames after the first scan.
	for _frame: int in 10:
		await get_tree().process_frame
	add_child(preload("res://harness/runner.gd").new())
