extends "res://bench/scaling.gd"
## Prints what many switches, schedules, periods and festivals cost.


func _initialize() -> void:
	await process_frame
	print("%-60s %10s %10s" % ["Schedules and switches, in ms:", "1 x", "10 x"])
	await _report("1,000 switches, an advance of 1 day", _advance_switches.bind(1))
	await _report("1,000 switches, an advance of 30 days", _advance_switches.bind(30))
	await _report("1,000 switches, two frames in which all start to fade", _change_switches)
	await _report("Adding 1,000 schedules of three periods", _add_schedules)
	await _report(
		"1,000 schedules, a day in which each changes twice",
		_use_schedules.bind("advance", DAY_SECONDS)
	)
	await _report(
		"1,000 schedules, a jump that changes each", _use_schedules.bind("set_time_of_day", 12.0)
	)
	await _report("2,000 schedules that change at one instant", _change_schedules_at_once)
	await _report("1,000 schedules, and 10 forced spells", _force_among_schedules)
	for kind in ["hours", "phases", "noon", "daylight", "dawn", "snow", "months", "no date"]:
		await _report("100 periods, an id that never comes: " + kind, _search_in_vain.bind(kind))
	await _report("Editing each of 50 periods, and a query", _edit_periods)
	await _report("Appending 100 periods and filling each in, and a query", _fill_schedule)
	await _report("Renaming each of 100 festivals, and a query", _rename_festivals)
	await _report("100 frames after reading the lists of 100 periods", _frames_after_reading)
	quit()


## The switches turn on at different minutes of the evening.
func _street(count: int) -> DayNightCycle:
	var cycle := _clock()
	for index in count:
		var switch := DayNightSwitch.new()
		switch.cycle = cycle
		switch.switch_by = DayNightSwitch.SwitchBy.HOURS
		switch.on_hour = 17.0 + index % 180 / 60.0
		var lamp := Node2D.new()
		lamp.add_child(switch)
		cycle.add_child(lamp)
	return cycle


## The shops open at different minutes of the morning.
func _add_shops(cycle: DayNightCycle, count: int) -> void:
	for index in count:
		var periods: Array[DayNightPeriod] = [
			DayNightPeriod.new(), DayNightPeriod.new(), DayNightPeriod.new()
		]
		periods[0].weekdays = 1 << Time.WEEKDAY_SUNDAY
		periods[1].seasons = 1 << DayNightCycle.SEASON_WINTER
		periods[2].id = "open"
		periods[2].from_hour = 9.0 + index % 120 / 60.0
		periods[2].to_hour = 17.0
		var schedule := DayNightSchedule.new()
		schedule.periods = periods
		cycle.add_child(schedule)


func _add_schedules(factor: int) -> int:
	var cycle := _clock()
	var started_usec := Time.get_ticks_usec()
	_add_shops(cycle, 1000 * factor)
	await process_frame
	var usec := Time.get_ticks_usec() - started_usec
	cycle.free()
	return usec


func _use_schedules(factor: int, method: String, argument: Variant) -> int:
	var cycle := _clock()
	_add_shops(cycle, 1000 * factor)
	await process_frame
	await physics_frame
	var usec := _usec_of(Callable(cycle, method).bind(argument))
	cycle.free()
	return usec


func _add_schedule(cycle: DayNightCycle, periods: Array) -> DayNightSchedule:
	var schedule := DayNightSchedule.new()
	schedule.periods.assign(periods)
	cycle.add_child(schedule)
	return schedule


func _period(properties: Dictionary) -> DayNightPeriod:
	var period := DayNightPeriod.new()
	for property in properties:
		period.set(property, properties[property])
	return period


func _change_schedules_at_once(factor: int) -> int:
	var cycle := _clock()
	for _index in 2000 * factor:
		_add_schedule(cycle, [_period({id = "open", from_hour = 8.5, to_hour = 17.0})])
	await process_frame
	await physics_frame
	var usec := _usec_of(cycle.advance.bind(1800.0))
	cycle.free()
	return usec


func _force_among_schedules(factor: int) -> int:
	var cycle := _clock()
	var weather := DayNightWeather.new()
	cycle.add_child(weather)
	_add_shops(cycle, 1000 * factor)
	await process_frame
	await physics_frame
	var force_all := func():
		for day in 10:
			weather.force(DayNightWeather.RAIN, cycle.total_seconds + day * DAY_SECONDS, 3600.0)
	var usec := _usec_of(force_all)
	cycle.free()
	return usec


