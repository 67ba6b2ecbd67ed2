extends "res://support/canvas_suite.gd"
## Which sprites DayNightShadows2D takes, what they cost, and what it refuses.

var shadows := DayNightShadows2D.new()


func before_each():
	super()
	add_cycle({time_of_day = 9.0})
	viewport.add_child(shadows)


func add_sprite(parent: Node = shadows) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = texture_of(Vector2i(8, 8))
	parent.add_child(sprite)
	return sprite


func test_a_thousand_moving_sprites_are_not_looked_at_as_the_sun_moves():
	var texture := WatchedTexture.new()
	for _index in 1000:
		add_sprite().texture = texture
	equal(shadows.get_caster_count(), 1000)
	await frames(2)
	texture.use_count = 0
	var before := shadows.get_shadow_offset(32)
	for _frame in 5:
		cycle.advance(600)
		for sprite in shadows.get_children():
			sprite.position.x += 1.0
		await frames(1)
	check(shadows.get_shadow_offset(32) != before)
	equal([texture.use_count, shadows.get_child_count(true)], [0, 1000])
	shadows.get_child(0).flip_h = true
	await frames(1)
	equal(texture.draw_count - 2000, 2, "one sprite and its shadow")


func test_a_change_for_all_is_spread_over_frames_and_a_tween_of_it_reaches_each():
	var textures := range(1000).map(func(_index): return WatchedTexture.new())
	for texture in textures:
		add_sprite().texture = texture
	await frames(2)
	var redrawn := func(): return textures.filter(func(it): return it.draw_count > 2).size()
	equal(textures.map(func(it): return it.draw_count).max(), 2, "each sprite and its shadow")
	shadows.max_length_pixels += 1.0
	check(redrawn.call() > 100 and redrawn.call() < 300, str(redrawn.call()))
	for _frame in 4:
		await frames(1)
		shadows.max_length_pixels += 1.0
	equal(redrawn.call(), 1000)


func test_groups_layers_and_inner_nodes_keep_their_sprites():
	var flat := Node2D.new()
	flat.add_to_group(DayNightShadows2D.NO_SHADOW_GROUP)
	var inner := DayNightShadows2D.new()
	for parent in [flat, CanvasLayer.new(), inner, Node2D.new()]:
		add_sprite(parent)
		shadows.add_child(parent)
	add_sprite(viewport)
	equal([shadows.get_caster_count(), inner.get_caster_count()], [1, 1])
	flat.remove_from_group(DayNightShadows2D.NO_SHADOW_GROUP)
	shadows.refresh()
	equal(shadows.get_caster_count(), 2)
	viewport.remove_child(shadows)
	equal(shadows.get_caster_count(), 0)
	viewport.add_child(shadows)
	equal([shadows.get_caster_count(), inner.get_caster_count()], [2, 1])


func test_sprites_without_a_picture_are_harmless():
	var animated := AnimatedSprite2D.new()
	shadows.add_child(animated)
	shadows.add_child(Sprite2D.new())
	await frames(1)
	animated.sprite_frames = SpriteFrames.new()
	await frames(1)
	equal(shadows.get_caster_count(), 2)


func test_it_follows_a_paused_tree_and_a_jump_at_once():
	get_tree().paused = true
	cycle.time_of_day = 15.0
	near(shadows.get_shadow_offset(32), Vector2(32, 0), 0.1)
	cycle.north_degrees = 90.0
	await frames(1)
	near(shadows.get_shadow_offset(32), Vector2(0, 32), 0.1)


func test_a_low_sun_meets_whichever_limit_comes_first():
	cycle.time_of_day = 6.1
	shadows.max_stretch = 3.0
	near(shadows.get_shadow_offset(10), Vector2(-30, 0), 0.01)
	near(shadows.get_shadow_offset(100), Vector2(-128, 0), 0.01)


func test_a_freed_cycle_gives_one_warning_and_a_new_one_is_followed():
	add_sprite()
	expect_warning("DayNightCycle")
	cycle.free()
	await frames(3)
	equal(shadows.get_shadow_offset(32).length(), 0.0)
	add_cycle({time_of_day = 15.0})
	await frames(1)
	near(shadows.get_shadow_offset(32), Vector2(32, 0), 0.1)


func test_bad_values_are_refused():
	for attempt in [
		["max_length_pixels", -1.0],
		["max_length_pixels", INF],
		["max_stretch", NAN],
		["color", Color(NAN, 0, 0)],
		["stands_on", 2],
		["shadow_z_index", 5000],
	]:
		var before = shadows.get(attempt[0])
		expect_error(attempt[0])
		shadows.set(attempt[0], attempt[1])
		equal(shadows.get(attempt[0]), before)
	var sprite := add_sprite()
	expect_error("shadow_depth")
	sprite.set_meta(&"shadow_depth", "deep")
	await frames(1)
	sprite.flip_h = true
	await frames(1)


class WatchedTexture:
	extends Texture2D

	var use_count := 0
	var draw_count := 0

	func _get_width():
		use_count += 1
		return 8

	func _get_height():
		return 8

	func _draw_rect_region(_item, _rect, _source, _modulate, _transpose, _clips):
		use_count += 1
		draw_count += 1
