extends "res://support/cycle_suite.gd"
## Volumes apply their styles as a camera comes and goes.

const NIGHT = {time_of_day = 0.0, moon_every_night = true, cloud_cover = 0.0, paused = true}
const FAR = Vector3(500, 0, 0)

var camera := Camera3D.new()
var moon: DirectionalLight3D
var plain_energy: float


func before_each():
	add_child(camera)


func start_night() -> void:
	await start(NIGHT)
	moon = cycle.get_active_moon_light()
	plain_energy = moon.light_energy


func add_volume(moon_energy: float, parent: Node = self) -> DayNightVolume3D:
	var volume := DayNightVolume3D.new()
	volume.style = SkyStyle.new()
	volume.style.moon_energy = moon_energy
	parent.add_child(volume)
	return volume


func add_viewer(place: Vector3) -> Camera3D:
	var viewport := SubViewport.new()
	var viewer := Camera3D.new()
	viewer.position = place
	viewport.add_child(viewer)
	add_child(viewport)
	return viewer


## A node's move is announced within one tick, and shown by the next.
func moon_energy_soon() -> float:
	await ticks(2)
	return moon.light_energy / plain_energy


func test_the_style_fades_in_over_the_edge_by_the_next_tick():
	await start_night()
	add_volume(3.0)
	for step in [[0.0, 3.0], [5.0, 3.0], [7.5, 2.0], [10.0, 1.0], [7.5, 2.0]]:
		camera.position.x = step[0]
		await ticks(1)
		near(moon.light_energy / plain_energy, step[1], 0.001, "at %s m" % step[0])


func test_a_volume_follows_its_parent_and_its_edits_and_can_be_hidden_or_freed():
	await start_night()
	var parent := Node3D.new()
	add_child(parent)
	var volume := add_volume(3.0, parent)
	near(await moon_energy_soon(), 3.0, 0.001)
	parent.position = FAR
	near(await moon_energy_soon(), 1.0, 0.001, "moved away")
	parent.scale = Vector3.ONE * 200.0
	near(await moon_energy_soon(), 3.0, 0.001, "scaled up")
	volume.style.moon_energy = 2.0
	near(await moon_energy_soon(), 2.0, 0.001, "edited")
	parent.hide()
	near(await moon_energy_soon(), 1.0, 0.001, "hidden")
	parent.show()
	near(await moon_energy_soon(), 2.0, 0.001, "shown")
	volume.free()
	near(await moon_energy_soon(), 1.0, 0.001, "freed")


func test_priority_orders_volumes_and_all_lie_over_a_scripts_layers():
	await start_night()
	var first := add_volume(2.0)
	add_volume(3.0).priority = 1
	cycle.set_style_layer("script", add_volume(5.0).style, 1.0)
	near(await moon_energy_soon(), 3.0, 0.001)
	first.priority = 2
	near(await moon_energy_soon(), 2.0, 0.001)


func test_many_volumes_share_a_style_and_each_hears_its_edit():
	await start_night()
	var away := add_volume(2.0)
	away.position = FAR
	add_volume(1.0).style = away.style
	away.style.moon_energy = 4.0
	near(await moon_energy_soon(), 4.0, 0.001)


func test_queries_ignore_where_the_camera_is():
	await start_night()
	var before := cycle.get_sky_color(Vector3.UP)
	add_volume(3.0).style.night_color = Color.RED
	near(await moon_energy_soon(), 3.0, 0.001)
	equal(cycle.get_sky_color(Vector3.UP), before)


func test_a_volume_in_another_world_does_nothing():
	await start_night()
	var other := SubViewport.new()
	other.own_world_3d = true
	add_child(other)
	var volume := add_volume(3.0, other)
	near(await moon_energy_soon(), 1.0, 0.001)
	volume.reparent(self)
	near(await moon_energy_soon(), 3.0, 0.001)


func test_a_cut_to_another_camera_shows_that_cameras_place():
	await start_night()
	var second := Camera3D.new()
	second.position = FAR
	add_child(second)
	add_volume(3.0)
	near(await moon_energy_soon(), 3.0, 0.001)
	second.make_current()
	near(await moon_energy_soon(), 1.0, 0.001)
	second.free()
	near(await moon_energy_soon(), 3.0, 0.001)


func test_in_a_split_screen_no_players_place_changes_the_shared_lights():
	await start_night()
	camera.free()
	add_volume(3.0)
	add_viewer(Vector3.ZERO)
	near(await moon_energy_soon(), 3.0, 0.001, "the only camera")
	var second := add_viewer(FAR)
	near(await moon_energy_soon(), 1.0, 0.001, "one of two")
	second.add_to_group("day_night_ignore")
	await ticks(notice_ticks)
	near(await moon_energy_soon(), 3.0, 0.001, "the other is a minimap")


func test_a_second_camera_leaves_the_authors_environment_as_it_was():
	var holder := WorldEnvironment.new()
	holder.environment = Environment.new()
	holder.environment.ambient_light_color = Color.ORANGE
	add_child(holder)
	await start_night()
	add_volume(3.0)
	var second := add_viewer(FAR)
	await ticks(2)
	equal([holder.environment.ambient_light_color, second.environment], [Color.ORANGE, null])
	second.free()
	await ticks(2)
	equal(cycle.get_active_environment(), holder.environment)
	cycle.free()
	equal(holder.environment.ambient_light_color, Color.ORANGE)


func test_with_a_room_clouds_dim_the_sun_but_never_its_shadows():
	await start({time_of_day = 12.0, cloud_cover = 0.85, cloud_dimming = 0.0, paused = true})
	var sun := cycle.get_active_sun_light()
	var direct := sun.light_energy * sun.shadow_opacity
	check(sun.shadow_opacity < 0.9)
	var room := DayNightVolume3D.new()
	room.indoors = true
	add_child(room)
	await ticks(2)
	near(Vector2(sun.light_energy, sun.shadow_opacity), Vector2(direct, 1.0), 0.001)


func test_a_2d_volume_follows_the_middle_of_the_screen():
	await start({scene_mode = DayNightCycle.SCENE_2D, time_of_day = 0.0, paused = true})
	var tint := cycle.get_active_canvas_modulate()
	var plain := tint.color
	var volume := DayNightVolume2D.new()
	volume.style = SkyStyle.new()
	volume.style.night_color = Color.RED
	volume.position = Vector2(5000, 0)
	volume.rotation_degrees = 90.0
	volume.size = Vector2(2000, 10)
	add_child(volume)
	var eye := Camera2D.new()
	add_child(eye)
	eye.position = Vector2(5000, 900)
	await ticks(3)
	check(tint.color.r > tint.color.b)
	eye.position = Vector2(5900, 0)
	await ticks(3)
	equal(tint.color, plain)


func test_bad_values_are_named_and_change_nothing():
	var volume := add_volume(1.0)
	var flat := DayNightVolume2D.new()
	add_child(flat)
	expect_error("DayNightVolume3D: size must be 0 or more")
	volume.size = Vector3(1, -1, 1)
	expect_error("DayNightVolume3D: edge_metres must be 0 or more")
	volume.edge_metres = NAN
	expect_error("DayNightVolume2D: indoor_edge_pixels must be 0 or more")
	flat.indoor_edge_pixels = -1.0
	equal([volume.size, volume.edge_metres, flat.indoor_edge_pixels], [Vector3.ONE * 10, 5.0, 8.0])
