extends "res://support/cycle_suite.gd"
## What SCENE_2D writes to a canvas's tint and light.

const EQUINOX = {scene_mode = DayNightCycle.SCENE_2D, month = 3, day = 20, paused = true}
const NEW_MOON_DAY = 29


func start_at(hours: float, properties := {}) -> void:
	await start(EQUINOX.merged({time_of_day = hours}).merged(properties, true))


func add(node: Node, parent: Node = self) -> Node:
	parent.add_child(node)
	return node


## What a white sprite shows, by the renderer's sum.
func shown() -> Color:
	var light := cycle.get_active_light_2d()
	return Color(cycle.get_active_canvas_modulate().color + light.color * light.energy, 1.0)


func look_of(tint: CanvasModulate, light: DirectionalLight2D) -> Array:
	return [tint.color, light.color, light.energy, light.height, light.rotation]


func made_nodes(type: String) -> Array:
	return cycle.find_children("*", type, true, false)


func test_it_makes_unsaved_nodes_and_nothing_3d():
	await start_at(12.0)
	equal(made_nodes("CanvasModulate"), [cycle.get_active_canvas_modulate()])
	equal(made_nodes("Light2D"), [cycle.get_active_light_2d()])
	equal(made_nodes("CanvasItem").map(func(it): return it.owner), [null, null])
	equal(made_nodes("Node3D") + made_nodes("WorldEnvironment"), [])
	equal([cycle.get_active_sun_light(), get_viewport().world_3d.environment], [null, null])


func test_noon_is_white_dusk_is_warm_and_night_is_blue():
	await start_at(12.0, {day = NEW_MOON_DAY})
	near(shown(), Color.WHITE, 1e-4)
	for minutes in [-20, 0, 10]:
		cycle.time_of_day = cycle.get_sun_times().sunset + minutes / 60.0
		check(shown().r > shown().g and shown().r > shown().b + 0.04, "%s" % [[minutes, shown()]])
	cycle.time_of_day = 0.0
	var night := shown()
	check(night.b > night.g and night.g > night.r and night.b > 1.5 * night.r, str(night))
	check(night.get_luminance() > 0.25 and night.get_luminance() < 0.45, str(night))
	near(cycle.get_tint_2d(), night, 1e-4)


func test_a_light_that_has_faded_to_almost_nothing_keeps_a_finite_colour():
	var style := SkyStyle.new()
	style.ambient_energy = Curve.new()
	style.ambient_energy.add_point(Vector2.ZERO)
	style.sun_energy = Curve.new()
	style.sun_energy.add_point(Vector2(0.0, 1e-41))
	await start_at(12.0, {sky_style = style, cloud_cover = 0.0})
	near(shown(), Color.BLACK, 1e-4)


func test_the_tint_never_leaps_in_a_day():
	await start_at(0.0, {day = 14})
	var before := shown()
	for _step in 24 * 120:
		cycle.advance(30)
		if not near(shown(), before, 0.03, reading()):
			return
		before = shown()


func test_the_moon_clouds_and_night_brightness_count():
	await start_at(0.0, {day = NEW_MOON_DAY})
	var dark := shown().get_luminance()
	equal(cycle.get_shadow_strength(), 0.0)
	cycle.night_brightness = 0.8
	check(shown().get_luminance() > dark + 0.05)
	cycle.night_brightness = 0.3
	cycle.day = 14
	check(shown().get_luminance() > dark + 0.05 and cycle.get_shadow_strength() > 0.2)
	near(cycle.get_light_direction(), cycle.get_moon_direction(), 0.001)
	cycle.time_of_day = 12.0
	check(cycle.get_shadow_strength() > 0.9)
	cycle.cloud_cover = 1.0
	equal([cycle.get_shadow_strength(), cycle.get_active_light_2d().energy], [0.0, 0.0])
	check(shown().get_luminance() > 0.6 and shown().get_luminance() < 0.9, str(shown()))


func test_the_style_colours_the_night_and_indoors_is_the_same_at_any_hour():
	var style := SkyStyle.new()
	style.night_color = Color(0.2, 0.9, 0.3)
	style.indoor_color = Color(0.7, 0.5, 0.3)
	await start_at(0.0, {day = NEW_MOON_DAY, sky_style = style})
	check(shown().g > shown().b, str(shown()))
	cycle.indoor_blend = 1.0
	for hours in [0.0, 12.0, 18.0]:
		cycle.time_of_day = hours
		near(shown(), style.indoor_color, 1e-4)
		equal(cycle.get_shadow_strength(), 0.0)


