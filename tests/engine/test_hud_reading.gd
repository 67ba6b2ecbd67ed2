extends "res://support/hud_suite.gd"
## What the clock HUD says, and when.

enum { BLOSSOM, SUNFLOWER, LEAF, SNOWFLAKE, YEAR_WHEEL }


func before_each():
	await start_paused()


func shown() -> Array:
	return [hud.get_time_text(), hud.get_date_text(), hud.get_lit_block_count()]


func test_twelve_hours_in_steps_of_ten_minutes():
	add_hud({twelve_hour = true, step_minutes = 10})
	var texts := {
		"00:00": "12:00 am", "12:09": "12:00 pm", "12:10": "12:10 pm", "23:59": "11:50 pm"
	}
	for time in texts:
		go_to(time)
		equal(hud.get_time_text(), texts[time])
	hud.twelve_hour = false
	equal(hud.get_time_text(), "23:50")


func test_it_is_right_before_its_first_frame_and_straight_after_a_load():
	go_to("2025-12-24 23:00")
	var night := cycle.save_state()
	go_to("2025-06-21 12:00")
	add_hud()
	equal(shown() + [hud.get_dial_degrees()], ["12:00", "Sat, June 21", 4, 180.0])
	await pass_to(15)
	cycle.load_state(night)
	for _look in 2:
		equal(shown() + [hud.get_dial_degrees()], ["23:00", "Wed, December 24", 6, 345.0])
		equal(uniform("Season", "shape"), SNOWFLAKE)
		equal(uniform("Moon", "value"), cycle.get_moon_phase())
		await frames(10)


func test_refresh_shows_an_advance_before_the_frame_ends():
	add_hud()
	cycle.advance_to(9, 30)
	hud.refresh()
	equal(hud.get_time_text(), "09:30")


func test_date_formats():
	cycle.calendar = preset("four_seasons")
	cycle.set_datetime(1, 1, 1, 9, 0, 0)
	equal(add_hud({date_format = "%Y年%m月%d日"}).get_date_text(), "0001年01月01日")
	var calendar: GameCalendar = cycle.calendar.duplicate()
	calendar.first_weekday = 6
	cycle.calendar = calendar
	cycle.day = 3
	equal(add_hud().get_date_text(), "Mon, Spring 3")
	calendar.month_names = ["[b]%d {0}[/b]", "B", "C", "D"]
	equal(hud.get_date_text(), "Mon, [b]%d {0}[/b] 3", "an edit shows, as plain text")


func test_names_follow_the_language():
	add_hud({twelve_hour = true})
	var german := Translation.new()
	german.locale = "de"
	for pair in [["Tue", "Di"], ["April", "Ostermond"], ["am", "vorm."]]:
		german.add_message(pair[0], pair[1])
	var locale := TranslationServer.get_locale()
	TranslationServer.add_translation(german)
	TranslationServer.set_locale("de")
	await frames(1)
	equal(shown(), ["8:00 vorm.", "Di, Ostermond 8", 3])
	TranslationServer.set_locale(locale)
	TranslationServer.remove_translation(german)


func test_a_block_lights_every_four_hours():
	add_hud()
	for step in [[0, 0, 1], [3, 59, 1], [4, 0, 2], [12, 0, 4], [19, 59, 5], [23, 59, 6]]:
		await pass_to(step[0], step[1])
		equal(hud.get_lit_block_count(), step[2], clock())


func test_the_waking_day_lasts_until_the_next_one_starts():
	cycle.calendar = preset("four_seasons")
	cycle.day_start_hour = 6.0
	cycle.set_datetime(1, 1, 28, 23, 0, 0)
	add_hud({keep_waking_day = true})
	await pass_to(5, 59)
	equal(shown() + [uniform("Season", "shape")], ["05:59", "Sun, Spring 28", 6, BLOSSOM])
	hud.keep_waking_day = false
	equal(shown(), ["05:59", "Mon, Summer 1", 2])
	hud.keep_waking_day = true
	await pass_to(6)
	equal(shown() + [uniform("Season", "shape")], ["06:00", "Mon, Summer 1", 1, SUNFLOWER])


func test_a_new_start_of_the_day_shows_on_a_paused_clock():
	go_to("03:00")
	add_hud({keep_waking_day = true})
	cycle.day_start_hour = 6.0
	await frames(1)
	equal(shown(), ["03:00", "Mon, April 7", 6])


func test_the_dial_eases_for_a_second_the_short_way_across_midnight():
	go_to("23:00")
	add_hud()
	await pass_to(1)
	var turns := []
	for _frame in 62:
		turns.append(wrapf(hud.get_dial_degrees(), -180.0, 180.0))
		await frames(1)
	var sorted := turns.duplicate()
	sorted.sort()
	equal(turns, sorted)
	check(turns[0] >= -15.0 and turns[0] < -10.0 and turns[50] < 14.99, str(turns))
	near(turns[61], 15.0, 1e-4)


