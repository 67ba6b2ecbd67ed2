extends "res://support/weather_suite.gd"
## The harness fails a suite that leaks, and this one ends while a storm is heard.


func test_a_game_that_quits_in_a_storm_leaks_nothing():
	weather.volume_db = 0.0
	weather.fixed_kind = DayNightWeather.STORM
	cycle.scene_mode = DayNightCycle.SCENE_2D
	# There the runner doesn't free it before it quits.
	cycle.reparent(get_parent())
	await frames(2)
	weather.strike(Vector2.ZERO)
	await frames(10)
	var players := weather.find_children("*", "AudioStreamPlayer", true, false)
	check(players.filter(func(player): return player.playing).size() >= 2, "rain and thunder")
