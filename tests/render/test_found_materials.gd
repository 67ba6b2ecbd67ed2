extends "res://support/sky_suite.gd"
## Materials that read the cycle's data get it without being listed.

const SPATIAL = "shader_type spatial;\nuniform float day_night_daylight;\nvoid fragment() {}"
const CANVAS = "shader_type canvas_item;\nuniform float day_night_daylight;\nvoid fragment() {}"
const NOON = "2025-03-29 12:00"
## Two rounds of a small scene, and the refresh that follows.
const ROUNDS_FRAMES = 36


## Null until a cycle has fed the material.
func daylight_of(material: ShaderMaterial) -> Variant:
	return RenderingServer.material_get_param(material.get_rid(), "day_night_daylight")


func node_with(node: Node, properties: Dictionary, parent: Node = self) -> Node:
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func box_with(material: Material) -> BoxMesh:
	var box := BoxMesh.new()
	box.material = material
	return box


func tiles_with(material: Material) -> TileSet:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create_empty(16, 16, false, Image.FORMAT_RGB8)
	)
	atlas.create_tile(Vector2i.ZERO)
	atlas.get_tile_data(Vector2i.ZERO, 0).material = material
	var tiles := TileSet.new()
	tiles.add_source(atlas)
	return tiles


func test_water_and_a_copy_of_it_look_as_if_they_were_listed_from_their_first_frame():
	look(toward(-20.0, 0.0), 30.0)
	show_sky(NOON)
	await frames(2)
	for water in [WATER, WATER.duplicate()]:
		var sea := add_mesh(PlaneMesh.new(), Vector3.DOWN * 4.0, water)
		sea.mesh.size = Vector2(400, 400)
		var found := mean_color(await shoot("found_water"))
		check(found.b > 0.25, str(found))
		cycle.sky_materials = [water]
		near(mean_color(await shoot("listed_water")), found, 0.02)
		cycle.sky_materials = []
		sea.free()


# On one renderer.
func test_a_copy_of_the_overlay_gets_snow_and_knows_the_roofs():
	var paint := StandardMaterial3D.new()
	paint.albedo_color = Color(0.2, 0.2, 0.2)
	paint.next_pass = (
		load("res://addons/day_night_cycle/materials/weather_overlay.tres").duplicate()
	)
	add_mesh(BoxMesh.new(), Vector3.DOWN * 6.0, paint).mesh.size = Vector3(60, 0.2, 60)
	add_mesh(BoxMesh.new(), Vector3(-15, 3, 0)).mesh.size = Vector3(30, 0.5, 60)
	camera.rotation_degrees.x = -90.0
	var snowing := {fixed_kind = DayNightWeather.SNOW, drop_amount = 0.0, volume_db = -80.0}
	node_with(DayNightWeather.new(), snowing, cycle)
	show_sky(NOON)
	await frames(ROUNDS_FRAMES)
	var image := await shoot("found_overlay")
	var shades := [0, 40].map(func(x): return mean_color(image, Rect2i(x, 0, 24, 64)).g)
	check(shades[1] > 2.0 * shades[0], "under the roof, and in the open: %s" % [shades])


# On one renderer.
func test_every_place_where_a_node_keeps_a_material():
	var places := {}
	for place in "override overlay surface mesh pass multimesh csg grid cpu gpu".split(" "):
		places[place] = shader_material(SPATIAL)
	places.merge({sprite = shader_material(CANVAS), tile = shader_material(CANVAS)})
	var first_pass := StandardMaterial3D.new()
	first_pass.next_pass = places["pass"]
	var multimesh := MultiMesh.new()
	multimesh.mesh = box_with(places.multimesh)
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, box_with(places.grid))
	node_with(
		Sprite3D.new(), {material_override = places.override, material_overlay = places.overlay}
	)
	node_with(
		MeshInstance3D.new(), {"mesh": BoxMesh.new(), "surface_material_override/0": places.surface}
	)
	node_with(MeshInstance3D.new(), {mesh = box_with(places.mesh)})
	node_with(MeshInstance3D.new(), {mesh = box_with(first_pass)})
	node_with(MultiMeshInstance3D.new(), {multimesh = multimesh})
	node_with(CSGBox3D.new(), {material = places.csg})
	show_sky(NOON)
	node_with(GridMap.new(), {mesh_library = library})
	node_with(CPUParticles3D.new(), {mesh = box_with(places.cpu), emitting = false})
	node_with(GPUParticles3D.new(), {draw_pass_1 = box_with(places.gpu), emitting = false})
	node_with(Sprite2D.new(), {material = places.sprite})
	node_with(TileMapLayer.new(), {tile_set = tiles_with(places.tile)})
	await frames(4)
	for place in places:
		equal(daylight_of(places[place]), 1.0, place)


