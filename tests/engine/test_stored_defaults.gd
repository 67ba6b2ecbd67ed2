extends "res://support/cycle_suite.gd"
## Four switches are on by default. A scene of version 1 keeps the values that it had.

const FOLDER = "res://fixtures/v1/"
const SWITCHES = ["replace_sky", "dim_baked_light", "tint_backdrops", "save_and_sync_clouds"]
const ON = [true, true, true, true]
const OFF = [false, false, false, false]
## For each scene, the switches of each of its cycles, as version 1 read them.
const SCENES = {
	"bare_cycle.tscn": {".": OFF},
	"bare_level.tscn": {"Cycle": OFF},
	"editor_cycle.tscn": {".": [true, true, true, false]},
	"inherited_level.tscn": {"Cycle": [false, true, false, false], "Added": OFF},
	"nested_levels.tscn":
	{"Bare": OFF, "Overridden": [false, true, true, false], "Level/Cycle": OFF},
}

var made := []
var file_count := 0


func after_each():
	for node in made:
		if is_instance_valid(node) and not node.get_parent():
			node.free()


func kept(node: Node) -> Node:
	made.append(node)
	return node


func open(path: String, edit_state := PackedScene.GEN_EDIT_STATE_DISABLED) -> Node:
	return kept(load(path).instantiate(edit_state))


func switches(node: Node) -> Array:
	return SWITCHES.map(node.get)


func switches_in(scene: Node, paths: Dictionary) -> Dictionary:
	var found := {}
	for path in paths:
		found[path] = switches(scene.get_node(path))
	return found


func new_path(extension := "tscn") -> String:
	file_count += 1
	return "user://stored_%d_%d.%s" % [absi(get_instance_id()), file_count, extension]


func pack(scene: Node) -> PackedScene:
	var packed := PackedScene.new()
	require_equal(packed.pack(scene), OK)
	return packed


func save(scene: Node, path := new_path()) -> String:
	require_equal(ResourceSaver.save(pack(scene), path), OK)
	return path


func write(text: String) -> String:
	var path := new_path()
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func test_a_scripts_node_has_them_on_outside_and_inside_the_tree():
	equal(switches(kept(DayNightCycle.new())), ON)
	await start()
	equal(switches(cycle), ON)
	equal(
		SWITCHES.map(
			func(it): return ClassDB.class_get_property_default_value(&"DayNightCycle", it)
		),
		ON
	)


func test_old_scenes_keep_their_values_before_and_after_they_enter_the_tree():
	for file in SCENES:
		equal(switches_in(open(FOLDER + file), SCENES[file]), SCENES[file], file)
		var scene := open(FOLDER + file)
		add_child(scene)
		await ticks(1)
		equal(switches_in(scene, SCENES[file]), SCENES[file], file + " in the tree")
		scene.free()


func test_an_old_scene_shows_its_own_sky_though_nothing_reads_a_switch():
	var environment := preload("res://support/level_parts.gd").add_environment(
		self, ProceduralSkyMaterial.new()
	)
	var authored: Color = environment.sky.sky_material.sky_top_color
	var scene := open(FOLDER + "bare_cycle.tscn")
	scene.time_of_day = 0.0
	add_child(scene)
	await ticks(1)
	check(environment.sky.sky_material.sky_top_color.v < authored.v / 2.0, "it is driven")


func test_old_scenes_keep_their_values_as_binary_files_and_on_a_worker_thread():
	for file in SCENES:
		var path := new_path("scn")
		require_equal(
			ResourceSaver.save(load(FOLDER + file), path, ResourceSaver.FLAG_COMPRESS), OK
		)
		require_equal(ResourceLoader.load_threaded_request(path), OK)
		var packed: PackedScene = ResourceLoader.load_threaded_get(path)
		var found := []
		var build := func():
			var scene := packed.instantiate()
			found.append(switches_in(scene, SCENES[file]))
			scene.free()
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(build))
		equal(found, [SCENES[file]], file)


