extends "res://support/clock_suite.gd"
## Alarms and timers. Each test starts paused, on Tuesday 8 April 2025 at 08:00.

var firings: Array


func before_each():
	await start_paused()
	firings = record_alarms()


func ids() -> Array:
	return cycle.get_alarms().map(func(alarm): return alarm.id)


func test_one_shot_alarms():
	equal([cycle.schedule_in("egg", 600), cycle.schedule_at("fair", 2025, 4, 10, 9, 30)], [OK, OK])
	equal(cycle.schedule_at("midnight", 2025, 4, 9), OK)
	cycle.advance(5 * DAY_SECONDS)
	equal(firings, ["egg 2025-04-08 08:10", "midnight 2025-04-09 00:00", "fair 2025-04-10 09:30"])
	equal(ids(), [])


func test_every_and_daily():
	equal([cycle.schedule_every("feed", 10 * 3600), cycle.schedule_daily("open", 8)], [OK, OK])
	cycle.advance(DAY_SECONDS)
	equal(firings, ["feed 2025-04-08 18:00", "feed 2025-04-09 04:00", "open 2025-04-09 08:00"])


func test_weekly():
	equal(cycle.schedule_weekly("market", Time.WEEKDAY_SATURDAY, 7, 15), OK)
	cycle.advance(14 * DAY_SECONDS)
	equal(firings, ["market 2025-04-12 07:15", "market 2025-04-19 07:15"])


func test_a_yearly_leap_day():
	equal(cycle.schedule_yearly("birthday", 2, 29, 12), OK)
	for year in [2027, 2028]:
		cycle.set_datetime(year, 2, 26)
		cycle.advance(5 * DAY_SECONDS)
	equal(firings, ["birthday 2027-02-28 12:00", "birthday 2028-02-29 12:00"])


func test_solar_alarms_follow_the_timetable():
	go_to("00:00")
	var times := cycle.get_sun_times()
	var hours := {}
	cycle.alarm_fired.connect(func(id): hours[id] = cycle.time_of_day)
	for event in times.keys().filter(func(key): return not key.begins_with("always")):
		equal(cycle.schedule_solar(event, event, -30), OK)
	cycle.advance(DAY_SECONDS)
	equal(firings.size(), 9)
	for event in hours:
		near(hours[event], times[event] - 0.5, 1e-6, event)


func test_a_solar_alarm_skips_days_without_its_event():
	cycle.latitude = 69.66
	go_to("2021-06-10")
	cycle.schedule_solar("lamps", "sunset")
	cycle.advance(30 * DAY_SECONDS)
	equal(firings, [])
	cycle.advance(30 * DAY_SECONDS)
	check(firings.size() > 0)
	equal(firings.size(), heard_of("sun_set").size())


func test_listing_replacing_and_cancelling():
	var now := cycle.total_seconds
	cycle.schedule_daily("bell", 12)
	cycle.schedule_in("egg", 600)
	cycle.schedule_every("bell", 60)
	var expected := [
		{"id": "bell", "kind": "every", "due_seconds": now + 60},
		{"id": "egg", "kind": "in", "due_seconds": now + 600},
	]
	equal(cycle.get_alarms(), expected)
	equal([cycle.cancel("bell"), cycle.cancel("bell")], [true, false])
	equal([cycle.has_alarm("bell"), cycle.has_alarm(&"egg")], [false, true])
	cycle.cancel_all()
	cycle.advance(DAY_SECONDS)
	equal(firings + ids(), [])


func test_a_handler_cancels_an_alarm_of_the_same_instant_and_schedules_another():
	cycle.schedule_daily("first", 9)
	cycle.schedule_daily("second", 9)
	cycle.alarm_fired.connect(func(_id): cycle.cancel("second"))
	cycle.alarm_fired.connect(func(_id): cycle.schedule_in("third", 120), CONNECT_ONE_SHOT)
	cycle.advance_to(10)
	equal(firings, ["first 2025-04-08 09:00", "third 2025-04-08 09:02"])


func test_an_alarm_fires_again_after_the_clock_is_set_back_and_never_for_a_jump():
	cycle.schedule_in("egg", 3600)
	cycle.time_of_day = 10.0
	cycle.advance(60)
	equal(firings, [])
	for _round in 2:
		cycle.time_of_day = 8.5
		cycle.advance_to(10)
	equal(firings, ["egg 2025-04-08 09:00", "egg 2025-04-08 09:00"])
	cycle.forget_past_alarms()
	cycle.time_of_day = 8.5
	cycle.advance_to(10)
	equal(firings.size(), 2)


func test_a_timer_can_be_awaited():
	cycle.paused = false
	await cycle.create_timer(1800).timeout
	equal(clock(), "08:30:00")
	await cycle.create_timer(15).timeout
	equal(clock(), "08:30:15")


func test_a_timer_counts_only_time_that_passes_forward():
	var state := cycle.save_state()
	var timer := cycle.create_timer(600)
	var endings := []
	timer.timeout.connect(func(): endings.append([clock(), timer.time_left]))
	cycle.advance(100)
	cycle.time_of_day = 20.0
	cycle.advance(-HOUR_SECONDS)
	cycle.load_state(state)
	await ticks(10)
	equal(timer.time_left, 500.0)
	cycle.advance(DAY_SECONDS)
	equal(endings, [["08:08:20", 0.0]])


func test_a_waiting_timer_goes_with_its_cycle():
	var kept := cycle.create_timer(600)
	var dropped: WeakRef = weakref(cycle.create_timer(600))
	check(dropped.get_ref() != null)
	cycle.free()
	equal([dropped.get_ref(), kept.time_left], [null, 0.0])