## Periods with all kinds of conditions. A few of them hide the wanted one, unless it has no date.
func _search_in_vain(factor: int, kind: String) -> int:
	var cycle := _clock()
	cycle.add_child(DayNightWeather.new())
	var sky := {phases = 0b1011, moon_phases = 0b10001, weather_kinds = 0b110001}
	var rows := [sky.merged({id = "wanted", priority = -1})]
	match kind:
		"hours":
			rows += range(24).map(func(it): return {from_hour = it, to_hour = it + 1})
		"phases":
			rows += range(4).map(func(it): return {phases = 1 << it})
		"noon":
			rows[0].merge({from_hour = 11.0, to_hour = 13.0, phases = 0}, true)
			rows.append({phases = DayNightPeriod.DAY})
		"daylight":
			rows[0] = {id = "wanted", priority = -1, from_hour = 7.5, to_hour = 16.5}
			rows.append({phases = DayNightPeriod.DAY})
		"dawn":
			rows[0] = {id = "wanted", priority = -1, phases = DayNightPeriod.DAWN}
			rows.append({from_hour = 2.0, to_hour = 11.0})
		"snow":
			rows[0] = {id = "wanted", priority = -1, weather_kinds = DayNightPeriod.SNOW}
			rows[0].seasons = DayNightPeriod.SUMMER
		"months":
			rows += range(12).map(func(it): return {from_month = it + 1})
		"no date":
			rows[0].merge({from_month = 1, seasons = DayNightPeriod.SUMMER})
	for index in 100 * factor - rows.size():
		var hours := {from_hour = index * 7 % 1440 / 60.0, to_hour = index % 24}
		var days := {weekdays = index % 128, from_month = index % 13, to_day = index % 28}
		rows.append(hours.merged(days).merged({phases = index % 15 + 1, moon_phases = index % 256}))
	var schedule := _add_schedule(cycle, rows.map(_period))
	var usec := _usec_of(schedule.get_seconds_until.bind("wanted"))
	if is_finite(schedule.get_seconds_until("wanted")):
		push_error("The wanted id comes: " + kind)
	cycle.free()
	return usec


func _edit_periods(factor: int) -> int:
	var cycle := _clock()
	var periods := range(50 * factor).map(func(it): return _period({id = str(it)}))
	var schedule := _add_schedule(cycle, periods)
	var edit_all := func():
		for period in periods:
			period.from_hour = 20.0
		schedule.get_current()
	var usec := _usec_of(edit_all)
	cycle.free()
	return usec


func _fill_schedule(factor: int) -> int:
	var cycle := _clock()
	var schedule := _add_schedule(cycle, [])
	var periods := range(100 * factor).map(func(_it): return DayNightPeriod.new())
	var fill := func():
		for period in periods:
			schedule.periods.append(period)
			period.id = "open"
			period.from_hour = 20.0
		schedule.get_current()
	var usec := _usec_of(fill)
	cycle.free()
	return usec


func _rename_festivals(factor: int) -> int:
	var cycle := _clock()
	var calendar := GameCalendar.new()
	calendar.festivals = range(100 * factor).map(func(_it): return DayNightFestival.new())
	cycle.calendar = calendar
	var rename_all := func():
		for index in 100 * factor:
			calendar.festivals[index].name = str(index)
		cycle.get_festival()
	var usec := _usec_of(rename_all)
	cycle.free()
	return usec


func _frames_after_reading(factor: int) -> int:
	var cycle := _clock()
	var schedule := _add_schedule(cycle, range(100 * factor).map(func(_it): return _period({})))
	for period in schedule.periods:
		period.festivals.size()
	await process_frame
	var started_usec := Time.get_ticks_usec()
	for _frame in 100:
		await process_frame
	var usec := Time.get_ticks_usec() - started_usec
	cycle.free()
	return usec


## It includes the next frame, in which the switches would react.
func _advance_switches(factor: int, days: int) -> int:
	return await _usec_to_next_frame(_street(1000 * factor), days * DAY_SECONDS)


func _change_switches(factor: int) -> int:
	return await _usec_to_next_frame(_street(1000 * factor), DAY_SECONDS / 2.0)


func _usec_to_next_frame(cycle: DayNightCycle, game_seconds: float) -> int:
	for _frame in 3:
		await process_frame
	var started_usec := Time.get_ticks_usec()
	cycle.advance(game_seconds)
	for _frame in 2:
		await process_frame
	var usec := Time.get_ticks_usec() - started_usec
	cycle.free()
	return usec
