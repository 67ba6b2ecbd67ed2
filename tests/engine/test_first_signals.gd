extends "res://support/worlds_suite.gd"
## A parent that connects in its `_ready` gets the first signal. It is 10:00, and shops open at 9.

var early := []
var late := []


func before_each():
	await start_paused({time_of_day = 10.0})


func after_each():
	get_tree().paused = false


## A shop with a schedule and a switch, which it connects to when it is ready.
func make_shop(before_connecting := func(): pass) -> Node:
	var shop := Node.new()
	var schedule: DayNightSchedule = filled(DayNightSchedule.new(), {default_id = "closed"})
	schedule.periods = [period("open", {from_hour = 9.0, to_hour = 17.0})]
	var switch: DayNightSwitch = filled(
		DayNightSwitch.new(),
		{switch_by = DayNightSwitch.SwitchBy.HOURS, on_hour = 9.0, off_hour = 17.0}
	)
	shop.add_child(schedule)
	shop.add_child(switch)
	schedule.current_changed.connect(func(id): early.append(id))
	switch.switched.connect(func(is_on): early.append(is_on))
	shop.ready.connect(
		func():
			before_connecting.call()
			schedule.current_changed.connect(func(id): late.append(id))
			switch.switched.connect(func(is_on): late.append(is_on))
	)
	return shop


func test_in_a_scene_with_its_own_cycle_each_listener_hears_once():
	var level := Node.new()
	level.add_child(make_shop())
	level.add_child(make({time_of_day = 10.0}))
	add_child(level)
	equal(early, ["open", true], "at once")
	await frames(3)
	equal([early, late], [["open", true], ["open", true]])


func test_in_a_shop_that_is_added_while_the_clock_and_the_tree_are_paused():
	get_tree().paused = true
	add_child(make_shop())
	await frames(2)
	equal(late, ["open", true])


func test_after_a_jump_in_ready_the_listener_hears_the_present_state():
	add_child(make_shop(go_to.bind("20:00")))
	await frames(2)
	equal([early, late], [["open", true, false, "closed"], ["closed", false]])


func test_a_change_after_connecting_is_not_told_twice():
	add_child(make_shop())
	go_to("20:00")
	await frames(2)
	equal(late, [false, "closed"])


func test_an_await_gets_it_and_a_later_frame_does_not():
	var shop := make_shop()
	add_child(shop)
	equal(await shop.get_child(0).current_changed, "open")
	await frames(1)
	var later := []
	shop.get_child(0).current_changed.connect(func(id): later.append(id))
	await frames(2)
	equal(later, [])


func test_a_shop_may_be_freed_in_its_first_frame_or_by_its_first_signal():
	var shop := make_shop()
	add_child(shop)
	shop.free()
	shop = make_shop()
	add_child(shop)
	shop.get_child(0).current_changed.connect(func(_id): shop.free())
	shop.get_child(0).current_changed.connect(func(_id): late.append("after"))
	await frames(2)
	equal(late, ["open"])


func test_a_finder_that_is_made_when_its_node_is_ready_tells_its_cycle():
	var finder := DayNightCycleFinder.new(self)
	finder.cycle_changed.connect(func(found): late.append(found))
	await frames(2)
	equal(late, [cycle])


func test_a_late_listener_may_ask_for_the_signals_source():
	await start_paused()
	var shop := DayNightSchedule.new()
	shop.cycle = cycle
	add_child(shop)
	var sources := []
	# Godot 4.4 has no CONNECT_APPEND_SOURCE_OBJECT.
	shop.current_changed.connect(func(_id, source): sources.append(source), 16)
	await frames(2)
	equal(sources, [shop])