func test_old_scenes_keep_their_values_when_copied_packed_or_saved_again():
	for file in SCENES:
		var wanted: Dictionary = SCENES[file]
		var copies := {
			duplicated = kept(open(FOLDER + file).duplicate()),
			packed = kept(pack(open(FOLDER + file)).instantiate()),
			text = open(save(open(FOLDER + file))),
			binary = open(save(open(FOLDER + file), new_path("scn"))),
			edited = open(save(open(FOLDER + file, PackedScene.GEN_EDIT_STATE_MAIN))),
		}
		for way in copies:
			equal(switches_in(copies[way], wanted), wanted, "%s, %s" % [file, way])
	equal(switches(kept(open(FOLDER + "bare_level.tscn").get_node("Cycle").duplicate())), OFF)


func test_a_new_scene_keeps_every_mix_of_values():
	for bits in 16:
		var wanted := range(4).map(func(index): return bits >> index & 1 == 1)
		var level := kept(Node.new())
		level.name = "Level"
		for node in [kept(make()), kept(make())]:
			for index in 4:
				node.set(SWITCHES[index], wanted[index])
			if level.get_child_count() == 0:
				level.add_child(node, true)
				node.owner = level
			else:
				node.name = "Root"
				equal(switches(open(save(node))), wanted)
		equal(switches(open(save(level)).get_child(0)), wanted)
	equal(switches(open(save(kept(make())))), ON, "a root without a name")


func test_a_new_scene_turns_a_switch_on_over_an_old_instance():
	var level := open(FOLDER + "nested_levels.tscn", PackedScene.GEN_EDIT_STATE_MAIN)
	level.get_node("Bare").replace_sky = true
	level.get_node("Overridden").save_and_sync_clouds = true
	var wanted := {
		"Bare": [true, false, false, false],
		"Overridden": [false, true, true, true],
		"Level/Cycle": OFF
	}
	equal(switches_in(open(save(level)), wanted), wanted)


func test_an_old_override_holds_over_an_instance_that_was_saved_again():
	var inner := save(open(FOLDER + "editor_cycle.tscn"))
	var text := FileAccess.get_file_as_string(FOLDER + "nested_levels.tscn")
	var level := open(write(text.replace(FOLDER + "editor_cycle.tscn", inner)))
	equal(switches(level.get_node("Overridden")), [false, true, true, false])


func test_a_value_set_before_the_node_enters_the_tree_holds():
	var level := open(FOLDER + "bare_level.tscn")
	cycle = level.get_node("Cycle")
	cycle.tint_backdrops = true
	cycle.name = "Renamed"
	add_child(level)
	equal(switches(cycle), [false, false, true, false])


func test_a_state_saved_before_the_node_enters_the_tree_is_as_in_version_1():
	var states := [open(FOLDER + "bare_cycle.tscn"), kept(make({save_and_sync_clouds = false}))]
	for node in states:
		node.cloud_cover = 0.9
	equal(states[0].save_state(), states[1].save_state())


func test_a_scripts_node_has_them_on_when_an_old_scene_owns_it():
	for enters_first in [true, false]:
		var level := open(FOLDER + "bare_level.tscn")
		if enters_first:
			add_child(level)
		cycle = make({name = "Scripted"})
		level.add_child(cycle)
		cycle.owner = level
		equal([switches(cycle), switches(level.get_node("Cycle"))], [ON, OFF])


func test_an_old_scene_whose_file_is_deleted_keeps_its_values():
	var path := write(FileAccess.get_file_as_string(FOLDER + "bare_level.tscn"))
	var level := open(path)
	require_equal(DirAccess.remove_absolute(path), OK)
	equal(switches(level.get_node("Cycle")), OFF)


func test_a_scene_of_a_later_format_opens_with_one_error():
	var text := FileAccess.get_file_as_string(FOLDER + "bare_cycle.tscn")
	expect_error("format version 3")
	cycle = open(write(text + "_format_version = 3\nlatitude = 12.0\n"))
	equal([switches(cycle), cycle.latitude], [ON, 12.0])
