extends SceneTree
## For benchmarks that measure each case at a usual size and at ten times that, so that the two
## figures show how the cost grows.

const DAY_SECONDS = 86400.0
const ROUNDS = 5


## `measure` takes the factor of size, and gives microseconds.
func _report(label: String, measure: Callable) -> void:
	var least_msec := [INF, INF]
	for _round in ROUNDS:
		for index in 2:
			var usec: int = await measure.call([1, 10][index])
			least_msec[index] = minf(least_msec[index], usec / 1000.0)
	print("  %-58s %10.2f %10.2f" % ([label] + least_msec))


func _usec_of(work: Callable) -> int:
	var started_usec := Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - started_usec


func _clock() -> DayNightCycle:
	var cycle := DayNightCycle.new()
	cycle.scene_mode = DayNightCycle.SCENE_NONE
	cycle.paused = true
	root.add_child(cycle)
	return cycle
