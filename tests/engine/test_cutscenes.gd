extends "res://support/switch_suite.gd"
## Animations and tweens of the time.


func add_player(hours: float, real_seconds: float) -> AnimationPlayer:
	var animation := Animation.new()
	animation.length = real_seconds
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, "%s:timeline_hours" % get_path_to(cycle))
	animation.track_insert_key(0, 0.0, 0.0)
	animation.track_insert_key(0, real_seconds, hours)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("night", animation)
	add_child(player)
	return player


func test_an_animation_passes_midnight_with_every_signal_and_can_play_again():
	go_to("2025-04-08 22:00")
	cycle.schedule_daily("owl", 1, 0)
	var firings := record_alarms()
	var light := lamp({fade_seconds = 0.5})
	var player := add_player(8.0, 1.0)
	player.play("night")
	await player.animation_finished
	equal([reading(), firings], ["2025-04-09 06:00:00", ["owl 2025-04-09 01:00"]])
	equal(heard_of("minute_changed").size(), 480)
	equal([heard_of("date_changed").size(), heard_of("sun_rose").size()], [1, 1])
	equal(heard_of("time_jumped"), [])
	await frames(10)
	check(light.light_energy > 0.5 and light.light_energy < 1.8, "the lamp is fading")
	player.play("night")
	await player.animation_finished
	equal(reading(), "2025-04-09 14:00:00")


func test_a_relative_tween_passes_exactly_its_hours_each_time():
	go_to("2025-04-08 22:00")
	for _round in 2:
		var tween := create_tween()
		tween.tween_property(cycle, "timeline_hours", 3.0, 0.2).as_relative()
		await tween.finished
	equal(reading(), "2025-04-09 04:00:00")


func test_a_tween_of_time_of_day_may_end_on_24():
	var tween := create_tween()
	tween.tween_property(cycle, "time_of_day", 24.0, 0.2)
	await tween.finished
	equal(reading(), "2025-04-08 23:59:59")


func test_an_animation_of_a_clock_that_is_not_in_charge_is_one_error():
	cycle.follow_system_clock = true
	expect_error("timeline_hours can't pass time")
	var player := add_player(8.0, 0.2)
	player.play("night")
	await player.animation_finished


func test_it_is_neither_stored_nor_copied():
	cycle.timeline_hours = 2.0
	var copy := cycle.duplicate()
	equal([copy.timeline_hours, copy.time_of_day], [0.0, 14.0])
	copy.free()


func test_no_setting_but_the_place_and_the_calendar_cuts_a_fade_short():
	var light := lamp()
	var changes := {
		wind = Vector2(9, 0), north_degrees = 30.0, moon_every_night = true, speed = 2.0
	}
	for property in changes:
		go_to("2025-04-08 12:00")
		cycle.sun_set.connect(cycle.set.bind(property, changes[property]), CONNECT_ONE_SHOT)
		cycle.advance_to(19, 0)
		await frames(30)
		near(light.light_energy, 1.0, 0.1, property)
		await frames(32)
		equal(light.light_energy, 2.0, property)
