extends "res://support/browser_suite.gd"
## A browser gives a hidden tab no frames. docs/platforms.md says what the clock does then.

const HIDDEN_SECONDS = 5.0


func test_the_clock_waits_and_goes_on_with_no_jump():
	await start()
	var started_seconds := Time.get_unix_time_from_system()
	var started_ticks := Engine.get_physics_frames()
	var before := cycle.total_seconds
	await hide_tab(HIDDEN_SECONDS)
	await ticks(2)
	var played_seconds := (Engine.get_physics_frames() - started_ticks) / 60.0
	check(
		Time.get_unix_time_from_system() - started_seconds - played_seconds > HIDDEN_SECONDS - 1.0
	)
	near(cycle.total_seconds - before, played_seconds * cycle.get_rate(), 0.001)
	equal(heard_of("time_jumped"), [])


func test_the_system_clock_passes_the_hidden_time_with_every_firing():
	await start({follow_system_clock = true})
	await ticks(2)
	heard.clear()
	var before := cycle.total_seconds
	cycle.schedule_every("second", 1.0)
	await hide_tab(HIDDEN_SECONDS)
	var back_seconds := Time.get_unix_time_from_system()
	await ticks(2)
	check(cycle.total_seconds >= back_seconds - 0.001 and back_seconds > before + HIDDEN_SECONDS)
	equal(heard_of("alarm_fired").size(), floori(cycle.total_seconds - before))
	equal(heard_of("time_jumped"), [])
