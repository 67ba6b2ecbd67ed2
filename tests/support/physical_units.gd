extends SceneTree
## Renders the showroom under physical light units. Godot reads that setting only as it starts, so
## this script runs itself in a second process, in a project of its own.

const Showroom = preload("res://support/showroom.gd")

const SETTINGS = "config_version=5\n[rendering]\nlights_and_shadows/use_physical_light_units=true\n"
const SCRIPT = "support/physical_units.gd"
## A script that fails would leave Godot running.
const MOST_FRAMES = "100"


## Returns the `pictures` by hour, and a `log` of errors that is empty after a clean run.
static func render_showroom() -> Dictionary:
	var project := DirAccess.create_temp("physical_units")
	var folder := project.get_current_dir()
	for path in ["addons/day_night_cycle", "support/showroom.gd", SCRIPT]:
		_copy(path, folder)
	_copy(".godot/extension_list.cfg", folder)
	FileAccess.open(folder.path_join("project.godot"), FileAccess.WRITE).store_string(SETTINGS)
	var arguments := ["--path", folder, "--script", SCRIPT, "--quit-after", MOST_FRAMES]
	arguments += ["--rendering-method", RenderingServer.get_current_rendering_method()]
	var output := []
	arguments += ["--audio-driver", "Dummy"]
	var status := OS.execute(OS.get_environment("GODOT"), arguments, output, true)
	var errors := Array(output[0].split("\n")).filter(func(line): return "ERROR" in line)
	if status != 0:
		errors.append("Godot ended with status %d" % status)
	var pictures := {}
	for hours in Showroom.HOURS:
		pictures[hours] = Image.load_from_file(_picture_path(hours))
		DirAccess.rename_absolute(_picture_path(hours), _picture_path(hours).replace("_new", ""))
	return {pictures = pictures, log = "\n".join(errors)}


static func _picture_path(hours: int) -> String:
	return OS.get_environment("TEST_PICTURES").path_join("sky_physical_units_%d_new.png" % hours)


static func _copy(path: String, folder: String) -> void:
	var source := "res://" + path
	if not DirAccess.dir_exists_absolute(source):
		DirAccess.make_dir_recursive_absolute(folder.path_join(path).get_base_dir())
		DirAccess.copy_absolute(source, folder.path_join(path))
		return
	for entry in DirAccess.get_files_at(source) + DirAccess.get_directories_at(source):
		_copy(path.path_join(entry), folder)


func _initialize() -> void:
	assert(ProjectSettings.get_setting("rendering/lights_and_shadows/use_physical_light_units"))
	RenderingServer.directional_shadow_atlas_set_size(256, true)
	var cycle := DayNightCycle.new()
	cycle.paused = true
	cycle.latitude = 0.0
	cycle.cloud_cover = 0.0
	var viewport := SubViewport.new()
	var camera := Camera3D.new()
	viewport.size = Vector2i(64, 64)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.disable_3d = true
	root.add_child(viewport)
	for node in [camera, Showroom.new(cycle, camera), cycle]:
		viewport.add_child(node)
	for hours in Showroom.HOURS:
		cycle.set_datetime(2025, 3, 29, hours, 0, 0)
		for _frame in 3:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png(_picture_path(hours))
	quit()
