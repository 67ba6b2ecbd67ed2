extends "res://support/sky_suite.gd"
## How the sky and the light look from cameras, and in environments, that differ from the usual.

const NOON = "2025-03-29 12:00"

var environment := Environment.new()


func before_each():
	super()
	var holder := WorldEnvironment.new()
	holder.environment = environment
	add_child(holder)


## The green of each pixel, as linear light, from the darkest to the brightest.
func sorted_light(image: Image) -> Array:
	var lights := []
	for y in image.get_height():
		for x in image.get_width():
			lights.append(image.get_pixel(x, y).srgb_to_linear().g)
	lights.sort()
	return lights


## How far the brightest hundredth of the picture stands out from the sky.
func starlight(image: Image) -> float:
	var lights := sorted_light(image)
	var sky: float = lights[lights.size() >> 1]
	return lights.slice(-41).reduce(func(sum, it): return sum + it - sky, 0.0)


## For each block of 8 by 8 pixels, how much its green varies.
func block_contrasts(image: Image) -> Array:
	var contrasts := []
	for y in range(0, 64, 8):
		for x in range(0, 64, 8):
			var lights := sorted_light(image.get_region(Rect2i(x, y, 8, 8)))
			contrasts.append(lights[-4] / lights[3] - 1.0)
	return contrasts


func test_stars_are_as_bright_with_taa_where_there_is_any_even_as_the_camera_turns():
	var has_taa := RenderingServer.get_current_rendering_method() == "forward_plus"
	show_sky("2025-03-29 00:00")
	look(toward(40.0, 0.0), 12.0)
	var plain := starlight(await shoot("stars_without_taa"))
	check(plain > 0.3, str(plain))
	viewport.use_taa = has_taa
	look(toward(40.0, 0.0), 12.01)
	await ticks(notice_ticks)
	for degrees_per_frame in [0.0, 0.05] if has_taa else []:
		for frames_left in range(23, -1, -1):
			look(toward(40.0, frames_left * degrees_per_frame), 12.01)
			await frames(1)
		near(starlight(await shoot("stars_with_taa")) / plain, 1.0, 0.25, str(degrees_per_frame))


# On one renderer.
func test_a_gap_in_an_overcast_sky_is_no_flat_hole():
	cycle.sky_style.sun_glare = 0.0
	look(toward(89.0, 0.0), 90.0)
	for day in range(10, 16):
		show_sky("2025-03-%d 08:00" % day, {cloud_cover = 0.94})
		var flattest: float = block_contrasts(await shoot("overcast_above_%d" % day)).min()
		check(flattest > 0.03, "day %d: %s" % [day, flattest])


# On one renderer.
func test_the_land_behind_a_town_that_is_seen_from_above_is_calm():
	show_sky(NOON)
	look(toward(-35.0, 45.0), 20.0)
	var roughest: float = block_contrasts(await shoot("behind_a_town")).max()
	check(roughest < 0.06, str(roughest))


# On one renderer.
func test_bright_shade_is_warm_and_has_form_when_clouds_hide_a_low_sun():
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.61, 0.7, 0.82)
	var ball := add_mesh(SphereMesh.new(), Vector3.FORWARD * 2.0, StandardMaterial3D.new())
	look(Vector3.FORWARD, 30.0)
	show_sky(NOON, {cloud_cover = 0.6, cloud_dimming = 1.0})
	lower_sun_to(4.0)
	check(cycle.get_sun_visibility() < 0.05, "a cloud hides the sun")
	var image := await shoot("bright_shade_at_sunset")
	var middle := color_of(image, ball)
	check(middle.r > middle.g and middle.g > middle.b, "gold, and not violet: %s" % middle)
	var sunward := light_of(color_at(image, Vector2(8, 32)))
	var away := light_of(color_at(image, Vector2(56, 32)))
	check(sunward > 1.8 * away, "%s and %s" % [sunward, away])


func test_a_replaced_sky_ignores_the_background_energy_which_stays_the_authors():
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = ProceduralSkyMaterial.new()
	look(toward(30.0, 0.0), 40.0)
	show_sky(NOON, {replace_sky = false})
	var own := mean_color(await shoot("own_sky_at_full_energy"))
	cycle.replace_sky = true
	var replaced := mean_color(await shoot("replaced_at_full_energy"))
	environment.background_energy_multiplier = 0.25
	near(mean_color(await shoot("replaced_at_low_energy")), replaced, 0.004)
	equal(environment.background_energy_multiplier, 0.25)
	cycle.replace_sky = false
	check(light_of(mean_color(await shoot("own_sky_at_low_energy"))) < 0.3 * light_of(own))