# On one renderer.
func test_a_later_assignment_or_a_later_uniform_is_found_even_in_a_paused_tree():
	var assigned := shader_material(SPATIAL)
	var edited := shader_material("shader_type spatial;")
	var tile := shader_material(CANVAS)
	var box := add_mesh(BoxMesh.new(), Vector3.BACK * 5.0)
	add_mesh(BoxMesh.new(), Vector3.BACK * 5.0, edited)
	var tiles := tiles_with(null)
	node_with(TileMapLayer.new(), {tile_set = tiles})
	show_sky(NOON)
	await frames(4)
	get_tree().paused = true
	box.material_override = assigned
	edited.shader.code = SPATIAL
	tiles.get_source(0).get_tile_data(Vector2i.ZERO, 0).material = tile
	await frames(ROUNDS_FRAMES)
	get_tree().paused = false
	equal([assigned, edited, tile].map(daylight_of), [1.0, 1.0, 1.0])


# On one renderer.
func test_a_material_is_let_go_with_its_last_node_and_an_ignored_node_is_skipped():
	var ignored := add_mesh(BoxMesh.new(), Vector3.BACK * 5.0, shader_material(SPATIAL))
	ignored.add_to_group("day_night_ignore")
	var first := add_mesh(BoxMesh.new(), Vector3.BACK * 5.0, shader_material(SPATIAL))
	var second := add_mesh(BoxMesh.new(), Vector3.BACK * 5.0, first.material_override)
	var material: WeakRef = weakref(first.material_override)
	show_sky(NOON)
	await frames(2)
	first.free()
	await frames(ROUNDS_FRAMES)
	show_sky("2025-03-29 00:00")
	await frames(1)
	equal([second.material_override, ignored.material_override].map(daylight_of), [0.0, null])
	second.free()
	await frames(ROUNDS_FRAMES)
	equal(material.get_ref(), null)


# On one renderer.
func test_each_world_feeds_its_own_materials_and_a_list_comes_first():
	var inner := node_with(SubViewport.new(), {own_world_3d = true})
	var materials := [shader_material(SPATIAL), shader_material(SPATIAL), shader_material(SPATIAL)]
	node_with(MeshInstance3D.new(), {mesh = box_with(materials[0])}, inner)
	node_with(MeshInstance3D.new(), {mesh = box_with(materials[1])})
	node_with(MeshInstance3D.new(), {mesh = box_with(materials[2])})
	inner.add_child(make({time_of_day = 0.0, paused = true, sky_materials = [materials[2]]}))
	show_sky(NOON)
	await frames(4)
	equal(materials.map(daylight_of), [0.0, 1.0, 0.0])


# On one renderer.
func test_a_2d_cycle_feeds_its_sprites():
	var sprite := node_with(Sprite2D.new(), {material = shader_material(CANVAS)})
	show_sky(NOON, {scene_mode = DayNightCycle.SCENE_2D})
	await frames(2)
	equal(daylight_of(sprite.material), 1.0)


# On one renderer.
func test_a_large_level_is_searched_over_several_frames():
	show_sky(NOON)
	await frames(2)
	for _index in 10000:
		add_child(MeshInstance3D.new())
	var last := add_mesh(BoxMesh.new(), Vector3.BACK * 5.0, shader_material(SPATIAL))
	await frames(2)
	equal(daylight_of(last.material_override), null)
	await frames(12)
	equal(daylight_of(last.material_override), 1.0)
