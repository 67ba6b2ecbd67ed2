extends "res://support/worlds_suite.gd"
## Schedules outside the tree, and periods that the calendar can't have. It is 08:00.

var schedule: DayNightSchedule
var changes := []


func before_each():
	await start_paused()
	schedule = filled(DayNightSchedule.new(), {default_id = "closed"})
	schedule.periods = [period("lunch", {from_hour = 12.0, to_hour = 17.0})]
	schedule.current_changed.connect(changes.append)


func after_each():
	schedule.free()


func add_lamp(properties: Dictionary) -> Node2D:
	var lamp := Node2D.new()
	lamp.add_child(filled(DayNightSwitch.new(), properties.merged({phases = 15, fade_seconds = 0})))
	add_child(lamp)
	return lamp


func test_outside_the_tree_it_answers_from_its_cycle_and_emits_nothing():
	schedule.cycle = cycle
	equal(schedule.get_seconds_until("lunch"), 4 * HOUR_SECONDS)
	equal(schedule.get_at(cycle.total_seconds + 5 * HOUR_SECONDS), "lunch")
	cycle.advance_to(13)
	equal(schedule.get_current(), "lunch")
	schedule.periods[0].id = "tea"
	equal([schedule.get_current(), changes], ["tea", []])
	add_child(schedule)
	remove_child(schedule)
	equal([schedule.get_current(), changes], ["tea", ["tea"]])


func test_its_cycle_may_be_outside_the_tree_too_and_may_be_replaced():
	for hour in [13.0, 20.0, 14.0]:
		var own := make({time_of_day = hour})
		schedule.cycle = own
		equal(schedule.get_current(), "closed" if hour == 20.0 else "lunch")
		own.free()


func test_with_no_cycle_to_ask_it_warns_once():
	expect_warning("no cycle to ask")
	equal([schedule.get_current(), schedule.get_at(0.0)], ["closed", "closed"])


func test_a_sibling_that_is_ready_first_can_ask():
	go_to("13:00")
	var shop := Node.new()
	var keeper := Node.new()
	var answers := []
	keeper.ready.connect(func(): answers.append(schedule.get_current()))
	shop.add_child(keeper)
	shop.add_child(schedule)
	add_child(shop)
	equal(answers, ["lunch"])


func test_a_shorter_day_gives_one_error_and_the_period_never_applies():
	schedule.periods.append(period("breakfast", {from_hour = 2.0, to_hour = 3.0}))
	add_child(schedule)
	expect_error("periods[0] (lunch): from_hour must be from 0 to 10")
	cycle.calendar = calendar_of({hours_per_day = 10})
	await frames(2)
	cycle.speed = 2.0
	cycle.advance(10 * HOUR_SECONDS)
	await frames(2)
	equal([changes, schedule.get_seconds_until("lunch")], [["closed", "breakfast", "closed"], INF])
	cycle.calendar = null
	go_to("13:00")
	equal(schedule.get_current(), "lunch")


func test_each_other_condition_that_no_longer_fits_is_named():
	var roomy := calendar_of(
		{festivals = [festival("Fair", 1, 1)], moons = [moon("A", 9), moon("B", 7)]}
	)
	var small := calendar_of(
		{month_lengths = [10, 10], weekday_names = ["A", "B"], season_names = ["A", "B"]}
	)
	add_child(schedule)
	var faults := {
		"to_day": {to_day = 20},
		"to_month": {to_month = 12},
		"weekdays": {weekdays = 127},
		"seasons": {seasons = 15},
		"each of festivals": {festivals = ["Fair"]},
		"moon": {moon = 1},
	}
	for fault in faults:
		cycle.calendar = roomy
		cycle.set_datetime(1, 1, 1, 12)
		schedule.periods = [period("open", faults[fault])]
		equal(schedule.get_current(), "open", fault)
		expect_error("periods[0] (open): " + fault)
		cycle.calendar = small
		equal(schedule.get_current(), "closed", fault)
		await frames(1)


func test_a_script_may_change_the_calendar_and_then_fit_the_periods():
	add_child(schedule)
	cycle.calendar = calendar_of({hours_per_day = 10})
	schedule.periods[0].from_hour = 5.0
	schedule.periods[0].to_hour = 7.0
	await frames(2)
	cycle.time_of_day = 6.0
	equal(changes[-1], "lunch")


func test_a_switch_is_not_on_all_day():
	var by_period := add_lamp({only_during = schedule.periods[0]})
	var by_hours := add_lamp(
		{switch_by = DayNightSwitch.SwitchBy.HOURS, on_hour = 12.0, off_hour = 17.0}
	)
	expect_error("DayNightSwitch: the new calendar doesn't fit only_during (lunch)")
	expect_warning("The day has 10 hours")
	cycle.calendar = calendar_of({hours_per_day = 10})
	await frames(1)
	expect_error("DayNightSwitch: only_during (late)")
	var late := add_lamp({only_during = period("late", {from_hour = 12.0})})
	for _hour in 10:
		cycle.advance(HOUR_SECONDS)
		await frames(2)
		equal([by_period.visible, by_hours.visible, late.visible], [false, false, false])
