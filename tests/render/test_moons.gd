extends "res://support/sky_suite.gd"
## A calendar's moons in the sky and on the water. They are full as year 1 begins.

const RED = Color(1.0, 0.1, 0.1)
const GREEN = Color(0.1, 1.0, 0.1)
const BLUE = Color(0.1, 0.1, 1.0)


func before_each():
	super()
	viewport.size = Vector2i(160, 160)
	cycle.sky_style.moon_size = 1.0
	hide_stars()


func moon(period_days: float, phase: float, properties := {}) -> DayNightMoon:
	var made := DayNightMoon.new()
	var values := {
		period_days = period_days,
		new_moon_day = -phase * period_days,
		size = 12.0,
		inclination_degrees = 0.0
	}
	values.merge(properties, true)
	for key in values:
		made.set(key, values[key])
	return made


## At the midnight with which year 1 begins, unless the hour says otherwise.
func show_moons(moons: Array, hour := 0.0) -> void:
	var calendar := GameCalendar.new()
	calendar.moons = moons
	calendar.axial_tilt = 0.0
	cycle.calendar = calendar
	cycle.latitude = 30.0
	cycle.total_seconds = hour * 3600.0
	add_child(cycle)


func toward_moon(index: int) -> Vector3:
	return cycle.get_moons()[index].direction


## The channel that outshines the others, from 0 for red, or -1.
func leading_channel(color: Color) -> int:
	var channels := [color.r, color.g, color.b]
	channels.sort()
	return [color.r, color.g, color.b].find(channels[2]) if channels[2] > channels[1] + 0.2 else -1


func test_four_moons_have_their_colours_and_the_faster_passes_in_front():
	var picture_of_blue := Image.create_empty(4, 4, false, Image.FORMAT_RGBA8)
	picture_of_blue.fill(BLUE)
	show_moons(
		[
			moon(9.0, 0.5, {color = GREEN, size = 6.0}),
			moon(40.0, 0.5, {color = RED, size = 20.0}),
			moon(20.0, 0.54, {texture = ImageTexture.create_from_image(picture_of_blue)}),
			moon(30.0, 0.46, {color = GREEN}),
		]
	)
	look(toward_moon(0), 40.0)
	var image := await shoot("four_moons")
	var places := [0, 2, 3].map(func(index): return pixel_toward(toward_moon(index)))
	places.append(places[0] + Vector2(0, 12))
	equal(places.map(func(it): return leading_channel(color_at(image, it, 2))), [1, 2, 1, 0])


# On one renderer.
func test_a_half_moon_is_lit_toward_the_sun_and_its_dark_side_hides_a_further_moon():
	show_moons([moon(900.0, 0.25, {size = 20.0}), moon(9000.0, 0.25, {size = 30.0})], 20.0)
	cycle.calendar.moons[1].color = RED
	look(toward_moon(0), 20.0)
	var image := await shoot("half_moon")
	var sunward := cycle.get_sun_direction().slide(toward_moon(0)).normalized()
	var at := func(degrees):
		return color_at(image, pixel_toward(toward_moon(0) + sunward * deg_to_rad(degrees)), 3)
	check(
		light_of(at.call(3.0)) > 5.0 * light_of(at.call(-3.0)), str([at.call(3.0), at.call(-3.0)])
	)
	equal(leading_channel(at.call(6.5)), 0)


# On one renderer.
func test_rings_reach_beyond_the_globe():
	show_moons(
		[moon(30.0, 0.5, {ring_width_radii = 1.5, ring_tilt_degrees = 90.0, ring_color = RED})]
	)
	look(toward_moon(0), 20.0)
	var image := await shoot("rings")
	var channels := [0, 48, 75].map(
		func(it): return leading_channel(color_at(image, Vector2(80 + it, 80), 2))
	)
	equal(channels, [-1, 0, -1])


