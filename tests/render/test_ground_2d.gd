extends "res://support/canvas_suite.gd"
## Snow and puddles on the ground of a 2D game, with nothing set up.

const GRASS = Color(0.2, 0.6, 0.1)
const POND = Color(0.2, 0.5, 0.9)
const LEFT = Vector2i(40, 160)
const RIGHT = Vector2i(280, 160)

var weather := DayNightWeather.new()
var ground := TileMapLayer.new()


func before_each():
	super()
	viewport.get_child(0).free()
	get_tree().root.disable_3d = true
	fill(ground, Rect2i(0, 0, 10, 10), GRASS)
	add_cycle()
	weather.fixed_kind = DayNightWeather.SNOW
	weather.volume_db = -80.0
	weather.drop_amount = 0.0
	cycle.add_child(weather)


## Adds a layer of plain tiles, which are 32 pixels wide.
func fill(layer: TileMapLayer, cells: Rect2i, color: Color) -> TileMapLayer:
	var image := Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	image.fill(color)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = image.get_size()
	atlas.create_tile(Vector2i.ZERO)
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = image.get_size()
	layer.tile_set.add_source(atlas, 0)
	for index in cells.get_area():
		@warning_ignore("integer_division")
		var cell := Vector2i(index % cells.size.x, index / cells.size.x)
		layer.set_cell(cells.position + cell, 0, Vector2i.ZERO)
	viewport.add_child(layer)
	return layer


## Whether each of these pixels has snow, after the time that it takes to notice a change.
func snow_at(pixels: Array, frame_count := 2) -> Array:
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(frame_count)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var image := await picture("ground_2d", viewport)
	return pixels.map(func(it): return image.get_pixelv(it).s < 0.25)


## It comes first, since a shader is compiled only once. Compatibility doesn't count them.
func test_the_first_snow_compiles_nothing():
	weather.fixed_kind = DayNightWeather.CLEAR
	await frames(3)
	var counter := RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_CANVAS
	equal(await snow_at([LEFT]), [false])
	var compiled_count := RenderingServer.get_rendering_info(counter)
	weather.fixed_kind = DayNightWeather.SNOW
	equal(await snow_at([LEFT]), [true])
	equal(RenderingServer.get_rendering_info(counter), compiled_count)


func test_snow_lies_on_the_ground_and_not_on_actors_props_water_or_controls():
	fill(TileMapLayer.new(), Rect2i(0, 0, 2, 2), POND)
	fill(TileMapLayer.new(), Rect2i(4, 0, 2, 2), GRASS).y_sort_enabled = true
	var actor := Sprite2D.new()
	actor.texture = texture_of(Vector2i(20, 20))
	actor.modulate = GRASS
	actor.position = RIGHT
	viewport.add_child(actor)
	add_patch(viewport, Rect2(0, 280, 320, 40)).color = GRASS
	var others := [Vector2i(30, 30), Vector2i(160, 30), RIGHT, Vector2i(160, 300)]
	equal(await snow_at([LEFT] + others), [true, false, false, false, false])
	equal(ground.material, null)


# On one renderer.
func test_shelters_and_rooms_stay_dry():
	var shelter := DayNightVolume2D.new()
	shelter.shelter = true
	shelter.size = Vector2(80, 80)
	shelter.position = RIGHT
	viewport.add_child(shelter)
	equal(await snow_at([LEFT, RIGHT]), [true, false])
	cycle.indoor_blend = 1.0
	equal(await snow_at([LEFT]), [false])


# On one renderer.
func test_each_way_of_turning_it_off():
	var switches := [[weather, "covers_surfaces", false], [weather, "side_view", true]]
	switches.append([ground, "material", CanvasItemMaterial.new()])
	for switch in switches:
		var former = switch[0].get(switch[1])
		equal(await snow_at([LEFT], 24), [true], switch[1])
		switch[0].set(switch[1], switch[2])
		equal(await snow_at([LEFT]), [false], switch[1])
		switch[0].set(switch[1], former)
	equal(await snow_at([LEFT], 24), [true])
	ground.add_to_group("day_night_ignore")
	equal(await snow_at([LEFT], 24), [false], "ignored")


# On one renderer.
func test_a_new_level_has_snow_at_once_and_loses_it_with_the_weather():
	await frames(2)
	ground.free()
	var meadow := Polygon2D.new()
	meadow.polygon = [Vector2.ZERO, Vector2(700, 0), Vector2(0, 700)]
	meadow.color = GRASS
	viewport.add_child(meadow)
	equal(await snow_at([LEFT]), [true])
	weather.free()
	equal(await snow_at([LEFT]), [false])


# On one renderer.
func test_puddles_keep_their_places_as_the_camera_moves_and_zooms():
	weather.fixed_kind = DayNightWeather.RAIN
	await frames(2)
	var near_view := await picture("ground_2d_puddles", viewport)
	viewport.canvas_transform = Transform2D(0.0, Vector2(0.5, 0.5), 0.0, Vector2(50, 20))
	await frames(2)
	var far_view := await picture("ground_2d_puddles_far", viewport)
	var puddle_count := 0
	var moved_count := 0
	for index in 1600:
		@warning_ignore("integer_division")
		var place := Vector2i(index % 40, index / 40) * 8
		var is_puddle := near_view.get_pixelv(place).s < 0.55
		puddle_count += int(is_puddle)
		moved_count += int(
			is_puddle != (far_view.get_pixelv(place / 2 + Vector2i(50, 20)).s < 0.55)
		)
	check(puddle_count > 50 and puddle_count < 800, str(puddle_count))
	check(moved_count < 0.25 * puddle_count, "%d of %d" % [moved_count, puddle_count])
