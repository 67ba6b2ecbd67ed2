extends "res://support/cycle_suite.gd"
## The node and its resources, made away from the main thread.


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
