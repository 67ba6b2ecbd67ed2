extends "res://support/browser_suite.gd"
## In a browser, a change of the air takes effect some frames later, and no frame makes it all.


func test_new_tables_are_spread_over_frames():
	await start({scene_mode = DayNightCycle.SCENE_3D, time_of_day = 17.0, paused = true})
	cycle.sky_style = SkyStyle.new()
	await ticks(5)
	var sun := cycle.get_active_sun_light()
	var earthly := sun.light_color
	var first_frame := Engine.get_process_frames()
	cycle.sky_style.air_density = 2.0
	await until(func(): return sun.light_color != earthly, "the sun takes the new colour")
	var frame_count := Engine.get_process_frames() - first_frame
	check(frame_count in [3, 4], str(frame_count))
