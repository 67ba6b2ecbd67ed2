extends "res://support/switch_suite.gd"
## A light that both a switch and a cycle could dim keeps its author's energy.

const ENERGY = 2.0
const HALF_FADE_FRAMES = 30
const BY_DAY = {switch_by = DayNightSwitch.SwitchBy.HOURS, on_hour = 10.0, off_hour = 15.0}


func add_light(parent: Node, light_name: String) -> DirectionalLight3D:
	var light := DirectionalLight3D.new()
	light.name = light_name
	light.light_energy = ENERGY
	parent.add_child(light)
	return light


func drive(mode: int) -> void:
	cycle.scene_mode = mode
	await ticks(notice_ticks)


## The switch fades out and in while time passes, and the cycle alone sets the energy.
func check_cycle_keeps(light: Node, property: String) -> void:
	var at_noon: float = light.get(property)
	var noon := cycle.format("%F %T")
	check(at_noon > 0.0)
	for hour in [15, 10]:
		cycle.advance_to(hour, 1)
		await frames(1)
		var at_start: float = light.get(property)
		for _frame in HALF_FADE_FRAMES:
			cycle.advance(1.0)
			await frames(1)
		near(switch.get_level(), 0.5, 0.05)
		near(light.get(property), at_start, 0.01 * ENERGY, "halfway")
		await frames(HALF_FADE_FRAMES + 1)
		equal(light.is_visible_in_tree(), hour == 10)
	go_to(noon)
	await ticks(notice_ticks)
	near(light.get(property), at_noon, 0.01 * ENERGY, "under the same clouds")
	cycle.free()
	equal([light.get(property), light.get_meta_list()], [ENERGY, []])


func test_a_fill_light_below_a_switchs_parent_follows_only_the_switch():
	add_light(self, "Sun")
	var group := Node3D.new()
	group.add_child(Node3D.new())
	var fill := add_light(group.get_child(0), "Fill")
	switched(group)
	await drive(DayNightCycle.SCENE_3D)
	for hour in [23, 12, 23]:
		cycle.advance_to(hour)
		await frames(HALF_FADE_FRAMES)
		near(fill.light_energy, ENERGY / 2.0, 1e-3)
		await frames(HALF_FADE_FRAMES + 1)
		equal([fill.is_visible_in_tree(), fill.light_energy], [hour == 23, ENERGY])
	switch.free()
	await ticks(notice_ticks)
	near(fill.light_energy, 0.0, 0.01, "it follows the daylight again")
	cycle.free()
	equal([fill.light_energy, fill.get_meta_list()], [ENERGY, []])


func test_a_fill_light_that_no_fade_reaches_follows_the_daylight():
	add_light(self, "Sun")
	var group := Node3D.new()
	group.add_child(Node.new())
	var sound := AudioStreamPlayer3D.new()
	var fills := [add_light(group.get_child(0), "Fill"), add_light(sound, "Fill")]
	[group, sound].map(switched)
	go_to("23:00")
	await drive(DayNightCycle.SCENE_3D)
	for fill in fills:
		near(fill.light_energy, 0.0, 0.01)


func test_the_sun_with_a_switch():
	var sun := switched(add_light(self, "Sun"), BY_DAY)
	await drive(DayNightCycle.SCENE_3D)
	await check_cycle_keeps(sun, "light_energy")


func test_the_sun_below_a_switchs_parent():
	var sun := add_light(switched(Node3D.new(), BY_DAY), "Sun")
	await drive(DayNightCycle.SCENE_3D)
	await check_cycle_keeps(sun, "light_energy")


func test_the_2d_light_below_a_switchs_parent():
	var light := DirectionalLight2D.new()
	light.energy = ENERGY
	switched(Node2D.new(), BY_DAY).add_child(light)
	await drive(DayNightCycle.SCENE_2D)
	await check_cycle_keeps(light, "energy")


func test_a_cycle_may_take_a_light_and_let_it_go_during_a_fade():
	var light_2d := DirectionalLight2D.new()
	light_2d.energy = ENERGY
	var cases := [
		[add_light(self, "Sun"), "light_energy", DayNightCycle.SCENE_3D],
		[light_2d, "energy", DayNightCycle.SCENE_2D],
	]
	for case in cases:
		var light: Node = case[0]
		go_to("12:00")
		switched(light, BY_DAY.merged({fade_seconds = 2.0}))
		cycle.advance_to(16)
		await frames(HALF_FADE_FRAMES)
		near(light.get(case[1]), ENERGY * 0.75, 1e-3)
		await drive(case[2])
		await drive(DayNightCycle.SCENE_NONE)
		check(switch.get_level() > 0.0)
		near(light.get(case[1]), ENERGY * switch.get_level(), 1e-3)
		await frames(3 * HALF_FADE_FRAMES)
		equal([light.get(case[1]), light.get_meta_list()], [ENERGY, []])
