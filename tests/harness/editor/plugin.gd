@tool
extends EditorPlugin
## Starts the runner in the editor. xtask enables it in a scratch copy of the project.

const HelpThreads := preload("res://harness/editor/help_threads.gd")


func _ready() -> void:
	# An import loads plugins too.
	if OS.get_cmdline_user_args().is_empty():
		HelpThreads.leave_empty_script_help()
		return
	# Not awaited: on finding a new extension the editor reloads its scripts, which ends any await.
	var files := EditorInterface.get_resource_filesystem()
	files.sources_changed.connect(_start.unbind(1), CONNECT_ONE_SHOT)


func _start() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	# The editor restores its layout and scenes in the frames after the first scan.
	for _frame: int in 10:
		await get_tree().process_frame
	await HelpThreads.finish(get_tree())
	add_child(preload("res://harness/runner.gd").new())
