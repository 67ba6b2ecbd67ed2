extends "res://support/clock_suite.gd"
## The node and its resources, made, read and changed away from the main thread.

const Stepper = preload("res://support/stepper.gd")
const WRONG_THREAD = "on this thread, so nothing has changed"


func on_worker(work: Callable) -> Variant:
	var worker := Thread.new()
	worker.start(work)
	return worker.wait_to_finish()


## Two workers call `read` again and again while this thread calls `write` so many times.
func write_while_workers_read(read: Callable, write: Callable, count: int) -> void:
	var is_done := [false]
	var workers := [Thread.new(), Thread.new()]
	var keep_reading := func():
		while not is_done[0]:
			read.call()
	for worker in workers:
		worker.start(keep_reading)
	for index in count:
		write.call(index)
	is_done[0] = true
	for worker in workers:
		worker.wait_to_finish()


func add_sub_thread_group() -> Node:
	var group := Node3D.new()
	group.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	add_child(group)
	return group


func test_scenes_load_and_instantiate_on_a_worker_thread():
	var path := "user://threaded_%d.tscn" % OS.get_process_id()
	var authored := make({calendar = preset("four_seasons").duplicate(), year = 3, month = 2})
	var packed := PackedScene.new()
	packed.pack(authored)
	authored.free()
	equal(ResourceSaver.save(packed, path), OK)
	# Not load_threaded_request, with which the engine now and then leaks an object of its own.
	var loader := Thread.new()
	loader.start(func(): return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
	var scene: PackedScene = loader.wait_to_finish()
	var workers := [Thread.new(), Thread.new(), Thread.new()]
	var build := func():
		for _spare in 300:
			scene.instantiate().free()
		return scene.instantiate()
	for worker in workers:
		worker.start(build)
	for worker in workers:
		cycle = worker.wait_to_finish()
		add_child(cycle)
		await ticks(120)
		equal(cycle.format("%B %-d %Y %H:%M"), "Summer 8 0003 08:01")
	DirAccess.remove_absolute(path)


func test_a_worker_builds_a_schedule_and_edits_a_moon():
	await start_paused({calendar = preset("three_moons").duplicate(true)})
	var build := func():
		cycle.calendar.moons[1].name = "Cinder"
		var made := DayNightSchedule.new()
		made.periods = [DayNightPeriod.new()]
		made.periods[0].id = "always"
		return made
	var schedule: DayNightSchedule = on_worker(build)
	add_child(schedule)
	await frames(1)
	equal([cycle.get_moons()[1].name, schedule.get_current()], ["Cinder", "always"])


func test_workers_read_while_a_setter_and_its_handler_write():
	cycle = make({paused = true})
	add_child(cycle)
	cycle.time_jumped.connect(func(_from, _to): cycle.cloud_cover = cycle.hour / 32.0)
	var lost := []
	var write := func(index):
		cycle.time_of_day = index % 24
		if cycle.hour != index % 24 or cycle.cloud_cover != cycle.hour / 32.0:
			lost.append(index)
	write_while_workers_read(func(): return cycle.year, write, 10000)
	equal(lost, [])


func test_workers_read_a_resource_while_it_is_edited():
	var calendar := GameCalendar.new()
	var style := SkyStyle.new()
	cycle = make({paused = true, calendar = calendar, sky_style = style})
	add_child(cycle)
	var follow_tilt := func():
		cycle.sky_style.saturation = cycle.calendar.axial_tilt / 64.0
		if cycle.calendar.spring_equinox_day != int(cycle.calendar.axial_tilt):
			cycle.calendar.spring_equinox_day = int(cycle.calendar.axial_tilt)
	calendar.changed.connect(follow_tilt)
	var lost := []
	var write := func(index):
		calendar.axial_tilt = index % 64
		if [style.saturation * 64.0, calendar.spring_equinox_day] != [index % 64 * 1.0, index % 64]:
			lost.append(index)
	write_while_workers_read(func(): return [calendar.axial_tilt, style.saturation], write, 500)
	equal(lost, [])


func test_every_query_gives_a_worker_the_main_threads_answer():
	await start_paused({scene_mode = DayNightCycle.SCENE_3D})
	cycle.schedule_daily("lunch", 12)
	var samples := {
		TYPE_INT: 3,
		TYPE_FLOAT: 3.0,
		TYPE_STRING: "%A %B",
		TYPE_VECTOR2: Vector2.ONE,
		TYPE_VECTOR3: Vector3.UP,
		TYPE_DICTIONARY: cycle.get_datetime_dict(),
	}
	var is_query := func(it):
		return it.name.get_slice("_", 0) in ["get", "is", "has", "format", "save"]
	var queries := ClassDB.class_get_method_list("DayNightCycle", true).filter(is_query)
	check(queries.size() > 90)
	for query in queries:
		var ask := cycle.callv.bind(query.name, query.args.map(func(it): return samples[it.type]))
		if query.name == "get_active_environment":
			expect_error(WRONG_THREAD)
			equal(on_worker(ask), null)
		elif query.name == "get_sync_snapshot":
			check(on_worker(ask).size() > 0)
		else:
			equal(ask.call(), on_worker(ask), query.name)


func test_a_worker_may_not_move_the_clock():
	await start_paused()
	var snapshot := cycle.get_sync_snapshot()
	var changes := [
		cycle.advance.bind(10 * DAY_SECONDS),
		cycle.advance_to.bind(6),
		cycle.fast_forward_to.bind(6, 0, 1.0),
		cycle.set_datetime.bind(2030, 1, 1),
		cycle.set_datetime_string.bind("noon"),
		cycle.load_state.bind(cycle.save_state()),
		cycle.apply_sync_snapshot.bind(snapshot),
	]
	for change in changes:
		refuses(WRONG_THREAD, on_worker.bind(change), ERR_UNAVAILABLE)
	var values := {
		time_of_day = 1.0,
		timeline_hours = 30.0,
		latitude = 1.0,
		moon_every_night = true,
		follow_system_clock = true,
		multiplayer_sync = true,
		calendar = preset("four_seasons"),
	}
	for property in values:
		var assign := cycle.call.bind("set_" + property, values[property])
		refuses(WRONG_THREAD, on_worker.bind(assign), null)
	on_worker(func(): cycle.advance.call_deferred(10 * DAY_SECONDS))
	await frames(1)
	equal(heard_of("day_started").size(), 10)


func test_a_workers_other_changes_work_and_signal_on_the_main_thread():
	var calendar := GameCalendar.new()
	await start_paused({calendar = calendar, time_of_day = 12.0})
	var threads := []
	var note_thread := func(): threads.append(OS.get_thread_caller_id())
	cycle.settings_changed.connect(note_thread)
	var change := func():
		cycle.scene_mode = DayNightCycle.SCENE_3D
		cycle.cloud_cover = 1.0
		cycle.night_brightness = 0.5
		cycle.sky_style = SkyStyle.new()
		cycle.sky_style.haze = 0.9
		cycle.wind = Vector2.ONE
		cycle.speed = 2.0
		cycle.paused = false
		cycle.hold("loading")
		cycle.release("loading")
		cycle.schedule_in("soon", 1)
		cycle.create_timer(1).timeout.connect(note_thread)
		calendar.hours_per_day = 30
	on_worker(change)
	await ticks(5)
	equal([cycle.get_hours_per_day(), heard_of("alarm_fired").size()], [30, 1])
	check(threads.size() >= 2 and threads.count(OS.get_main_thread_id()) == threads.size())
	check(on_worker(cycle.get_active_sun_light) != null, "the scene is driven")


func test_a_node_outside_the_tree_belongs_to_any_thread():
	cycle = make()
	listen(cycle)
	equal(on_worker(cycle.advance.bind(10 * DAY_SECONDS)), OK)
	equal(heard_of("day_started").size(), 10)
	cycle.free()


func test_a_3d_cycle_in_a_sub_thread_group_runs_and_drives_the_scene():
	var sun := DirectionalLight3D.new()
	add_child(sun)
	cycle = make({scene_mode = DayNightCycle.SCENE_3D, speed = 100.0, multiplayer_sync = true})
	var group := add_sub_thread_group()
	group.add_child(cycle)
	var lamp := OmniLight3D.new()
	lamp.add_child(DayNightSwitch.new())
	group.add_child(lamp)
	await ticks(2)
	listen(cycle)
	var morning := sun.global_basis.z
	near(await seconds_in(60), 3000.0, 0.001)
	check(sun.global_basis.z.angle_to(morning) > deg_to_rad(10.0))
	equal([heard_of("minute_changed").size(), lamp.visible], [50, false])
	cycle.advance_to(22)
	await ticks(90)
	check(lamp.visible)


func test_only_a_script_of_the_cycles_own_group_may_advance_it():
	cycle = make({paused = true, scene_mode = DayNightCycle.SCENE_3D})
	var groups := [add_sub_thread_group(), add_sub_thread_group()]
	groups[0].add_child(cycle)
	await ticks(2)
	listen(cycle)
	var results := []
	expect_error(WRONG_THREAD)
	for group in groups:
		var stepper := Stepper.new()
		stepper.step = func(): results.append(cycle.advance(10 * DAY_SECONDS))
		group.add_child(stepper)
		await ticks(1)
		stepper.free()
	equal([results, heard_of("day_started").size()], [[OK, ERR_UNAVAILABLE], 10])


func test_a_lamp_follows_a_jump_that_a_sub_thread_group_makes():
	cycle = make({paused = true, time_of_day = 12.0})
	var group := add_sub_thread_group()
	var lamp := OmniLight3D.new()
	var stepper := Stepper.new()
	lamp.add_child(DayNightSwitch.new())
	group.add_child(cycle)
	add_child(lamp)
	stepper.step = cycle.set_time_of_day.bind(23.0)
	group.add_child(stepper)
	await ticks(2)
	check(lamp.visible)


func test_many_changes_by_a_worker_are_announced_once():
	await start_paused()
	var count := [0]
	cycle.settings_changed.connect(func(): count[0] += 1)
	on_worker(func(): range(1000).map(cycle.set_speed))
	await frames(1)
	equal([cycle.speed, count], [999.0, [1]])


func test_a_2d_sky_and_shadows_can_be_made_on_a_thread_that_the_main_one_waits_for():
	var made: Array = on_worker(func(): return [DayNightSky2D.new(), DayNightShadows2D.new()])
	made[1].add_child(Sprite2D.new())
	add_child(DayNightCycle.new())
	for node: Node in made:
		add_child(node)
	equal(made[1].get_caster_count(), 1)
