extends "res://support/sky_suite.gd"
## The sky, the water, the HUD and 2D look as they do on Linux.

const LinuxRecords = preload("res://support/linux_records.gd")
const SIZE_PIXELS = Vector2i(640, 360)
## The bound that docs/accuracy.md gives for a patch of this size, in steps of an 8-bit screen.
const MOST_LEVELS_APART = 3.0
const PATCH_PIXELS = 4


func before_each():
	super()
	viewport.size = SIZE_PIXELS
	cycle.latitude = 40.0
	cycle.cloud_cover = 0.4


func add_still_sea() -> void:
	var water := WATER.duplicate()
	water.set_shader_parameter("wave_speed", 0.0)
	# Drivers clip a triangle of kilometres differently, which would shift the ripples.
	var plane := PlaneMesh.new()
	plane.size = Vector2(1000, 1000)
	plane.subdivide_width = 99
	plane.subdivide_depth = 99
	water.set_shader_parameter("horizon_metres", 480.0)
	add_mesh(plane, Vector3.DOWN * 4.0, water)
	cycle.sky_materials = [water]


func patches_of(image: Image) -> Image:
	var patches: Image = image.duplicate()
	patches.convert(Image.FORMAT_RGBF)
	while patches.get_width() * PATCH_PIXELS > image.get_width():
		patches.shrink_x2()
	return patches


func check_same_as_linux(picture_name: String) -> void:
	await ticks(3)
	var own := await picture(picture_name, viewport)
	var linux := Image.new()
	linux.load_png_from_buffer(
		LinuxRecords.exchange(picture_name + ".png", own.save_png_to_buffer())
	)
	require_equal(linux.get_size(), SIZE_PIXELS)
	var patches := patches_of(own)
	var linux_patches := patches_of(linux)
	var worst_levels := 0.0
	var contrast_levels := 0.0
	for y in patches.get_height():
		for x in patches.get_width():
			var color := patches.get_pixel(x, y)
			worst_levels = maxf(worst_levels, levels_apart(color, linux_patches.get_pixel(x, y)))
			contrast_levels = maxf(contrast_levels, levels_apart(color, patches.get_pixel(0, 0)))
	print("%s: %.2f levels from Linux" % [picture_name, worst_levels])
	near(worst_levels, 0.0, MOST_LEVELS_APART, picture_name)
	check(contrast_levels > 10.0 * MOST_LEVELS_APART, picture_name + " is nearly blank")


func test_the_sky_from_noon_to_night():
	look(toward(36.0, 270.0), 70.0)
	for time in ["12:00", "18:05", "19:00", "22:00"]:
		show_sky("2025-04-03 " + time)
		await check_same_as_linux("sky_" + time.replace(":", ""))


func test_a_style_with_other_air():
	look(toward(36.0, 270.0), 70.0)
	show_sky("2025-04-03 17:00")
	await ticks(2)
	cycle.sky_style = load("res://addons/day_night_cycle/styles/alien.tres")
	# This waits for the new tables.
	cycle.get_sky_color(Vector3.UP)
	await check_same_as_linux("alien")


func test_the_water_at_sunset():
	add_still_sea()
	look(toward(2.0, 275.0), 50.0)
	show_sky("2025-04-03 18:00")
	await check_same_as_linux("water")


func test_three_moons_over_the_water():
	add_still_sea()
	cycle.calendar = preset("three_moons")
	look(toward(18.0, 88.0), 60.0)
	show_sky("412-01-01 19:20", {cloud_cover = 0.1})
	await check_same_as_linux("three_moons")


func test_a_side_view_with_a_tinted_ground_and_the_hud():
	viewport.disable_3d = true
	cycle.scene_mode = DayNightCycle.SCENE_2D
	viewport.add_child(cycle)
	show_sky("2025-04-03 17:50")
	viewport.add_child(DayNightSky2D.new())
	var ground := ColorRect.new()
	ground.color = Color.OLIVE_DRAB
	ground.position = Vector2(0, 300)
	ground.size = Vector2(640, 60)
	viewport.add_child(ground)
	var layer := CanvasLayer.new()
	layer.add_child(DayNightClock.new())
	viewport.add_child(layer)
	await picture("side_view_with_text", viewport)
	# Each of Godot's text servers spaces letters in its own way.
	for label in layer.find_children("*", "Label", true, false):
		label.self_modulate.a = 0.0
	await check_same_as_linux("side_view")
