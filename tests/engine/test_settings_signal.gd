extends "res://support/cycle_suite.gd"
## When `settings_changed` comes.

var count := 0


func before_each():
	await start()
	cycle.settings_changed.connect(func(): count += 1)


func test_each_new_setting_is_announced_once_and_time_is_not():
	var changes := {paused = true, speed = 2.0, latitude = 5.0, time_zone = "Asia/Tokyo"}
	changes.calendar = preset("four_seasons").duplicate()
	for property in changes:
		count = 0
		cycle.set(property, changes[property])
		cycle.set(property, changes[property])
		cycle.time_of_day = 3.0
		cycle.advance(3600)
		equal(count, 1, property)
	cycle.calendar.hours_per_day = 30
	equal([count, cycle.get_hours_per_day(), cycle.get_minutes_per_hour()], [2, 30, 60])


func test_a_load_and_a_server_are_announced():
	var other := make({speed = 3.0})
	cycle.load_state(other.save_state())
	equal(count, 1)
	cycle.apply_sync_snapshot(other.get_sync_snapshot())
	equal(count, 2)
	other.free()


func test_a_handler_that_changes_a_setting_does_not_loop():
	cycle.settings_changed.connect(func(): cycle.paused = not cycle.paused)
	cycle.speed = 2.0
	equal([count, cycle.paused], [1, true])