# On one renderer.
func test_a_moon_hides_the_sun_unless_it_is_told_not_to():
	show_moons([moon(30.0, -0.5 / 30.0)], 12.0)
	look(cycle.get_sun_direction(), 20.0)
	var hidden := color_at(await shoot("moon_before_sun"), Vector2(80, 80))
	cycle.calendar.moons[0].hides_sun = false
	await ticks(1)
	var shining := color_at(await shoot("sun_through_moon"), Vector2(80, 80))
	check(hidden.v < 0.4 and shining.v > 0.95, str([hidden, shining]))


## The picture has no mipmaps. Its lower half has stripes that are finer than any pixel here.
func test_a_large_picture_is_upright_and_shrinks_to_its_mean():
	var picture_image := Image.create_empty(2048, 2048, false, Image.FORMAT_RGB8)
	picture_image.fill_rect(Rect2i(0, 0, 1024, 1024), RED)
	picture_image.fill_rect(Rect2i(1024, 0, 1024, 1024), GREEN)
	for x in range(0, 2048, 6):
		picture_image.fill_rect(Rect2i(x, 1024, 3, 1024), Color.WHITE)
	show_moons([moon(30.0, 0.5, {texture = ImageTexture.create_from_image(picture_image)})])
	for degrees in [7.0, 30.0]:
		look(toward_moon(0), degrees)
		var image := await shoot("large_picture_%d" % degrees)
		var reach: float = 180.0 / degrees
		var at := func(x, y): return color_at(image, Vector2(80, 80) + Vector2(x, y) * reach, 1)
		equal([at.call(-1, -1), at.call(1, -1)].map(leading_channel), [0, 1])
		var stripes := range(-4, 5).map(func(step): return at.call(step / 4.0, 1.0).v)
		check(stripes.min() > 0.3 and stripes.max() - stripes.min() < 0.15, str(stripes))


# On one renderer.
func test_an_edit_to_a_moons_picture_shows():
	var picture_of := func(color: Color):
		var image := Image.create_empty(8, 8, false, Image.FORMAT_RGB8)
		image.fill(color)
		return image
	var texture := ImageTexture.create_from_image(picture_of.call(RED))
	show_moons([moon(30.0, 0.5, {texture = texture, size = 3.0})])
	look(toward_moon(0), 5.0)
	equal(leading_channel(color_at(await shoot("moon_before_edit"), Vector2(80, 80))), 0)
	texture.update(picture_of.call(GREEN))
	await ticks(notice_ticks)
	equal(leading_channel(color_at(await shoot("moon_after_edit"), Vector2(80, 80))), 1)


# On one renderer.
func test_the_water_mirrors_each_moon():
	show_moons(
		[
			moon(900.0, 0.5, {color = RED, size = 3.0}),
			moon(
				900.0,
				0.5,
				{
					color = GREEN,
					size = 3.0,
					inclination_degrees = 25.0,
					new_moon_day = -450.0 - 900.0 * 3
				}
			)
		],
		19.2
	)
	var sea := PlaneMesh.new()
	sea.size = Vector2.ONE * 400.0
	add_mesh(sea, Vector3.DOWN * 4.0, WATER)
	cycle.sky_materials = [WATER]
	await ticks(1)
	for index in 2:
		look(toward_moon(index) * Vector3(1, -1, 1), 6.0)
		var mean := mean_color(await shoot("moon_on_water_%d" % index))
		check(mean[index] > mean[1 - index] + 0.05, str(mean))


# On one renderer.
func test_a_side_view_draws_them_too():
	viewport.disable_3d = true
	cycle.scene_mode = DayNightCycle.SCENE_2D
	show_moons(
		[moon(40.0, 0.5, {color = RED, size = 3.0}), moon(30.0, 0.42, {color = GREEN, size = 3.0})]
	)
	cycle.reparent(viewport)
	viewport.add_child(DayNightSky2D.new())
	await ticks(2)
	var image := await shoot("moons_2d")
	var counts := [0, 0, 0, 0]
	for index in 160 * 160:
		counts[leading_channel(image.get_pixel(index % 160, index / 160))] += 1
	check(counts[0] > 8 and counts[1] > 8, str(counts))
