extends "res://harness/suite.gd"
## A game made with the unpacked addon: run from its project, and again after a release export.

const RESOURCE_EXTENSIONS = ["gd", "gdshader", "gdshaderinc", "tres", "tscn"]
## Another atmosphere is worked out over several ticks.
const NEW_AIR_TICKS = 120

var addon := OS.get_environment("TEST_ADDON")
var cycle: DayNightCycle


func before_each():
	var level: Node3D = load("res://package/level.tscn").instantiate()
	add_child(level)
	cycle = level.get_node("Cycle")
	await ticks(2)


## On the disk, since the export is what is in doubt.
func unpacked_files(folder := "") -> Array:
	var on_disk := OS.get_environment("TEST_PROJECT").path_join(addon.trim_prefix("res://"))
	var files := Array(DirAccess.get_files_at(on_disk.path_join(folder))).map(
		func(file): return folder.path_join(file)
	)
	for inner in DirAccess.get_directories_at(on_disk.path_join(folder)):
		files.append_array(unpacked_files(folder.path_join(inner)))
	return files


func sky_color(picture_name: String) -> Color:
	var image := await picture(picture_name)
	image.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return image.get_pixel(0, 0)


func test_only_the_export_is_a_release_game():
	var is_export := OS.get_environment("TEST_STAGE") == "export"
	equal(OS.has_feature("template_release"), is_export)


func test_every_script_shader_and_preset_loads():
	var files := unpacked_files().filter(
		func(file): return file.get_extension() in RESOURCE_EXTENSIONS
	)
	for wanted in ["shaders/sky.gdshader", "shaders/air.gdshaderinc", "styles/alien.tres"]:
		check(wanted in files, wanted)
	for file in files:
		check(load(addon.path_join(file)) != null, file)


func test_the_sky_is_the_addons_blue_by_day_and_dark_by_night():
	var sky := cycle.get_active_world_environment().environment.sky
	equal(sky.sky_material.shader.resource_path, addon + "/shaders/sky.gdshader")
	var noon := await sky_color("noon")
	check(noon.b > noon.r + 0.1 and noon.b > 0.4, "noon is %s" % noon)
	cycle.time_of_day = 0.0
	var midnight := await sky_color("midnight")
	check(midnight.get_luminance() < noon.get_luminance() / 2.0, "midnight is %s" % midnight)


func test_presets_take_effect():
	var earthly := await sky_color("earth")
	cycle.sky_style = load(addon + "/styles/alien.tres")
	await ticks(NEW_AIR_TICKS)
	var alien := await sky_color("alien")
	check(alien.g / alien.b > earthly.g / earthly.b + 0.05, "%s against %s" % [alien, earthly])
	cycle.calendar = load(addon + "/calendars/four_seasons.tres")
	cycle.set_datetime(1, 2, 28)
	equal(cycle.format("%B %-d"), "Summer 28")


func test_time_passes_and_the_helper_nodes_follow():
	var lamp := DayNightSwitch.new()
	var clock := DayNightClock.new()
	add_child(lamp)
	add_child(clock)
	var noon_seconds := cycle.total_seconds
	await ticks(2)
	check(cycle.total_seconds > noon_seconds and not lamp.is_on())
	cycle.paused = true
	cycle.advance_to(23, 30)
	await frames(2)
	equal([lamp.is_on(), clock.get_time_text()], [true, "23:30"])
