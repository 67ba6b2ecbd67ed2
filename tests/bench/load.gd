extends "res://bench/scaling.gd"
## Prints what many alarms, a long absence and a burst of sync cost.


func _initialize() -> void:
	await process_frame
	print("%-60s %10s %10s" % ["Under load, in ms:", "1 x", "10 x"])
	await _report("2,000 handlers that each forget past alarms", _forget_in_handlers)
	await _report("Scheduling 40,000 alarms again after a load", _schedule_after_load)
	await _report("Saving, loading and listing 10,000 alarms", _save_load_and_list)
	await _report("Sending and hearing 14,000 events", _sync_burst)
	await _report_catch_up("36 days away, a label on each minute", 36, 0.0)
	await _report_catch_up("20 days away, an alarm each second", 20, 1.0)
	quit()


func _with_alarms_at_one_instant(count: int) -> DayNightCycle:
	var cycle := _clock()
	for index in count:
		cycle.schedule_in(str(index), 60.0)
	return cycle


func _forget_in_handlers(factor: int) -> int:
	var cycle := _with_alarms_at_one_instant(2000 * factor)
	cycle.alarm_fired.connect(cycle.forget_past_alarms.unbind(1))
	var usec := _usec_of(cycle.advance.bind(60.0))
	cycle.free()
	return usec


func _schedule_after_load(factor: int) -> int:
	var cycle := _with_alarms_at_one_instant(40000 * factor)
	var states := []
	cycle.alarm_fired.connect(func(_id): states.append(cycle.save_state()), CONNECT_ONE_SHOT)
	cycle.advance(60.0)
	cycle.load_state(states[0])
	var schedule_all := func():
		for index in 40000 * factor:
			cycle.schedule_in(str(index), 60.0)
	var usec := _usec_of(schedule_all)
	cycle.free()
	return usec


func _save_load_and_list(factor: int) -> int:
	var cycle := _with_alarms_at_one_instant(10000 * factor)
	var usec := _usec_of(func(): return [cycle.load_state(cycle.save_state()), cycle.get_alarms()])
	cycle.free()
	return usec


## Both ends, and the first copy of each message.
func _sync_burst(factor: int) -> int:
	var server := _clock()
	var client := _clock()
	var heard := []
	client.alarm_fired.connect(heard.append)
	client.apply_sync_snapshot(server.get_sync_snapshot())
	for index in 1000 * factor:
		server.schedule_daily("crop %d" % index, index % 24, index % 59)
	var send_all := func():
		server.advance(14 * DAY_SECONDS)
		while heard.size() < 14000 * factor:
			client.apply_sync_snapshot(server.poll_sync_snapshot())
	var usec := _usec_of(send_all)
	server.free()
	client.free()
	return usec


func _report_catch_up(label: String, days: int, alarm_seconds: float) -> void:
	var longest_msec := []
	var frame_counts := []
	for factor in [1, 10]:
		var frames_usec := await _catch_up(days * factor, alarm_seconds)
		longest_msec.append(frames_usec.max() / 1000.0)
		frame_counts.append(frames_usec.size())
	print("  %-58s %10.2f %10.2f" % ([label + ": longest frame"] + longest_msec))
	print("  %-58s %10d %10d" % ([label + ": count of frames"] + frame_counts))


## How long each frame takes. With an `alarm_seconds` of 0, a label shows each minute instead.
func _catch_up(days: int, alarm_seconds: float) -> Array:
	var cycle := _clock()
	var label := Label.new()
	cycle.add_child(label)
	cycle.total_seconds = Time.get_unix_time_from_system() - days * DAY_SECONDS
	if alarm_seconds:
		cycle.schedule_every("drip", alarm_seconds)
		cycle.alarm_fired.connect(func(_id): pass)
	else:
		cycle.minute_changed.connect(func(_hour, _minute): label.text = cycle.format("%H:%M"))
	cycle.paused = false
	var state := cycle.save_state()
	cycle.follow_system_clock = true
	cycle.load_state(state)
	var frames_usec := []
	while cycle.is_catching_up():
		var started_usec := Time.get_ticks_usec()
		await process_frame
		frames_usec.append(Time.get_ticks_usec() - started_usec)
	cycle.free()
	return frames_usec
