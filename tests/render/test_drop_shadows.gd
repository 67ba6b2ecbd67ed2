extends "res://support/canvas_suite.gd"
## DayNightShadows2D, on pixels. The sprites themselves are left out of the picture.

const POST = Vector2i(16, 32)

var shadows := DayNightShadows2D.new()


func before_each():
	super()
	add_cycle({time_of_day = 9.0})
	shadows.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	viewport.add_child(shadows)


func stand(sprite: Node2D, foot := CENTRE) -> Node2D:
	sprite.self_modulate.a = 0.0
	sprite.position = foot - Vector2(0, POST.y / 2.0)
	shadows.add_child(sprite)
	return sprite


func add_post(foot := CENTRE) -> Sprite2D:
	var post := Sprite2D.new()
	post.texture = texture_of(POST)
	return stand(post, foot)


## What is darker than the corner, from CENTRE.
func shadow_bounds(picture_name := "last") -> Rect2:
	var image := await picture("drop_shadow_" + picture_name, viewport)
	image.convert(Image.FORMAT_R8)
	var reds := image.get_data()
	var bounds := Rect2()
	for index in reds.size():
		if reds[index] < reds[0] - 3:
			var pixel := Rect2(
				Vector2(index % VIEW_PIXELS, index / VIEW_PIXELS) - CENTRE, Vector2.ONE
			)
			bounds = bounds.merge(pixel) if bounds.has_area() else pixel
	return bounds


## The share of the ground's red that is left at this offset from CENTRE.
func brightness_at(offset: Vector2) -> float:
	var image := await picture("drop_shadow_last", viewport)
	return image.get_pixelv(CENTRE + offset).r / image.get_pixel(0, 0).r


func test_a_post_of_32_pixels_throws_32_64_and_at_most_128_away_from_the_sun():
	add_post()
	for step in [[45.0, 32], [26.57, 64], [1.0, 128]]:
		cycle.time_of_day = 6.0 + step[0] / 15.0
		near(cycle.get_sun_altitude(), step[0], 0.01)
		equal(await shadow_bounds("east_%d" % step[1]), Rect2(-step[1], -8, step[1], 16))
		near(shadows.get_shadow_offset(32), Vector2(-step[1], 0), 0.2)
	cycle.time_of_day = 15.0
	equal(await shadow_bounds("west"), Rect2(0, -8, 32, 16))
	cycle.time_of_day = 12.0
	cycle.latitude = 45.0
	equal(await shadow_bounds("south"), Rect2(-8, -32, 16, 32))
	cycle.north_degrees = 180.0
	equal(await shadow_bounds("turned"), Rect2(-8, 0, 16, 32))


func test_overlapping_shadows_darken_once_and_spare_the_sprites():
	add_post()
	var single := await brightness_at(Vector2(-20, 0))
	near(single, shadows.color.r, 0.03)
	shadows.y_sort_enabled = true
	for y_pixels in [-3, 0, 3]:
		add_post(CENTRE + Vector2(-4, y_pixels))
	equal(await brightness_at(Vector2(-20, 0)), single)
	add_patch(shadows, Rect2(CENTRE + Vector2(-24, -40), Vector2(8, 44)))
	equal(await brightness_at(Vector2(-20, 0)), 1.0)


func test_clouds_and_a_roof_fade_it_and_the_moon_throws_one():
	add_post()
	var clear := await brightness_at(Vector2(-20, 0))
	cycle.cloud_cover = 0.8
	var hazy := await brightness_at(Vector2(-20, 0))
	check(hazy > clear + 0.05 and hazy < 0.97, "%s, %s" % [clear, hazy])
	cycle.cloud_cover = 1.0
	equal(await shadow_bounds(), Rect2())
	cycle.cloud_cover = 0.0
	cycle.indoor_blend = 1.0
	equal(await shadow_bounds(), Rect2())
	cycle.indoor_blend = 0.0
	cycle.moon_every_night = true
	cycle.time_of_day = 3.0
	equal(await shadow_bounds("moon"), Rect2(0, -8, 32, 16))


# On one renderer.
func test_it_follows_a_sprite_that_moves_scales_hides_and_goes():
	var post := add_post()
	await frames(1)
	post.position += Vector2(40, -16)
	post.scale = Vector2(2, 2)
	equal(await shadow_bounds(), Rect2(-24, -16, 64, 32))
	post.hide()
	equal(await shadow_bounds(), Rect2())
	post.show()
	post.modulate.a = 0.5
	near(await brightness_at(Vector2.ZERO), (1.0 + shadows.color.r) / 2.0, 0.03)
	post.reparent(viewport)
	equal(await shadow_bounds(), Rect2())
	post.reparent(shadows)
	equal(await shadow_bounds(), Rect2(-24, -16, 64, 32))
	post.free()
	equal(await shadow_bounds(), Rect2())


# On one renderer.
func test_it_follows_the_frames_and_flips_of_both_kinds_of_sprite():
	cycle.time_of_day = 12.0
	cycle.latitude = 45.0
	var sheet := Sprite2D.new()
	sheet.texture = texture_of(Vector2i(32, 32), Rect2i(0, 16, 20, 16))
	sheet.hframes = 2
	var animated := AnimatedSprite2D.new()
	animated.sprite_frames = SpriteFrames.new()
	for x_pixels in [0, 16]:
		var part := AtlasTexture.new()
		part.atlas = sheet.texture
		part.region = Rect2(x_pixels, 0, 16, 32)
		animated.sprite_frames.add_frame(&"default", part)
	for sprite in [sheet, animated]:
		stand(sprite)
		equal(await shadow_bounds(), Rect2(-8, -16, 16, 16))
		sprite.frame = 1
		equal(await shadow_bounds(), Rect2(-8, -16, 4, 16))
		sprite.flip_h = true
		sprite.flip_v = true
		equal(await shadow_bounds(), Rect2(4, -32, 4, 16))
		sprite.free()


# On one renderer.
func test_a_sprite_can_stand_on_its_origin():
	add_post().position = CENTRE
	shadows.stands_on = DayNightShadows2D.StandsOn.ORIGIN
	equal(await shadow_bounds(), Rect2(-16, -8, 16, 16))


# On one renderer.
func test_a_solid_keeps_its_footprint():
	add_post().set_meta(DayNightShadows2D.SHADOW_DEPTH_META, 20)
	shadows.refresh()
	equal(await shadow_bounds("solid_east"), Rect2(-40, -20, 48, 20))
	cycle.time_of_day = 12.0
	cycle.latitude = 45.0
	equal(await shadow_bounds("solid_south"), Rect2(-8, -52, 16, 52))


# On one renderer.
func test_a_sprite_off_screen_throws_its_shadow_into_a_moved_view():
	add_post(CENTRE + Vector2(700, 0))
	viewport.get_child(0).position.x = 500
	viewport.canvas_transform = Transform2D(0.0, Vector2(-500, 0))
	cycle.time_of_day = 6.0 + 26.57 / 15.0
	equal(await shadow_bounds(), Rect2(136, -8, 24, 16))
