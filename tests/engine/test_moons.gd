extends "res://support/worlds_suite.gd"
## A calendar's moons, as scripts see them.


func lit_shares() -> Array:
	return cycle.get_moons().map(func(it): return snappedf(it.illumination, 0.01))


func test_two_moons_are_new_together_and_again_364_days_later():
	await start_under(calendar_of({moons = [moon("Near", 28.0), moon("Far", 91.0)]}))
	for index in 2:
		equal(cycle.calendar.set_moon_phase(index, 0.0, 3, 5, 7, 12.0), OK)
	cycle.set_datetime(3, 5, 7, 12)
	equal(cycle.get_moons().map(func(it): return it.name), ["Near", "Far"])
	equal(lit_shares(), [0.0, 0.0])
	cycle.advance(182 * DAY_SECONDS)
	equal(lit_shares(), [1.0, 0.0])
	cycle.advance(182 * DAY_SECONDS)
	equal(lit_shares(), [0.0, 0.0])


func test_the_first_moon_answers_for_the_moon():
	await start_under(calendar_of({moons = [moon("Old", 30.4375), moon("Other", 9.0)]}))
	cycle.calendar.set_moon_phase(0, 0.0, 1489, 1, 15)
	go_to("1489-01-15 00:00")
	near(wrapf(cycle.get_moon_phase(), -0.5, 0.5), 0.0, 1e-6)
	cycle.advance(30.4375 / 4.0 * DAY_SECONDS)
	var first := cycle.get_moons()[0]
	near(first.phase, 0.25, 1e-6)
	equal(
		[first.phase, first.illumination], [cycle.get_moon_phase(), cycle.get_moon_illumination()]
	)
	near(first.direction, cycle.get_moon_direction(), 1e-6)


func test_without_a_list_there_is_one_moon():
	await start_paused()
	equal(cycle.get_moons().size(), 1)
	near(cycle.get_moons()[0].direction, cycle.get_moon_direction(), 1e-6)
	near(cycle.get_moons()[0].phase, cycle.get_moon_phase(), 1e-9)


func test_a_blood_moon_is_full_on_its_night_and_lights_it_red():
	var blood := moon("Blood", 47.0, {color = Color(1.0, 0.3, 0.2)})
	var calendar := calendar_of({moons = [moon("Pale", 20.0), blood]})
	calendar.set_moon_phase(0, 0.0, 2, 3, 14, 23.0)
	calendar.set_moon_phase(1, 0.5, 2, 3, 14, 23.0)
	await start_paused(
		{calendar = calendar, scene_mode = DayNightCycle.SCENE_3D, cloud_cover = 0.0}
	)
	go_to("2-03-14 12:00")
	var firings := record_alarms()
	cycle.schedule_moon_phase("wolves", 0.5, 1)
	cycle.advance_to(23, 1)
	await ticks(1)
	equal(firings, ["wolves 0002-03-14 23:00"])
	var light := cycle.get_active_moon_light()
	check(light.visible and light.light_color.r > 1.3 * light.light_color.b, str(light.light_color))
	near(light.global_basis.z, cycle.get_moons()[1].direction, 0.01)


func test_a_thirteenth_moon_and_a_phase_for_no_moon_are_refused():
	await start_under(
		calendar_of({moons = range(12).map(func(it): return moon(str(it), it + 5.0))})
	)
	expect_error("the number of moons must be from 0 to 12")
	cycle.calendar.moons += [moon("Extra", 3.0)]
	equal(cycle.get_moons().size(), 12)
	cycle.calendar.moons = cycle.calendar.moons.slice(0, 2)
	refuses("moon must be", cycle.schedule_moon_phase.bind("x", 0.5, 2))
	refuses("moon must be", cycle.calendar.set_moon_phase.bind(2, 0.5, 1, 1, 1))
	refuses("day must be", cycle.calendar.set_moon_phase.bind(0, 0.5, 1, 1, 31))
	equal(cycle.calendar.moons[0].new_moon_day, DayNightMoon.new().new_moon_day)


func test_the_moon_can_stay_down_all_day():
	await start_paused({latitude = 70.0})
	go_to("2020-05-10")
	equal(cycle.get_moon_times(), {always_up = false, always_down = true})
