extends "res://support/cycle_suite.gd"
## The node in Godot's physics step.

const OWN_CALLBACKS = """extends DayNightCycle
var steps := 0
func _ready(): time_of_day = 10.0
func _enter_tree(): pass
func _physics_process(_delta): steps += 1
"""


func test_the_default_is_thirty_times_real_time():
	await start()
	equal(reading(), "2025-04-08 08:00:00")
	await ticks(120)
	equal(reading(), "2025-04-08 08:01:00")
	equal(heard, [["minute_changed", 8, 1]])


func test_the_first_tick_emits_each_display_signal_once_even_while_paused():
	cycle = make({paused = true})
	listen(cycle)
	add_child(cycle)
	equal(heard, [])
	await ticks(3)
	var expected := [
		["year_changed", 2025],
		["season_changed", 0],
		["date_changed", 2025, 4, 8],
		["hour_changed", 8],
		["minute_changed", 8, 0],
		["day_phase_changed", DayNightCycle.PHASE_DAY],
	]
	equal(heard, expected)


func test_a_day_has_no_drift_and_every_minute_at_any_tick_rate():
	for rate in [30, 60]:
		Engine.physics_ticks_per_second = rate
		await frames(2)
		await start({day_length_minutes = 24.0, scene_mode = DayNightCycle.SCENE_NONE})
		heard.clear()
		near(await seconds_in(1440 * rate), 86400.0, 0.001)
		equal(heard_of("minute_changed").size(), 1440)
		cycle.free()


func test_tree_pause_and_time_scale():
	await start()
	get_tree().paused = true
	equal(await seconds_in(3600), 0.0)
	equal(reading(), "2025-04-08 08:00:00")
	get_tree().paused = false
	Engine.time_scale = 0.5
	await frames(1)
	near(await seconds_in(60), 15.0, 0.001)


func test_process_mode():
	await start({process_mode = Node.PROCESS_MODE_ALWAYS})
	get_tree().paused = true
	near(await seconds_in(60), 30.0, 0.001)
	cycle.process_mode = Node.PROCESS_MODE_DISABLED
	equal(await seconds_in(60), 0.0)


func test_set_physics_process_before_and_after_entering_the_tree():
	cycle = make()
	cycle.set_physics_process(false)
	add_child(cycle)
	equal(await seconds_in(60), 0.0)
	cycle.set_physics_process(true)
	near(await seconds_in(60), 30.0, 0.001)
	cycle.set_physics_process(false)
	equal(await seconds_in(60), 0.0)


func test_physics_priority_orders_two_cycles():
	var order := []
	for priority in [5, -5]:
		var one := make(
			{process_physics_priority = priority, scene_mode = DayNightCycle.SCENE_NONE}
		)
		one.hour_changed.connect(func(_hour): order.append(priority))
		add_child(one)
	await ticks(1)
	equal(order, [-5, 5])


func test_a_script_with_its_own_callbacks_keeps_ticking():
	var script := GDScript.new()
	script.source_code = OWN_CALLBACKS
	script.reload()
	cycle = script.new()
	add_child(cycle)
	await ticks(120)
	equal(reading(), "2025-04-08 10:01:00")
	equal(cycle.get("steps"), 120)


func test_it_keeps_its_time_when_moved_in_the_tree():
	await start()
	await ticks(60)
	remove_child(cycle)
	equal(await seconds_in(60), 0.0)
	add_child(cycle)
	await ticks(60)
	equal(heard, [["minute_changed", 8, 1]])


func test_a_duplicate_runs_apart_at_the_same_rate():
	await start({time_of_day = 12.0, speed = 2.0, multiplayer_sync = true})
	var twin: DayNightCycle = cycle.duplicate(0)
	add_child(twin)
	cycle.paused = true
	await ticks(60)
	equal([twin.format("%H:%M"), cycle.format("%H:%M")], ["12:01", "12:00"])
	equal(twin.get_child_count(true), cycle.get_child_count(true))
	equal(twin.get_child_count(), 0)