func test_the_dial_never_turns_back_behind_a_fast_clock():
	add_hud()
	for _frame in 30:
		var before := hud.get_dial_degrees()
		cycle.advance(3 * HOUR_SECONDS)
		await frames(1)
		check(wrapf(hud.get_dial_degrees() - before, -180.0, 180.0) >= 0.0)
	await frames(61)
	near(hud.get_dial_degrees(), cycle.time_of_day * 15.0, 1e-3)


func test_another_planets_day_week_and_seasons():
	var calendar := GameCalendar.new()
	calendar.month_lengths = [10, 10, 10]
	calendar.weekday_names = ["Sow", "Reap"]
	calendar.season_names = ["Wet", "Dry", "Winter"]
	calendar.hours_per_day = 10
	calendar.minutes_per_hour = 200
	cycle.calendar = calendar
	cycle.set_datetime(1, 2, 2, 7, 57, 0)
	add_hud({step_minutes = 25, date_format = "%A, %K"})
	equal(shown() + [hud.get_dial_degrees()], ["07:050", "Reap, Dry", 5, 261.0])
	var wheel := ["shape", "value", "season_count"].map(func(it): return uniform("Season", it))
	equal(wheel, [YEAR_WHEEL, 1.0, 3.0])
	cycle.month = 3
	equal(uniform("Season", "shape"), SNOWFLAKE)
	expect_error("hours_per_day")
	calendar.hours_per_day = 0
	equal(shown(), ["07:050", "Reap, Winter", 5], "a faulty edit changes nothing")


func test_a_seasons_icon_follows_any_word_of_its_name_in_many_languages():
	var calendar := GameCalendar.new()
	calendar.month_lengths = [10, 10, 10, 10]
	cycle.calendar = calendar
	add_hud()
	for case in [
		[["Herbst", "Winter", "Frühling", "Sommer"], [LEAF, SNOWFLAKE, BLOSSOM, SUNFLOWER]],
		[["Late Fall", "Snowfall"], [LEAF, LEAF, YEAR_WHEEL, YEAR_WHEEL]],
		[["Thaw", "Dry", "Harvest", "Frost"], [BLOSSOM, SUNFLOWER, LEAF, SNOWFLAKE]],
	]:
		calendar.season_names = case[0]
		var shapes := []
		for month in range(1, 5):
			cycle.set_datetime(1, month, 5)
			shapes.append(uniform("Season", "shape"))
		equal(shapes, case[1], str(case[0]))


func test_a_waking_day_starts_with_its_first_whole_minute():
	add_hud({keep_waking_day = true})
	for case in [[6.1, "06:05", "06:06"], [6.3, "06:17", "06:18"], [6.005, "06:00", "06:01"]]:
		cycle.day_start_hour = case[0]
		go_to(case[1])
		equal(hud.get_lit_block_count(), 6, case[1])
		go_to(case[2])
		equal(hud.get_lit_block_count(), 1, case[2])


func test_an_idle_clock_draws_nothing_and_runs_nothing():
	add_hud()
	await pass_to(9)
	await frames(61)
	var work := []
	for node in [hud] + hud.find_children("*", "", true, false):
		check(not node.is_processing() and not node.is_physics_processing())
		if node is CanvasItem:
			node.draw.connect(work.append.bind(node.name))
	hud._refresher.due.connect(work.append)
	cycle.advance(30)
	await frames(30)
	equal([work, get_tree().get_processed_tweens()], [[], []])
	cycle.advance(30 * DAY_SECONDS)
	await frames(1)
	equal([work.count(true), work.count(&"Date")], [1, 1], "a month is read once")


func test_without_a_cycle_it_is_blank_until_one_comes():
	add_hud({show_pause_button = true})
	expect_warning("There is no DayNightCycle")
	cycle.advance(60)
	cycle.free()
	await frames(20)
	equal(shown() + [hud.get_pause_button().disabled], ["--:--", "", 0, true])
	add_child(make({time_of_day = 21.0}))
	equal([hud.get_time_text(), hud.get_dial_degrees()], ["21:00", 315.0])


func test_a_copy_shows_its_own_cycle():
	var other := make({time_of_day = 3.0})
	add_child(other)
	var copy: DayNightClock = add_hud().duplicate()
	add_child(copy)
	copy.cycle = other
	equal([hud.get_time_text(), copy.get_time_text()], ["08:00", "03:00"])
	equal(copy.get_child_count(true), hud.get_child_count(true))


func test_bad_values_are_refused():
	add_hud()
	for bad in [
		["step_minutes", 0, "step_minutes must be"],
		["size_scale", NAN, "size_scale must be"],
		["speed_steps", [] as Array[float], "speed_steps must be"],
		["date_format", "%Q", 'unknown code "%Q"'],
	]:
		var before = hud.get(bad[0])
		expect_error(bad[2])
		hud.set(bad[0], bad[1])
		equal(hud.get(bad[0]), before)
	await pass_to(9)
	equal(shown(), ["09:00", "Tue, April 8", 3])
