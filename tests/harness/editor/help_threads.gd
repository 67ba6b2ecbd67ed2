@tool
extends RefCounted
## The editor builds its help on threads, and crashes if it quits while they are at work.

## Without this file, a thread that nothing can wait for compiles every script of the project.
const SCRIPT_HELP = "res://.godot/editor/editor_script_doc_cache.res"
## The engine's help is loaded, made anew if that was stale, and joined by the scripts' help.
const STAGES = 3


## For the next start of the editor.
static func leave_empty_script_help() -> void:
	ResourceSaver.save(Resource.new(), SCRIPT_HELP)


static func finish(tree: SceneTree) -> void:
	for _stage: int in STAGES:
		# Showing a page waits for the thread, whose deferred call then starts the next stage.
		EditorInterface.get_script_editor().goto_help("class_name:RefCounted")
		await tree.process_frame
		await tree.process_frame
	# The editor deletes the file once it has read it.
	if FileAccess.file_exists(SCRIPT_HELP):
		push_error("this Godot did not read %s, and may crash as it quits" % SCRIPT_HELP)
