extends "res://support/clock_suite.gd"
## Advancing, sleeping, holding, and the speeds at which time flows.


func test_a_nights_sleep_emits_every_signal_in_order():
	await start_paused({time_of_day = 22.0})
	cycle.schedule_daily("owl", 2)
	equal(cycle.advance_to(6, 0), OK)
	equal(reading(), "2025-04-09 06:00:00")
	equal(cycle.time_of_day, 6.0)
	var expected := []
	for minutes in range(22 * 60 + 1, 30 * 60 + 1):
		var hour := floori(minutes / 60.0) % 24
		if minutes == 24 * 60:
			expected.append(["date_changed", 2025, 4, 9])
		if minutes % 60 == 0:
			expected.append(["hour_changed", hour])
		expected.append(["minute_changed", hour, minutes % 60])
		if minutes == 26 * 60:
			expected.append(["alarm_fired", "owl"])
	var counted := ["date_changed", "hour_changed", "minute_changed", "alarm_fired"]
	equal(expected.size(), 480 + 8 + 1 + 1)
	equal(heard.filter(func(it): return it[0] in counted), expected)


func test_an_alarm_interrupts_a_sleep():
	await start_paused({time_of_day = 22.0})
	cycle.schedule_daily("owl", 2)
	cycle.alarm_fired.connect(func(_id): cycle.interrupt())
	cycle.advance_to(6, 0)
	equal(reading(), "2025-04-09 02:00:00")
	equal(heard[-1], ["alarm_fired", "owl"])


func test_a_day_that_starts_at_six_runs_on_past_midnight():
	await start_paused({calendar = preset("four_seasons"), day_start_hour = 6.0})
	cycle.set_datetime(1, 1, 28, 22)
	var mornings := []
	cycle.day_started.connect(func(day): mornings.append([day, cycle.format("%B %-d %T")]))
	cycle.advance_to(1, 50)
	equal([cycle.day_number, cycle.format("%B %-d"), mornings], [28, "Summer 1", []])
	heard.clear()
	cycle.advance_to(6)
	equal(heard_of("minute_changed").size(), 250)
	equal(mornings, [[29, "Summer 1 06:00:00"]])


func test_advancing_to_the_present_reading_takes_a_day():
	await start_paused()
	cycle.advance_to(8)
	equal(reading(), "2025-04-09 08:00:00")


func test_time_stands_until_every_hold_is_released():
	await start()
	for reason in ["menu", "indoors", "menu"]:
		cycle.hold(reason)
	equal(cycle.get_holds(), PackedStringArray(["indoors", "menu"]))
	cycle.release("menu")
	cycle.release("never held")
	equal([await seconds_in(60), cycle.get_rate(), cycle.paused], [0.0, 0.0, false])
	cycle.advance(60)
	equal(heard, [["minute_changed", 8, 1]])
	cycle.release("indoors")
	equal([await seconds_in(60), cycle.get_rate()], [30.0, 30.0])


func test_a_short_night_keeps_every_minute():
	var day_length_minutes := 24.0
	var night_speed := 600.0 / 150.0
	await start(
		{
			time_of_day = 6.0,
			fixed_daylight = true,
			fixed_sunset_hour = 20.0,
			day_length_minutes = day_length_minutes,
			night_speed = night_speed,
		}
	)
	await ticks(840 * 60)
	near(cycle.time_of_day, 20.0, 1e-6)
	await ticks(150 * 60)
	equal(reading(), "2025-04-09 06:00:00")
	equal(heard_of("minute_changed").size(), 1440)


func test_running_backwards_emits_display_signals_alone():
	await start({time_of_day = 7.0, speed = -1.0, day_length_minutes = 0.1})
	cycle.schedule_daily("owl", 2)
	await ticks(120)
	equal(reading(), "2025-04-07 23:00:00")
	equal(heard_of("minute_changed").size(), 480)
	equal(heard.slice(0, 2), [["hour_changed", 6], ["minute_changed", 6, 59]])
	cycle.advance(-DAY_SECONDS)
	equal(heard_of("date_changed"), [["date_changed", 2025, 4, 7], ["date_changed", 2025, 4, 6]])
	equal(passage_heard() + heard_of("time_jumped"), [])


func test_turn_based_time_moves_only_when_asked():
	await start_paused()
	for _turn in 600:
		cycle.advance(0.1)
		await ticks(1)
	equal(cycle.time_of_day, 8.0 + 1.0 / 60.0)
	equal(heard, [["minute_changed", 8, 1]])


func test_a_fast_forward_takes_its_real_time_and_ends_on_its_target():
	await start({time_of_day = 22.0})
	equal(cycle.fast_forward_to(6, 0, 2.0), OK)
	await ticks(60)
	equal([clock(), cycle.is_fast_forwarding()], ["02:00:00", true])
	equal(await cycle.fast_forward_finished, true)
	equal([cycle.time_of_day, cycle.is_fast_forwarding()], [6.0, false])
	equal(heard_of("minute_changed").size(), 480)
	await ticks(1)
	near(await seconds_in(60), 30.0, 0.001)


func test_a_fast_forward_ends_early_by_interrupt_a_jump_or_another():
	await start()
	var endings := [
		cycle.interrupt, cycle.set_time_of_day.bind(9.0), cycle.fast_forward_to.bind(5, 0, 1.0)
	]
	for ending in endings:
		cycle.fast_forward_to(6, 0, 10.0)
		await ticks(5)
		heard.clear()
		ending.call()
		equal(heard_of("fast_forward_finished"), [["fast_forward_finished", false]])


func test_only_a_later_hold_stops_a_fast_forward():
	await start_paused()
	cycle.hold("bed")
	cycle.fast_forward_to(9, 0, 1.0)
	equal(await seconds_in(30), 1800.0)
	cycle.hold("menu")
	equal(await seconds_in(30), 0.0)
	cycle.release("menu")
	equal(await seconds_in(60), 1800.0)