func test_the_light_shines_away_from_the_sun_under_any_parent():
	var parent := add(Node2D.new())
	parent.rotation = 1.0
	parent.scale = Vector2(2, -3)
	var light := add(DirectionalLight2D.new(), parent)
	await start_at(9.0, {north_degrees = 30.0})
	var sun := cycle.get_sun_direction()
	var level := Vector2(sun.x, sun.z)
	near(light.global_transform.y.normalized(), -level.normalized(), 1e-4)
	near(light.height / (1.0 - light.height), sun.y / level.length(), 0.002)
	cycle.light_step_degrees = 90.0
	await frames(1)
	near(light.global_transform.y.normalized(), Vector2.UP, 1e-4)


func test_the_authors_values_are_factors_and_are_given_back():
	var tint := add(CanvasModulate.new())
	var light := add(DirectionalLight2D.new())
	await start_at(17.0)
	var plain := look_of(tint, light)
	tint.color = Color(0.5, 1.0, 1.0)
	light.energy = 2.0
	light.rotation = 0.25
	await ticks(1)
	near(tint.color, plain[0] * Color(0.5, 1.0, 1.0), 1e-6)
	near(light.energy, plain[2] * 2.0, 1e-6)
	equal(made_nodes("CanvasItem"), [])
	var authored := [Color(0.5, 1.0, 1.0), Color.WHITE, 2.0, 0.0, 0.25]
	for mode in [DayNightCycle.SCENE_NONE, DayNightCycle.SCENE_3D]:
		cycle.scene_mode = mode
		await frames(1)
		equal(look_of(tint, light), authored)
		equal([cycle.get_active_canvas_modulate(), cycle.get_active_light_2d()], [null, null])
		cycle.scene_mode = DayNightCycle.SCENE_2D
		await frames(1)
		check(look_of(tint, light) != authored)
	cycle.free()
	equal(look_of(tint, light), authored)


func test_a_change_to_3d_removes_what_was_made():
	await start_at(12.0)
	cycle.scene_mode = DayNightCycle.SCENE_3D
	await frames(1)
	equal(made_nodes("CanvasItem"), [])
	check(cycle.get_active_sun_light() != null)


func test_it_is_right_before_the_first_tick_and_after_a_jump_while_paused():
	var tint := add(CanvasModulate.new())
	get_tree().paused = true
	cycle = add(make(EQUINOX.merged({time_of_day = 0.0, day = NEW_MOON_DAY}, true)))
	await frames(1)
	near(tint.color, cycle.get_tint_2d(), 1e-4)
	var night: Color = tint.color
	cycle.time_of_day = 12.0
	await frames(1)
	check(tint.color.r > night.r + 0.2)


func test_a_still_clock_writes_nothing():
	var light := TurnCounter.new()
	light.set_notify_local_transform(true)
	add(light)
	await start_at(9.0)
	light.turn_count = 0
	await ticks(5)
	equal(light.turn_count, 0)
	cycle.advance(60)
	await ticks(5)
	equal(light.turn_count, 1)


func test_nodes_that_come_and_go_are_taken_and_replaced():
	await start_at(9.0)
	var expected := shown()
	var own := [add(CanvasModulate.new()), add(DirectionalLight2D.new())]
	await frames(1)
	equal(made_nodes("CanvasItem"), [])
	equal([cycle.get_active_canvas_modulate(), cycle.get_active_light_2d()], own)
	for node in own:
		node.free()
	await ticks(1)
	equal(made_nodes("CanvasItem").size(), 2)
	near(shown(), expected, 1e-6)


func test_without_its_light_the_tint_does_it_all_and_without_the_tint_nothing_is_lit():
	var tint := add(CanvasModulate.new())
	var light := add(DirectionalLight2D.new())
	await start_at(12.0)
	light.enabled = false
	await ticks(1)
	near(tint.color, Color.WHITE, 1e-4)
	light.enabled = true
	tint.hide()
	await ticks(1)
	equal(light.energy, 0.0)


func test_each_canvas_has_one_cycle_and_other_canvases_are_left_alone():
	var layer := add(CanvasLayer.new())
	layer.layer = 3
	var layer_tint := add(CanvasModulate.new(), layer)
	var darkener := add(DirectionalLight2D.new())
	darkener.blend_mode = Light2D.BLEND_MODE_SUB
	await start_at(0.0)
	equal([layer_tint.color, darkener.energy], [Color.WHITE, 1.0])
	var second := add(make(EQUINOX))
	equal([second.get_active_canvas_modulate(), second.get_active_light_2d()], [null, null])
	second.reparent(layer)
	equal(second.get_active_canvas_modulate(), layer_tint)
	var light: Light2D = second.get_active_light_2d()
	equal([light.range_layer_min, light.range_layer_max], [3, 3])


class TurnCounter:
	extends DirectionalLight2D

	var turn_count := 0

	func _notification(what):
		turn_count += int(what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED)
