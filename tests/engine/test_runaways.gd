extends "res://support/clock_suite.gd"
## Handlers that never stop asking for more get one error, and the game runs on.


func runs_on_without(event: Signal) -> void:
	for connection in event.get_connections():
		event.disconnect(connection.callable)
	cycle.cancel_all()
	cycle.speed = 1.0
	cycle.paused = false
	near(await seconds_in(60), 30.0, 0.001)


func wait_for_ever() -> void:
	cycle.create_timer(0).timeout.connect(wait_for_ever)


func test_advancing_on_every_minute():
	await start_paused()
	cycle.minute_changed.connect(func(_hour, _minute): cycle.advance(60))
	expect_error("endless loop")
	equal(cycle.advance(60), ERR_BUSY)
	await runs_on_without(cycle.minute_changed)


func test_advancing_from_a_tick():
	await start()
	cycle.minute_changed.connect(func(_hour, _minute): cycle.advance(60))
	expect_error("endless loop")
	await ticks(120)
	await runs_on_without(cycle.minute_changed)


func test_jumping_on_every_jump():
	await start_paused()
	cycle.time_jumped.connect(func(_from, _to): cycle.total_seconds += 1.0)
	expect_error("endless loop")
	cycle.time_of_day = 12.0
	await runs_on_without(cycle.time_jumped)


func test_loading_on_every_jump():
	await start_paused()
	var state := cycle.save_state()
	cycle.time_jumped.connect(func(_from, _to): cycle.load_state(state))
	expect_error("endless loop")
	equal(cycle.load_state(state), ERR_BUSY)
	await runs_on_without(cycle.time_jumped)


func test_rescheduling_without_a_wait():
	await start_paused()
	cycle.alarm_fired.connect(func(id): cycle.schedule_in(id, 0))
	cycle.schedule_in("again", 0)
	expect_error("endless loop")
	equal(cycle.advance(DAY_SECONDS), ERR_BUSY)
	await runs_on_without(cycle.alarm_fired)


func test_chaining_timers_without_a_wait():
	await start()
	wait_for_ever()
	expect_error("endless loop")
	await ticks(1)
	near(await seconds_in(60), 30.0, 0.001)


func test_reversing_on_every_minute():
	await start({day_length_minutes = 0.1})
	cycle.minute_changed.connect(func(_hour, _minute): cycle.speed = -cycle.speed)
	expect_error("endless loop")
	await ticks(1)
	cycle.day_length_minutes = 48.0
	await runs_on_without(cycle.minute_changed)


func test_a_handler_that_skips_every_night_of_ten_years_is_no_runaway():
	cycle = make({paused = true})
	add_child(cycle)
	var nights := [0]
	cycle.sun_set.connect(func(): nights[0] += int(cycle.advance_to(6) == OK))
	equal(cycle.advance(3650 * DAY_SECONDS), OK)
	equal(nights, [3650])
