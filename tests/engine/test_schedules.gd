extends "res://support/worlds_suite.gd"
## DayNightSchedule, and periods on switches. The cycle starts on a Tuesday at 08:00.

const SUNDAY = 1 << Time.WEEKDAY_SUNDAY

var schedule: DayNightSchedule
var changes := []


func before_each():
	await start_paused()
	ignore_minutes()


func add_schedule(periods: Array[DayNightPeriod], default_id := "closed") -> void:
	schedule = filled(DayNightSchedule.new(), {periods = periods, default_id = default_id})
	schedule.current_changed.connect(func(id): changes.append(id + cycle.format(" %a %R")))
	add_child(schedule)
	await frames(1)


func add_shop() -> void:
	await add_schedule(
		[
			period("open", {from_hour = 9.0, to_hour = 17.5}),
			period("closed", {weekdays = SUNDAY, priority = 1})
		]
	)


func test_each_change_comes_at_its_moment_during_an_advance():
	go_to("2025-04-12 08:00")
	await add_shop()
	cycle.advance(50 * HOUR_SECONDS)
	equal(changes, ["closed Sat 08:00", "open Sat 09:00", "closed Sat 17:30", "open Mon 09:00"])


func test_it_is_right_after_a_jump_or_a_load():
	await add_shop()
	var state := cycle.save_state()
	go_to("2025-06-03 12:00")
	equal(schedule.get_current(), "open")
	go_to("2025-06-04 12:00")
	cycle.load_state(state)
	equal(changes, ["closed Tue 08:00", "open Tue 12:00", "closed Tue 08:00"])


func test_it_can_be_asked_about_any_time():
	await add_shop()
	var at := func(hours): return schedule.get_at(cycle.total_seconds + hours * HOUR_SECONDS)
	equal([-22, 1, 9.5, 5 * 24 + 2].map(at), ["open", "open", "closed", "closed"])
	equal(["closed", "open", "other"].map(schedule.get_seconds_until), [0.0, HOUR_SECONDS, INF])
	equal(schedule.get_at(0), "closed", "a whole number of seconds")
	expect_error("total_seconds")
	schedule.get_at(NAN)


func test_it_answers_in_the_ready_of_its_parent():
	go_to("12:00")
	var shop := Node.new()
	schedule = filled(DayNightSchedule.new(), {periods = [period("open")] as Array[DayNightPeriod]})
	shop.add_child(schedule)
	shop.ready.connect(func(): changes.append(schedule.get_current()))
	add_child(shop)
	equal(changes, ["open"])


func test_seasons_dates_festivals_moons_and_weather_count():
	cycle.calendar = preset("three_moons")
	cycle.set_datetime(1, 1, 5, 12)
	var weather: DayNightWeather = filled(
		DayNightWeather.new(), {fixed_kind = DayNightWeather.CLEAR, volume_db = -80.0}
	)
	cycle.add_child(weather)
	await add_schedule(
		[
			period("shelter", {weather_kinds = 1 << DayNightWeather.RAIN}),
			period("fair", {festivals = ["Harvest Fair"]}),
			period("taxes", {from_month = 3, from_day = 2, to_day = 4}),
			period(
				"howl",
				{
					moon = 1,
					moon_phases = DayNightPeriod.FULL_MOON,
					phases = 1 << DayNightCycle.PHASE_NIGHT
				}
			),
			period("sleep", {seasons = 1 << DayNightCycle.SEASON_WINTER}),
		],
		"work"
	)
	for step in [
		[5, 24, 12, "fair"],
		[3, 4, 12, "taxes"],
		[1, 1, 12, "work"],
		[1, 1, 23, "howl"],
		[8, 2, 12, "sleep"]
	]:
		cycle.set_datetime(1, step[0], step[1], step[2])
		equal(schedule.get_current(), step[3])
	weather.fixed_kind = DayNightWeather.RAIN
	check(changes[-1].begins_with("shelter"), changes[-1])


func test_edits_are_followed_and_a_faulty_one_leaves_the_last_good_list():
	await add_shop()
	schedule.periods[0].from_hour = 7.0
	equal(changes[-1], "open Tue 08:00")
	expect_error("periods[0] (open): to_hour must be from 0 to 24")
	schedule.periods[0].to_hour = 25.0
	cycle.advance_to(18)
	equal(changes[-1], "closed Tue 17:30")
	schedule.periods[0].to_hour = 17.0
	schedule.periods.append(period("party", {from_hour = 18.0, to_hour = 2.0}))
	await frames(1)
	equal(changes[-1], "party Tue 18:00")


func test_a_period_waits_for_the_calendar_that_has_its_festival():
	expect_error("periods[0] (feast): each of festivals")
	await add_schedule([period("feast", {festivals = ["Founding"]})])
	cycle.calendar = calendar_of({festivals = [festival("Founding", 4, 8)]})
	await frames(1)
	equal(schedule.get_current(), "feast")


func test_a_handler_may_free_the_schedule_or_the_cycle_may_go():
	await add_shop()
	schedule.current_changed.connect(func(_id): schedule.queue_free())
	cycle.advance_to(10)
	await frames(1)
	cycle.advance(DAY_SECONDS)
	equal(changes.size(), 2)
	await add_shop()
	expect_warning("DayNightCycle")
	cycle.free()
	await frames(2)
	equal(schedule.get_current(), "closed")


func test_a_client_hears_each_change_of_the_servers_sleep():
	var server := make({paused = true})
	add_child(server)
	await ticks(1)
	cycle.apply_sync_snapshot(server.get_sync_snapshot())
	await add_shop()
	server.advance(DAY_SECONDS)
	cycle.apply_sync_snapshot(server.get_sync_snapshot())
	await ticks(60)
	equal(changes, ["closed Tue 08:00", "open Tue 09:00", "closed Tue 17:30"])


func test_a_switch_takes_the_same_conditions():
	var lamp := Node2D.new()
	var switch: DayNightSwitch = filled(DayNightSwitch.new(), {fade_seconds = 0.0})
	switch.only_during = period("", {from_month = 4})
	switch.never_during = period("", {weekdays = SUNDAY})
	lamp.add_child(switch)
	add_child(lamp)
	await frames(1)
	for step in [
		["04-12 12:00", false],
		["04-13 22:00", false],
		["05-01 22:00", false],
		["04-12 22:00", true]
	]:
		go_to("2025-" + step[0])
		equal(lamp.visible, step[1], step[0])
	cycle.advance_to(1)
	await frames(2)
	check(not lamp.visible, "Sunday has begun")
	switch.never_during = null
	await frames(2)
	check(lamp.visible)
