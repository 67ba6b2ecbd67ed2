extends "res://support/worlds_suite.gd"
## Long lists of periods, batches of edits, and a town of switches. It is a Tuesday at 08:00.

var changes := []


func before_each():
	await start_paused()


func add_schedule(periods: Array) -> DayNightSchedule:
	var schedule := DayNightSchedule.new()
	schedule.periods.assign(periods)
	schedule.current_changed.connect(changes.append)
	add_child(schedule)
	return schedule


func tiles(count: int) -> Array:
	var tile := func(index):
		var hours := {from_hour = 24.0 * index / count, to_hour = 24.0 * (index + 1) / count}
		return period("tile %d" % index, hours)
	return range(count).map(tile)


func test_an_id_that_is_hidden_or_has_no_date_never_comes_and_a_rare_one_does():
	var sky := {phases = DayNightPeriod.NIGHT, moon_phases = DayNightPeriod.FULL_MOON}
	var leap_day := {from_month = 2, from_day = 29, to_day = 29, priority = 1}
	var others := [
		period("hidden", sky.merged({weather_kinds = DayNightPeriod.CLEAR})),
		period("no date", leap_day.merged({seasons = DayNightPeriod.SUMMER})),
		period("leap day", leap_day),
	]
	var schedule := add_schedule(tiles(960) + others)
	equal(["hidden", "no date", ""].map(schedule.get_seconds_until), [INF, INF, INF])
	cycle.advance(schedule.get_seconds_until("leap day"))
	equal([reading(), changes[-1]], ["2028-02-29 00:00:00", "leap day"])


func test_too_many_periods_give_one_error_and_the_last_good_list_stays():
	var schedule := add_schedule([period("open")])
	expect_error("DayNightSchedule: the number of periods must be from 0 to 1000")
	schedule.periods.assign(tiles(1001))
	equal(schedule.get_current(), "open")


func test_an_edit_checks_only_its_own_period_and_the_next_query_sees_it():
	var periods := tiles(480)
	var schedule := add_schedule(periods)
	for each in periods:
		each.id = each.id.to_upper()
	equal([schedule.get_current(), changes], ["TILE 160", ["tile 160", "TILE 160"]])
	expect_error("periods[0] (TILE 0): from_month")
	periods[0].from_month = 13
	# Checking the whole list would log that error again with each of these.
	for each in periods.slice(1):
		each.id = each.id.to_lower()
	equal(schedule.get_current(), "TILE 160")
	periods[0].from_month = 0
	equal(changes.slice(2), ["tile 160"])


func test_a_list_that_is_filled_in_between_edits_is_taken_in_once():
	var schedule := add_schedule([period("first")])
	for index in 100:
		schedule.periods.append(period(""))
		schedule.periods[-1].priority = index + 1
		schedule.periods[-1].id = str(index)
	await frames(1)
	equal(changes, ["first", "99"])
	schedule.periods.pop_back()
	schedule.periods[0].id = "last"
	equal([schedule.get_current(), changes], ["98", ["first", "99", "98"]])


func test_a_new_entry_is_noticed_even_at_the_address_of_a_freed_one():
	cycle.calendar = calendar_of({festivals = [festival("First", 4, 8)]})
	var schedule := add_schedule([period("First")])
	for index in 20:
		schedule.periods.clear()
		schedule.periods.append(period(str(index)))
		cycle.calendar.festivals.clear()
		cycle.calendar.festivals.append(festival(str(index), 4, 8))
		equal([schedule.get_current(), cycle.get_festival()], [str(index), str(index)])


func test_a_town_starts_its_fades_over_a_few_frames_and_all_are_then_in_step():
	var lights := []
	for _index in 1000:
		lights.append(OmniLight3D.new())
		lights[-1].add_child(DayNightSwitch.new())
		lights[-1].get_child(0).switched.connect(changes.append)
		add_child(lights[-1])
	cycle.advance_to(23)
	await frames(1)
	equal([changes.count(true), lights.filter(func(it): return it.visible).size()], [1000, 250])
	await frames(3)
	equal(
		(
			lights
			. filter(func(it): return it.visible and is_equal_approx(it.light_energy, 4 / 60.0))
			. size()
		),
		1000
	)
