extends "res://harness/suite.gd"
## A game made with the unpacked addon: run from its project, and again after a release export.

const RESOURCE_EXTENSIONS = ["gd", "gdshader", "gdshaderinc", "tres", "tscn"]
## The bound that docs/accuracy.md gives for a patch of this size, in steps of an 8-bit screen.
const MOST_LEVELS_APART = 3.0
const PATCH_PIXELS = Vector2i(4, 4)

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


## The level's camera looks straight up. Returns the colour that the model gives there.
func check_zenith_is_drawn(picture_name: String) -> Color:
	# The model leaves out the sun's glare.
	var no_glare := SkyStyle.new()
	no_glare.sun_glare = 0.0
	cycle.set_style_layer("no glare", no_glare, 1.0)
	var model := cycle.get_sky_color(Vector3.UP)
	var image := await picture(picture_name)
	var patch := image.get_region(Rect2i((image.get_size() - PATCH_PIXELS) / 2, PATCH_PIXELS))
	patch.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	var levels := levels_apart(patch.get_pixel(0, 0), model)
	print("%s: %.2f levels from the model" % [picture_name, levels])
	near(levels, 0.0, MOST_LEVELS_APART, picture_name)
	return model


func check_no_picture_fits_both(one: Color, other: Color) -> void:
	check(levels_apart(one, other) > 2.0 * MOST_LEVELS_APART, "%s and %s" % [one, other])


func test_only_the_export_is_a_release_game():
	var is_export := OS.get_environment("TEST_STAGE") == "export"
	equal(OS.has_feature("template_release"), is_export)


func test_every_script_shader_and_preset_loads():
	var files := unpacked_files().filter(
		func(file): return file.get_extension() in RESOURCE_EXTENSIONS
	)
	for wanted in ["shaders/sky.gdshader", "shaders/air.gdshaderinc", "styles/alien.tres"]:
		check(wanted in files, wanted)
	# Only the editor loads its own scripts, whose base classes an exported game lacks.
	if not OS.has_feature("editor"):
		files = files.filter(func(file): return not file.begins_with("editor/"))
	for file in files:
		check(load(addon.path_join(file)) != null, file)


func test_the_sky_is_the_addons_by_day_and_by_night():
	var sky := cycle.get_active_world_environment().environment.sky
	equal(sky.sky_material.shader.resource_path, addon + "/shaders/sky.gdshader")
	var noon := await check_zenith_is_drawn("noon")
	# The model leaves out the stars.
	cycle.sky_style = SkyStyle.new()
	cycle.sky_style.star_brightness = 0.0
	cycle.sky_style.milky_way_brightness = 0.0
	cycle.time_of_day = 0.0
	check_no_picture_fits_both(noon, await check_zenith_is_drawn("midnight"))


func test_the_example_tells_of_the_sunset_and_lights_its_lamp():
	cycle.get_parent().free()
	var example: Node3D = load(addon + "/example/example.tscn").instantiate()
	add_child(example)
	var lights: Node3D = example.find_child("Lights")
	await picture("example")
	check(not lights.visible)
	var press := InputEventAction.new()
	press.action = &"ui_accept"
	press.pressed = true
	get_viewport().disable_3d = true
	get_viewport().push_input(press)
	await ticks(100)
	get_viewport().disable_3d = false
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	check(lights.visible and "The sun sets" in example.news.text, example.news.text)


func test_presets_take_effect():
	var earthly := cycle.get_sky_color(Vector3.UP)
	cycle.sky_style = load(addon + "/styles/alien.tres")
	check_no_picture_fits_both(earthly, await check_zenith_is_drawn("alien"))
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
