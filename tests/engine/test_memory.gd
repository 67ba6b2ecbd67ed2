extends "res://support/clock_suite.gd"
## A long game does not grow, and freed nodes leave nothing behind in the engine.

const ROUNDS = 10
const NODES_A_ROUND = 1000
const NODES_A_BATCH = 20
## A sky is kept for half a second after its last use.
const SETTLING_FRAMES = 40
const YEAR_DAYS = 365.25
## For the test's own variables. It is a tenth of a byte for each node.
const MOST_GROWTH_BYTES = 1024

var _fired := {}


## Objects, resources, nodes outside the tree, and bytes.
func usage() -> Array:
	await frames(SETTLING_FRAMES)
	var monitors := [
		Performance.OBJECT_COUNT,
		Performance.OBJECT_RESOURCE_COUNT,
		Performance.OBJECT_ORPHAN_NODE_COUNT,
	]
	return monitors.map(Performance.get_monitor) + [OS.get_static_memory_usage()]


func is_flat(before: Array, after: Array) -> void:
	print("usage ", before, " then ", after)
	equal(after.slice(0, -1), before.slice(0, -1), "objects, resources and orphans")
	check(before[-1] > 0, "this build of the engine counts its memory")
	check(after[-1] - before[-1] < MOST_GROWTH_BYTES, "grew by %d bytes" % (after[-1] - before[-1]))


func count_firing(id: String) -> void:
	_fired[id] = _fired.get(id, 0) + 1


func start_day(_day_number: int) -> void:
	cycle.create_timer(HOUR_SECONDS).timeout.connect(count_firing.bind("timer"))


## In steps of an uneven length, so that the scene is drawn at all hours.
func play_years(years: int) -> void:
	for _step in years * 7:
		require_equal(cycle.advance(YEAR_DAYS * DAY_SECONDS / 7), OK)
		await ticks(1)
		cycle.load_state(cycle.save_state())


func test_a_hundred_years():
	cycle = make({scene_mode = DayNightCycle.SCENE_3D, paused = true, cloud_cover = 0.5})
	cycle.day_started.connect(start_day)
	cycle.alarm_fired.connect(count_firing)
	cycle.schedule_daily("shop", 9)
	cycle.schedule_yearly("fair", 6, 1)
	cycle.schedule_solar("lamps", "sunset")
	add_child(cycle)
	await play_years(4)
	var before := await usage()
	_fired.clear()
	await play_years(100)
	is_flat(before, await usage())
	equal(_fired, {timer = 36525, shop = 36525, fair = 100, lamps = 36525})


## Each setting has a period of its own, so that they meet in every combination.
func make_varied(index: int, shared: Dictionary) -> DayNightCycle:
	var made := make({scene_mode = index % 3, multiplayer_sync = index % 11 == 0})
	made.calendar = [null, shared.calendar][index % 2] if index % 5 else GameCalendar.new()
	made.sky_style = shared.style if index % 7 else SkyStyle.new()
	if index % 13 == 0:
		made.sky_materials = [shared.water]
	made.schedule_daily("shop", 9)
	made.create_timer(HOUR_SECONDS).timeout.connect(made.hold.bind("never"))
	made.create_timer(0.1).timeout.connect(count_firing.bind("timer"))
	return made


## Of each five, one never enters the tree and one leaves it before it is freed.
func make_and_free_a_round(shared: Dictionary) -> void:
	for first in range(0, NODES_A_ROUND, NODES_A_BATCH):
		var batch := range(first, first + NODES_A_BATCH).map(make_varied.bind(shared))
		for index in NODES_A_BATCH:
			if index % 5 != 1:
				add_child(batch[index])
		await ticks(1)
		for index in NODES_A_BATCH:
			if index % 5 == 2:
				remove_child(batch[index])
			if index % 4 == 0:
				batch[index].queue_free()
			else:
				batch[index].free()


## A cycle in a world of its own.
func add_resident(materials := []) -> Node:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_child(make({scene_mode = DayNightCycle.SCENE_3D, sky_materials = materials}))
	add_child(viewport)
	return viewport


func test_ten_thousand_nodes():
	var shared := {
		calendar = GameCalendar.new(), style = SkyStyle.new(), water = ShaderMaterial.new()
	}
	shared.water.shader = load("res://addons/day_night_cycle/shaders/water.gdshader")
	# The shader and the pictures that a game's first cycle makes are kept for its later scenes.
	var first := add_resident([shared.water])
	# A function holds one more object from its first `await` on.
	await frames(1)
	first.free()
	var at_first := await usage()
	var resident := add_resident()
	# The first round brings the engine's pools and queues to their full size.
	await make_and_free_a_round(shared)
	var before := await usage()
	_fired.clear()
	for _round in ROUNDS:
		await make_and_free_a_round(shared)
	is_flat(before, await usage())
	equal(_fired, {timer = ROUNDS * NODES_A_ROUND * 4 / 5})
	resident.free()
	equal((await usage()).slice(0, -1), at_first.slice(0, -1), "once the last cycle is gone")
	equal(get_tree().node_added.get_connections(), [])
