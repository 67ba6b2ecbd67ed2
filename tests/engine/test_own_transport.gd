extends "res://support/clock_suite.gd"
## Snapshots carried by the game itself. `cycle` is the client.

const DELAY_TICKS = 9
## Half a real second. A client lags by the delay, and waits where it has run ahead.
const GAP_SECONDS = 15.0

var server: DayNightCycle
var server_passage := []
var in_flight := []
var sent_bytes := 0


func before_each():
	await start()
	server = make({day = 10, time_of_day = 21.5, latitude = 50.0, time_zone = "Europe/Berlin"})
	add_child(server)
	for signal_name in ["sun_rose", "sun_set"]:
		server.connect(signal_name, func(): server_passage.append([signal_name]))
	for signal_name in ["day_started", "alarm_fired"]:
		server.connect(signal_name, func(it): server_passage.append([signal_name, it]))
	require_equal(cycle.apply_sync_snapshot(server.get_sync_snapshot()), OK)


## Runs the game with a link that delivers each snapshot late, and twice.
func carry(tick_count: int) -> void:
	for _tick in tick_count:
		await ticks(1)
		in_flight.append(server.poll_sync_snapshot())
		sent_bytes += in_flight[-1].size()
		var arrived: PackedByteArray = (
			in_flight.pop_front() if in_flight.size() > DELAY_TICKS else []
		)
		for _copy in 2 if arrived else 0:
			require_equal(cycle.apply_sync_snapshot(arrived), OK)


func settle() -> void:
	server.paused = true
	await carry(120)
	require(absf(cycle.total_seconds - server.total_seconds) <= GAP_SECONDS, "the clocks agree")


func test_joining_is_one_jump_that_brings_the_settings():
	equal([cycle.is_following_server(), server.is_following_server()], [true, false])
	equal([reading(), cycle.latitude], ["2025-04-10 21:30:00", 50.0])
	equal(cycle.time_zone, "Europe/Berlin")
	equal([heard_of("time_jumped").size(), passage_heard()], [1, []])


func test_sleeps_lapses_and_jumps_give_the_servers_passage_signals():
	server.schedule_daily("owl", 2)
	server.advance_to(7)
	await carry(30)
	server.set_datetime(2025, 12, 24, 12)
	server.fast_forward_to(12, 0, 1.0)
	await carry(30)
	check(cycle.is_fast_forwarding())
	await carry(60)
	await settle()
	equal(server_passage.size(), 6)
	equal(passage_heard(), server_passage)
	equal(heard_of("fast_forward_finished"), [["fast_forward_finished", true]])
	equal(heard_of("time_jumped").size(), 2)


func test_festivals_new_alarms_and_the_speed_of_twilight_reach_the_client():
	for peer in [server, cycle]:
		peer.calendar = preset("three_moons")
	server.set_datetime(1, 2, 29)
	server.twilight_speed = 0.5
	await carry(30)
	server.schedule_monthly("rent", 30, 9)
	server.schedule_festival("dance", "Blossom Day", 20)
	server.schedule_moon_phase("wolves", 0.5)
	server.schedule_sun_altitude("heat", 30.0, true)
	server.advance(3 * DAY_SECONDS)
	await settle()
	for id in ["rent", "dance", "wolves", "heat"]:
		check(["alarm_fired", id] in heard, id)
	equal(heard_of("alarm_fired"), server_passage.filter(func(it): return it[0] == "alarm_fired"))
	equal(
		[heard_of("festival_started"), cycle.twilight_speed],
		[[["festival_started", "Blossom Day"]], 0.5]
	)


func test_an_alarm_scheduled_on_both_sides_fires_once():
	for peer in [server, cycle]:
		peer.schedule_daily("both", 22)
	cycle.schedule_daily("local", 23)
	server.advance_to(23, 30)
	await settle()
	equal(passage_heard(), [["alarm_fired", "both"], ["alarm_fired", "local"]])


func test_whatever_stops_the_server_stops_the_client():
	var switches := [
		func(stops): server.paused = stops,
		func(stops): server.call("hold" if stops else "release", "menu"),
		func(stops): server.set_physics_process(not stops),
		func(stops): server.process_mode = PROCESS_MODE_DISABLED if stops else PROCESS_MODE_INHERIT,
	]
	for switch in switches:
		switch.call(true)
		await carry(120)
		equal(cycle.get_rate(), 0.0)
		near(cycle.total_seconds, server.total_seconds, GAP_SECONDS)
		switch.call(false)
		await carry(120)
		equal(cycle.get_rate(), 30.0)


func test_a_clients_hold_has_no_effect():
	cycle.hold("menu")
	await carry(180)
	near(cycle.total_seconds, server.total_seconds, GAP_SECONDS)


func test_the_servers_time_scale_counts_once():
	Engine.time_scale = 2.0
	await carry(180)
	near(await seconds_in(60), 60.0, 0.001)


func test_an_idle_server_sends_little():
	await carry(60 * 60)
	check(sent_bytes > 0 and sent_bytes < 50 * 60, str(sent_bytes))
	near(cycle.total_seconds, server.total_seconds, GAP_SECONDS)


func test_a_late_snapshot_is_ignored():
	var late := server.get_sync_snapshot()
	server.advance(HOUR_SECONDS)
	await settle()
	var before := observe()
	equal(cycle.apply_sync_snapshot(late), OK)
	await ticks(60)
	equal(observe(), before)


func test_a_damaged_or_foreign_snapshot_is_refused():
	server.time_of_day = 3.0
	var sound := server.get_sync_snapshot()
	var flipped := sound.duplicate()
	flipped[20] ^= 1
	for bytes in [PackedByteArray(), sound.slice(0, -1), flipped]:
		refuses("damaged", cycle.apply_sync_snapshot.bind(bytes), ERR_INVALID_DATA)
	for value in [null, "text", Array(sound)]:
		refuses("PackedByteArray", cycle.apply_sync_snapshot.bind(value), ERR_INVALID_DATA)
	server.calendar = preset("four_seasons")
	var foreign := server.get_sync_snapshot()
	refuses("another calendar", cycle.apply_sync_snapshot.bind(foreign), ERR_INVALID_DATA)


func test_a_client_refuses_changes_until_it_stops_following():
	var changes := [
		cycle.advance.bind(60),
		cycle.advance_to.bind(6),
		cycle.fast_forward_to.bind(6, 0, 1.0),
		cycle.set_datetime.bind(2030, 1, 1),
		cycle.load_state.bind(cycle.save_state()),
	]
	for change in changes:
		refuses("only the authority", change, ERR_UNAUTHORIZED)
	var values := {time_of_day = 1.0, speed = 2.0, paused = true, latitude = 1.0}
	for property in values:
		refuses_value(property, values[property], "only the authority")
	cycle.stop_following_server()
	equal([cycle.is_following_server(), cycle.advance(60)], [false, OK])
	near(await seconds_in(60), 30.0, 0.001)


func test_a_burst_comes_whole_in_small_messages_though_every_third_is_lost():
	server.sync_message_bytes = 1200
	server.paused = true
	server.schedule_every("drip", 10)
	server.advance_to(7)
	var sizes := []
	for _tick in 600:
		await ticks(1)
		var snapshot := server.poll_sync_snapshot()
		if snapshot:
			sizes.append(snapshot.size())
			if sizes.size() % 3:
				require_equal(cycle.apply_sync_snapshot(snapshot), OK)
	check(server_passage.size() > 3400 and passage_heard() == server_passage)
	check(sizes.max() <= 1200)
