extends "res://support/sky_suite.gd"
## Reflection probes, lightmaps and global illumination through the day.

const Parts = preload("res://support/level_parts.gd")

const HALF_A_SECOND_FRAMES = 30

var ground: MeshInstance3D
var ball: MeshInstance3D


func before_each():
	super()
	ground = add_mesh(PlaneMesh.new(), Vector3.ZERO)
	ground.name = "Ground"
	ground.mesh.size = Vector2(12, 12)
	ball = add_mesh(SphereMesh.new(), Vector3(0, 1.5, 0), StandardMaterial3D.new())
	ball.mesh.radial_segments = 16
	ball.mesh.rings = 8
	ball.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
	camera.position = Vector3(0, 2, 3)
	look(Vector3(0, -1, -3), 60.0)


func add_probe() -> ReflectionProbe:
	allow_probe_atlas_leak()
	ball.material_override.metallic = 1.0
	ball.material_override.roughness = 0.0
	ball.layers = 2
	var probe := ReflectionProbe.new()
	probe.position = ball.position
	probe.cull_mask = 1
	add_child(probe)
	return probe


## Of the top of the ball, and of the ground, from 0 to 255.
func levels(picture_name: String, after_frames := 1) -> Vector2:
	await frames(after_frames - 1)
	var image := await shoot("cached_" + picture_name)
	var on_ball := color_at(image, camera.unproject_position(ball.position + Vector3(0, 0.3, 0.4)))
	return (
		255.0 * Vector2(on_ball.get_luminance(), color_at(image, Vector2(10, 58)).get_luminance())
	)


func test_a_probe_shows_the_night_within_half_a_second_even_in_a_paused_tree():
	var probe := add_probe()
	show_sky("2025-03-29 12:00")
	var noon := await levels("probe_noon", 12)
	cycle.advance_to(0, 0)
	get_tree().paused = true
	var at_once := await levels("probe_at_once", 2)
	var night := await levels("probe_night", HALF_A_SECOND_FRAMES - 2)
	equal([probe.intensity, probe.ambient_mode], [1.0, ReflectionProbe.AMBIENT_ENVIRONMENT])
	probe.free()
	var without := await levels("probe_gone", 2)
	check(noon.x > 130.0 and without.x < 60.0, "%s, %s" % [noon, without])
	near(night.y, without.y, 6.0)
	near(night.x, 255.0 * cycle.get_sky_color(toward(50.0, 180.0)).get_luminance(), 10.0)
	check(at_once.y < night.y + 10.0, "the ground doesn't glow meanwhile: %s" % at_once)


func test_a_probe_that_streams_in_follows_unless_it_is_ignored_or_the_switch_is_off():
	show_sky("2025-03-29 12:00")
	await frames(1)
	var probe := add_probe()
	check((await levels("late_probe", 12)).x > 130.0)
	probe.add_to_group("day_night_ignore")
	cycle.time_of_day = 0.0
	check((await levels("ignored_probe", 3)).x > 130.0)
	cycle.refresh_probes = false
	probe.remove_from_group("day_night_ignore")
	check((await levels("unrefreshed_probe", 3)).x > 130.0)
	cycle.refresh_probes = true
	check((await levels("late_probe_night", 12)).x < 60.0)


func test_a_probe_follows_the_dusk_with_no_pop():
	add_probe()
	show_sky("2025-03-29 18:25")
	var first := await levels("dusk_probe", 12)
	var last := first
	cycle.paused = false
	for _frame in 100:
		var now := await levels("dusk_probe")
		near(now, last, 2.5)
		last = now
	check(last.y < first.y, "it has grown darker: %s, %s" % [first, last])


func test_a_room_with_an_interior_probe_gets_no_light_through_its_walls():
	var probe := add_probe()
	probe.interior = true
	var walls := add_mesh(BoxMesh.new(), Vector3.ZERO)
	walls.mesh.size = Vector3.ONE * 11.0
	walls.mesh.flip_faces = true
	show_sky("2025-03-29 00:00", {refresh_probes = false})
	var as_released := await levels("sealed_room", 12)
	cycle.refresh_probes = true
	near(await levels("sealed_room_followed", 12), as_released, 1.0)


func test_a_lightmap_and_what_moves_under_it_dim_with_the_switch_alone():
	show_sky("2025-03-29 00:00", {dim_baked_light = false})
	var unbaked := await levels("unbaked_night")
	var lightmap := Parts.lightmap_for(ground)
	add_child(lightmap)
	var as_baked := await levels("lightmap_kept", 3)
	check(as_baked.x > 150.0 and as_baked.y > 90.0, str(as_baked))
	cycle.time_of_day = 12.0
	var noon := await levels("lightmap_noon", 2)
	cycle.dim_baked_light = true
	near(await levels("lightmap_noon_followed", 2), noon, 2.0)
	cycle.time_of_day = 0.0
	near(await levels("lightmap_night", HALF_A_SECOND_FRAMES), unbaked, 16.0)
	lightmap.add_to_group("day_night_ignore")
	cycle.time_of_day = 0.0
	near(await levels("lightmap_ignored", HALF_A_SECOND_FRAMES), as_baked, 2.0)


## The other renderers have no such light, and must show the same night as without it.
func test_a_night_is_playable_under_voxel_gi_and_sdfgi():
	var is_forward_plus := OS.get_environment("TEST_RENDERER") == "forward_plus"
	show_sky("2025-03-29 00:00")
	var usual := await levels("gi_none")
	var voxels := VoxelGI.new()
	voxels.subdiv = VoxelGI.SUBDIV_64
	voxels.data = VoxelGIData.new()
	add_child(voxels)
	if is_forward_plus:
		voxels.bake(self)
	for kind in ["voxels", "sdfgi"]:
		cycle.night_brightness = 0.3
		var dark := await levels(kind, 3)
		cycle.night_brightness = 1.0
		var bright := await levels(kind + "_bright", 3)
		near(dark.y / usual.y, 1.0, 0.2, kind)
		check(bright.y > 1.3 * usual.y, "%s: %s against %s" % [kind, bright, usual])
		voxels.hide()
		cycle.get_active_environment().sdfgi_cascades = 1
		cycle.get_active_environment().sdfgi_enabled = is_forward_plus
