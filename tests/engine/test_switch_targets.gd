extends "res://support/switch_suite.gd"
## What a switch does to each kind of parent.

const HALF_FADE_FRAMES = 30


## `property` starts as `authored`, is `halfway` in both fades, and is back at each end.
func check_fades(node: Node, property: NodePath, authored: float, halfway: float, flag: String):
	go_to("12:00")
	node.set_indexed(property, authored)
	switched(node)
	equal(node.get(flag), false, node.get_class())
	for hour in [23, 12]:
		cycle.advance_to(hour)
		await frames(HALF_FADE_FRAMES)
		near(node.get_indexed(property), halfway, 1e-3, node.get_class())
		equal(node.get(flag), true, node.get_class())
		await frames(HALF_FADE_FRAMES + 1)
		equal(
			[node.get(flag), node.get_indexed(property)], [hour == 23, authored], node.get_class()
		)


func test_lights():
	for light in [OmniLight3D.new(), SpotLight3D.new()]:
		await check_fades(light, ^"light_energy", 3.0, 1.5, "visible")
	for light in [PointLight2D.new(), DirectionalLight2D.new()]:
		await check_fades(light, ^"energy", 3.0, 1.5, "visible")


func test_sounds():
	var hum := AudioStreamWAV.new()
	hum.data = PackedByteArray(range(100))
	hum.loop_mode = AudioStreamWAV.LOOP_FORWARD
	hum.loop_end = 100
	for player in [AudioStreamPlayer.new(), AudioStreamPlayer2D.new(), AudioStreamPlayer3D.new()]:
		player.stream = hum
		player.autoplay = true
		await check_fades(player, ^"volume_db", -4.0, -10.0206, "playing")
		go_to("23:00")
		var playback: int = player.get_stream_playback().get_instance_id()
		go_to("23:30")
		equal(player.get_stream_playback().get_instance_id(), playback, "a jump doesn't restart it")
		await ticks(1)
		go_to("12:00")
		check(not player.playing)
	# The mixer's thread lets go of stopped sounds in real time.
	var stream: WeakRef = weakref(hum)
	hum = null
	for player in get_children().filter(func(it): return it != cycle):
		player.free()
	while stream.get_ref():
		await frames(1)


func test_gpu_particles_thin_out_and_a_jump_hides_the_last():
	for particles in [GPUParticles2D.new(), GPUParticles3D.new()]:
		await check_fades(particles, ^"amount_ratio", 0.5, 0.25, "emitting")
		check(particles.visible)
		go_to("13:00")
		check(not particles.visible)
		go_to("23:00")
		check(particles.visible and particles.emitting)


func test_cpu_particles():
	for particles in [CPUParticles2D.new(), CPUParticles3D.new()]:
		await check_fades(particles, ^"color:a", 0.5, 0.25, "emitting")
		check(not particles.visible)


func test_anything_visible():
	for item in [Sprite2D.new(), Label.new()]:
		await check_fades(item, ^"modulate:a", 0.5, 0.25, "visible")
	await check_fades(MeshInstance3D.new(), ^"transparency", 0.5, 0.75, "visible")
	var layer := switched(CanvasLayer.new())
	check(not layer.visible)
	go_to("23:00")
	check(layer.visible)


func test_a_group_fades_its_lights_but_for_those_with_a_switch():
	var group := Node3D.new()
	var lights := [OmniLight3D.new(), OmniLight3D.new(), OmniLight3D.new()]
	lights.map(group.add_child)
	switched(lights[1], {phases = DayNightSwitch.NIGHT | DayNightSwitch.DAY})
	switched(group)
	cycle.advance_to(23)
	await frames(1)
	lights[2].free()
	await frames(HALF_FADE_FRAMES - 1)
	near(lights[0].light_energy, 0.5, 1e-4)
	equal(lights[1].light_energy, 1.0)


func test_a_fade_spares_what_the_parent_cannot_hide():
	var lights := [OmniLight3D.new(), PointLight2D.new(), OmniLight3D.new(), OmniLight3D.new()]
	var parents := [Node.new(), CanvasLayer.new(), Sprite2D.new(), Node3D.new()]
	# Visibility is handed down only from a Node3D to a Node3D, and likewise in 2D.
	var holders := [parents[0], parents[1], SubViewport.new(), Node.new()]
	for index in lights.size():
		holders[index].add_child(lights[index])
		if holders[index] != parents[index]:
			parents[index].add_child(holders[index])
		switched(parents[index])
	check(lights[0].is_visible_in_tree() and lights[3].is_visible_in_tree())
	cycle.advance_to(23)
	await frames(HALF_FADE_FRAMES)
	near(switch.get_level(), 0.5, 1e-4)
	for light in lights:
		equal(light.energy if light is Light2D else light.light_energy, 1.0, str(light.get_path()))


func test_a_script_may_change_the_energy_between_fades():
	var light := lamp()
	light.light_energy = 8.0
	cycle.advance_to(23)
	await frames(HALF_FADE_FRAMES)
	near(light.light_energy, 4.0, 1e-4)


func test_a_copy_of_an_unlit_lamp_lights_up_fully():
	var copy := lamp().duplicate()
	add_child(copy)
	go_to("23:00")
	equal([copy.visible, copy.light_energy], [true, 2.0])


func test_a_removed_switch_hands_its_parent_back():
	var first := lamp()
	var second := OmniLight3D.new()
	add_child(second)
	switch.reparent(second)
	equal([first.visible, second.visible], [true, false])
	cycle.advance_to(23)
	await frames(HALF_FADE_FRAMES)
	switch.free()
	equal([second.visible, second.light_energy], [true, 1.0])
