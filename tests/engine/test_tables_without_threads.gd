extends "res://support/clock_suite.gd"
## Where no thread can start, a new air's tables are made over several frames.

const Rerun = preload("res://support/rerun.gd")

## No system has room for such a stack, so each of the library's threads fails to start.
const NO_THREADS = {RUST_MIN_STACK = "1000000000000000000"}
const AFTERNOON = {scene_mode = DayNightCycle.SCENE_3D, time_of_day = 15.0, cloud_cover = 0.0}


func test_new_air_takes_a_few_frames_however_many_ticks_and_queries_they_hold():
	equal(Rerun.problems_of(count_frames_until_new_air_shows, ["--headless"], NO_THREADS), [])


func count_frames_until_new_air_shows():
	await start_paused(AFTERNOON.merged({sky_style = SkyStyle.new()}))
	Engine.physics_ticks_per_second = 480
	var sun := cycle.get_active_sun_light()
	for is_tree_paused in [false, true]:
		get_tree().paused = is_tree_paused
		var before := sun.light_color
		cycle.sky_style.air_density += 2.0
		var frame_count := 0
		while sun.light_color == before and frame_count < 100:
			# A paused tree gets no query, so that frames alone must do the work.
			for _query in 0 if is_tree_paused else 10:
				cycle.get_active_sun_light()
			await frames(1)
			frame_count += 1
		check(frame_count in [3, 4], "%d frames" % frame_count)
		check(sun.light_color.b < 0.9 * before.b)
