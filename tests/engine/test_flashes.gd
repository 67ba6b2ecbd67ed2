extends "res://support/cycle_suite.gd"
## A fast clock must not make the light flash.


func light_on_ground() -> float:
	var total := 0.0
	for light in cycle.find_children("*", "DirectionalLight3D", true, false):
		total += light.light_energy * maxf(light.global_basis.z.y, 0.0)
	return total


## WCAG 2.3.1: a flash is a pair of opposing changes, each of a tenth of white or more.
func most_flashes_in_a_second(frame_count: int, each_frame := func(): pass) -> int:
	var turn_frames := []
	var extreme := light_on_ground()
	var way := 1.0
	for frame in frame_count:
		each_frame.call()
		await frames(1)
		var change := (light_on_ground() - extreme) * way
		if change <= -0.1:
			turn_frames.append(frame)
			way = -way
		if change > 0.0 or change <= -0.1:
			extreme = light_on_ground()
	var count_from := func(first):
		return turn_frames.bsearch(first + 60) - turn_frames.bsearch(first)
	return ([0] + turn_frames.map(count_from)).max() / 2


func test_a_time_lapse_does_not_flash_and_ends_in_the_true_light():
	await start({paused = true})
	cycle.fast_forward_to(16, 0, 2.0)
	equal(await most_flashes_in_a_second(200), 0)
	var shown := light_on_ground()
	cycle.free()
	await start({time_of_day = 16.0, paused = true})
	near(shown, light_on_ground(), 1e-6)


func test_a_slider_dragged_in_a_paused_tree_does_not_flash_and_settles():
	await start({paused = true})
	get_tree().paused = true
	var drag := func(): cycle.time_of_day = minf(cycle.time_of_day + 0.07, 13.68)
	equal(await most_flashes_in_a_second(180, drag), 0)
	check(cycle.get_sun_visibility() < 0.1)
	check(cycle.get_active_sun_light().shadow_opacity < 0.7, "the cloud's shade has caught up")


func test_no_speed_gives_more_than_three_flashes_a_second():
	for speed in [5.0, 30.0, 2500.0, 20000.0, -300000.0]:
		await start({speed = speed, cloud_cover = 0.45})
		var flashes := await most_flashes_in_a_second(120)
		check(flashes <= 3, "%d at a speed of %d" % [flashes, speed])
		cycle.free()
