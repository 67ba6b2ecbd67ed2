extends "res://support/level_suite.gd"
## The shadows of clouds on a level's own materials.


func before_each():
	await super()
	weather.free()
	lawn.material_override = paint(Color(0.5, 0.5, 0.5))
	cycle.cloud_cover = 0.45
	cycle.cloud_dimming = 0.0


## With the shadows, and without.
func pair(picture_name: String) -> Array:
	var images := []
	for is_on in [true, false]:
		cycle.cloud_shadows = is_on
		await settle(2)
		images.append(await shoot("%s_%s" % [picture_name, is_on]))
	return images


## Which of 576 pixels are darker in the first of a pair.
func shaded_among(images: Array) -> Array:
	var pixels := range(24 * 24).map(func(it): return Vector2i(it % 24, it / 24) * 4)
	return pixels.filter(
		func(it): return images[0].get_pixelv(it).g < 0.85 * images[1].get_pixelv(it).g
	)


func wait_for_sun(is_wanted: bool) -> void:
	for _minute in 200:
		if absf(cycle.get_sun_visibility() - float(is_wanted)) < 0.002:
			return
		cycle.time_of_day += 1.0 / 60.0
	require(false, "no such moment")


func test_they_cover_part_of_the_level_and_travel():
	look_down_from(400.0)
	cycle.get_active_sun_light().shadow_enabled = false
	var before := shaded_among(await pair("cloud_shadows"))
	check(before.size() > 100 and before.size() < 470, "%d of 576" % before.size())
	cycle.time_of_day += 0.5
	var later := shaded_among(await pair("cloud_shadows_later"))
	var uncovered := before.filter(func(it): return it not in later)
	check(uncovered.size() > 0.15 * before.size(), "%d of %d" % [uncovered.size(), before.size()])


func test_they_agree_with_the_sun_that_is_seen_and_leave_shade_and_lamps_alone():
	look_down_from(5.0)
	cycle.cloud_shadow_scale = 1.0
	cycle.cloud_dimming = 0.8
	cycle.cloud_shadows = true
	wait_for_sun(false)
	await settle(2)
	equal(cycle.get_active_sun_light().shadow_opacity > 0.9, true, "the light itself isn't dimmed")
	cycle.cloud_dimming = 0.0
	cycle.get_active_sun_light().shadow_enabled = true
	var shade := Vector3(-2.5, 0, 0)
	add_box(Vector3(3, 0.2, 30), shade + cycle.get_sun_direction() * 8.0)
	var lamp := OmniLight3D.new()
	lamp.position = Vector3(2.5, 0.5, 2.5)
	lamp.omni_range = 1.5
	lamp.light_energy = 2.0
	add_child(lamp)
	var images := await pair("under_a_cloud")
	var ratio := func(place): return color_on(images[0], place).g / color_on(images[1], place).g
	check(ratio.call(Vector3(1, 0, -2)) < 0.8, "in the open: %s" % ratio.call(Vector3(1, 0, -2)))
	check(ratio.call(shade) > 0.93, "in the shade: %s" % ratio.call(shade))
	check(
		ratio.call(Vector3(2.5, 0, 2.5)) > 0.85,
		"by the lamp: %s" % ratio.call(Vector3(2.5, 0, 2.5))
	)
	wait_for_sun(true)
	var sunny := await pair("in_a_gap")
	near(color_on(sunny[0], Vector3(1, 0, -2)).g, color_on(sunny[1], Vector3(1, 0, -2)).g, 0.03)


# On one renderer.
func test_a_bad_scale_is_refused():
	expect_error("cloud_shadow_scale")
	cycle.cloud_shadow_scale = 0.0
	equal(cycle.cloud_shadow_scale, 0.1)
