extends "res://support/sky_suite.gd"
## A style's fog and mist, on the land and in the sky.

const NOON = "2025-03-29 11:00"
const GRASS = Color(0.3, 0.45, 0.18)


## A block of one colour, which no light changes.
func add_block(size: Vector3, place: Vector3, color := Color.BLACK) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var box := BoxMesh.new()
	box.size = size
	return add_mesh(box, place, material)


## The largest difference between a pixel and the one under it, in the middle columns.
func sharpest_step(image: Image) -> float:
	var sharpest := 0.0
	for y in image.get_height() - 1:
		var apart := (
			mean_color(image, Rect2i(24, y, 16, 1)) - mean_color(image, Rect2i(24, y + 1, 16, 1))
		)
		sharpest = maxf(sharpest, Vector3(apart.r, apart.g, apart.b).length())
	return sharpest


func test_thick_fog_swallows_clouds_sun_and_horizon_at_any_hour():
	add_block(Vector3(4000, 1, 4000), Vector3(0, -3, 0))
	for time in ["10:00", "17:40", "23:00"]:
		show_sky("2025-03-29 " + time, {cloud_cover = 0.4})
		look(toward(20.0, cycle.get_sun_azimuth()), 50.0)
		cycle.sky_style.fog_distance = 6000.0
		var clear := sharpest_step(await shoot("no_fog_" + time.left(2)))
		cycle.sky_style.fog_distance = 12.0
		var foggy := sharpest_step(await shoot("thick_fog_" + time.left(2)))
		check(clear > 0.08 and foggy < 0.025, "%s: %s, and in fog %s" % [time, clear, foggy])


func test_a_layers_fog_thickens_a_levels_own_under_any_sky_and_leaves_its_values_alone():
	var wall := add_block(Vector3(30, 30, 1), Vector3(-15, 0, -100))
	var swamp := SkyStyle.new()
	swamp.fog_distance = 20.0
	swamp.fog_color = Color(0.6, 1.0, 0.5)
	var holder := WorldEnvironment.new()
	add_child(holder)
	look(Vector3.FORWARD, 30.0)
	for kind in ["exponential", "depth", "kept_sky", "kept_sky_without_fog"]:
		var own := Environment.new()
		own.fog_enabled = kind != "kept_sky_without_fog"
		own.fog_mode = Environment.FOG_MODE_DEPTH if kind == "depth" else own.fog_mode
		own.fog_depth_end = 2000.0
		own.fog_density = 1.0 if kind == "depth" else 0.001
		own.fog_sky_affect = 0.0
		if kind.begins_with("kept"):
			own.sky = Sky.new()
			own.sky.sky_material = ProceduralSkyMaterial.new()
		holder.environment = own
		show_sky(NOON, {replace_sky = false})
		await ticks(notice_ticks)
		var density := own.fog_density
		var clear := color_of(await shoot("own_fog_" + kind), wall)
		cycle.set_style_layer("swamp", swamp, 1.0)
		var image := await shoot("own_fog_thickened_" + kind)
		var fogged := color_of(image, wall)
		check(clear.g < 0.45 and fogged.g > 0.7 and fogged.g > fogged.b + 0.15, str([kind, fogged]))
		near(color_at(image, Vector2(48, 24)), fogged, 0.05, kind + ": the sky is hidden")
		equal(own.fog_density, density, kind)
		cycle.remove_style_layer("swamp")
		near(color_of(await shoot("own_fog_again_" + kind), wall), clear, 0.01, kind)


func test_fog_color_tints_the_sky_and_the_land_alike():
	var wall := add_block(Vector3(60, 60, 1), Vector3(-30, 0, -200))
	cycle.sky_style.fog_distance = 30.0
	cycle.sky_style.fog_color = Color(0.6, 1.0, 0.5)
	show_sky(NOON)
	look(Vector3.FORWARD, 30.0)
	var image := await shoot("green_fog")
	var sky := color_at(image, Vector2(48, 24))
	check(sky.g > sky.r + 0.15 and sky.g > sky.b + 0.15, str(sky))
	near(color_of(image, wall), sky, 0.02)
	near(cycle.get_sky_color(toward(4.0, 7.0)), sky, 0.02, "get_sky_color has the fog too")


func test_mist_lies_on_low_ground_and_leaves_the_hilltop_and_ones_feet_clear():
	var valley := add_block(Vector3(20, 1, 20), Vector3(-15, -10, -100))
	var hilltop := add_block(Vector3(20, 8, 20), Vector3(15, 12, -100))
	cycle.sky_style.mist_density_per_metre = 0.02
	cycle.sky_style.mist_top_metres = 4.0
	camera.position.y = 30.0
	look(toward(-16.0, 0.0), 30.0)
	show_sky(NOON)
	var image := await shoot("mist_from_above")
	check(light_of(color_of(image, valley)) > 0.3, "the valley: %s" % color_of(image, valley))
	check(light_of(color_of(image, hilltop)) < 0.03, "the hill: %s" % color_of(image, hilltop))

	var feet := add_block(Vector3(0.4, 0.4, 0.4), Vector3(0.3, -9.5, -2))
	camera.position.y = -9.0
	look(toward(-6.0, 0.0), 30.0)
	valley.scale.y = 12.0
	await ticks(notice_ticks)
	image = await shoot("mist_from_inside")
	check(light_of(color_of(image, valley)) > 0.3, "far off: %s" % color_of(image, valley))
	check(light_of(color_of(image, feet)) < 0.05, "near: %s" % color_of(image, feet))


func test_distant_hills_are_blue_by_day_and_glow_toward_a_low_sun():
	camera.far = 12000.0
	var west := add_block(Vector3(1, 900, 3000), Vector3(-9000, 0, 0), GRASS)
	var east := add_block(Vector3(1, 900, 3000), Vector3(9000, 0, 0), GRASS)
	show_sky(NOON)
	look(Vector3.LEFT, 20.0)
	var by_day := color_of(await shoot("blue_hills"), west)
	check(by_day.b > by_day.g + 0.05 and by_day.g > by_day.r + 0.05, str(by_day))

	lower_sun_to(5.0)
	var sunward := color_of(await shoot("glowing_hills"), west)
	look(Vector3.RIGHT, 20.0)
	var away := color_of(await shoot("hills_away_from_the_sun"), east)
	check(light_of(sunward) > 1.5 * light_of(away), "%s and %s" % [sunward, away])
	check(sunward.r > sunward.b + 0.1 and away.b > away.r, "%s and %s" % [sunward, away])


func test_hazy_land_is_blue_and_meets_the_sky_and_fogged_ground_with_no_band():
	show_sky(NOON)
	look(toward(-10.0, 0.0), 30.0)
	var image := await shoot("hazy_land")
	var land := color_at(image, Vector2(32, 56), 4)
	check(land.b > land.r + 0.08 and light_of(land) > 0.12, "no grey-brown void: %s" % land)
	check(sharpest_step(image) < 0.06, str(sharpest_step(image)))

	# The level ends 6 degrees under the horizon, where it is lost in the fog.
	add_block(Vector3(1000, 1, 1000), Vector3(0, -52, 0))
	cycle.sky_style.fog_distance = 100.0
	image = await shoot("level_in_fog")
	var beyond := color_at(image, pixel_toward(toward(-4.5, 0.0)))
	near(color_at(image, pixel_toward(toward(-7.0, 0.0))), beyond, 0.02)
