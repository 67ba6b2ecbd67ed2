extends "res://support/drops_3d_suite.gd"
## Rain and snow in 3D, against a black background.

const OVERLAY = preload("res://addons/day_night_cycle/materials/weather_overlay.tres")


func add_volume(properties: Dictionary) -> DayNightVolume3D:
	var volume := DayNightVolume3D.new()
	for key in properties:
		volume.set(key, properties[key])
	add_child(volume)
	return volume


## Their classes are named as text, so that this compiles in an export template without them.
func make_roofs_of_modules(slab: BoxMesh) -> Array:
	var grid: Node3D = ClassDB.instantiate("GridMap")
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, slab)
	grid.set_cell_item(Vector3i.ZERO, 0)
	var solid: Node3D = ClassDB.instantiate("CSGBox3D")
	solid.size = slab.size
	return [grid, solid]


## The angle of the streaks from upright, in degrees, by the picture's structure tensor.
func lean_degrees(image: Image) -> float:
	var doubled := Vector2.ZERO
	var at := func(x, y): return image.get_pixel(x, y).g
	for y in range(1, PIXELS - 1):
		for x in range(1, PIXELS - 1):
			var slope := Vector2.ZERO
			for side in [-1, 0, 1]:
				var across: float = at.call(x + 1, y + side) - at.call(x - 1, y + side)
				var down: float = at.call(x + side, y + 1) - at.call(x + side, y - 1)
				slope += Vector2(across, down) * (3.0 if side else 10.0)
			doubled += Vector2(slope.x * slope.x - slope.y * slope.y, 2.0 * slope.x * slope.y)
	return rad_to_deg(doubled.angle()) / 2.0


func test_there_is_full_rain_at_once_500_metres_on():
	var here := drop_share(await shoot("rain"))
	check(here > 0.03, str(here))
	camera.position.x += 500.0
	var there := await shoot("rain_teleported")
	near(drop_share(there) / here, 1.0, 0.25)
	near(lean_degrees(there), 0.0, 3.0, "a teleport is no speed")


func test_drops_keep_their_places_when_the_camera_steps_aside():
	camera.set_orthogonal(4.0, 0.1, 100.0)
	for kind in [DayNightWeather.RAIN, DayNightWeather.SNOW]:
		weather.fixed_kind = kind
		await frames(2)
		weather.process_mode = Node.PROCESS_MODE_DISABLED
		var before := await shoot("rain_before_step")
		camera.position.x += 1.0
		var after := await shoot("rain_after_step")
		weather.process_mode = Node.PROCESS_MODE_INHERIT
		var sums := Vector3.ZERO
		for y in range(20, 140):
			for x in range(20, 100):
				var shown := after.get_pixel(x, y).g
				sums += Vector3(
					shown,
					absf(shown - before.get_pixel(x + 40, y).g),
					absf(shown - before.get_pixel(x, y).g)
				)
		check(sums.x > 20.0 and sums.y < 0.15 * sums.z, "%s of kind %d" % [sums, kind])


func test_streaks_lean_73_degrees_at_30_metres_a_second():
	camera.fov = 25.0
	get_tree().process_frame.connect(camera.translate.bind(Vector3(0.5, 0, 0)))
	await frames(36)
	var leans := []
	for _shot in 4:
		leans.append(lean_degrees(await shoot("rain_at_speed")))
	near(leans.reduce(func(sum, it): return sum + it) / 4.0, 73.3, 2.0, str(leans))


func test_rain_leans_with_the_wind():
	camera.fov = 25.0
	weather.climate.wind_metres_per_second = 8.0
	await frames(2)
	var wind: Vector2 = weather.get_conditions().wind_metres_per_second
	var expected := -rad_to_deg(atan2(0.5 * wind.x, 9.0))
	check(absf(expected) > 10.0, str(wind))
	near(lean_degrees(await shoot("rain_in_wind")), expected, 3.0)


func test_rain_is_lit_by_the_hour_and_can_be_turned_off():
	var by_day := mean_color(await shoot("rain_by_day")).g
	cycle.time_of_day = 0.0
	var by_night := mean_color(await shoot("rain_by_night")).g
	check(by_night > 0.05 * by_day and by_night < 0.6 * by_day, "%s, %s" % [by_day, by_night])
	weather.drop_amount = 0.0
	equal(drop_share(await shoot("no_drops")), 0.0)


func test_a_room_is_dry_and_its_window_shows_rain():
	add_box(Vector3(12, 0.2, 12), Vector3(0, 3, 0))
	add_box(Vector3(40, 40, 0.2), Vector3(-20, 0, -5.5))
	add_box(Vector3(99, 0.2, 99), Vector3(0, -0.1, 0))
	await frames(32)
	var image := await shoot("window")
	equal(drop_share(image, Rect2i(0, 0, 78, PIXELS)), 0.0)
	check(drop_share(image, Rect2i(82, 55, 78, 50)) > 0.02)


func test_each_kind_of_roof_keeps_rain_out_and_muffles_it_but_an_actor_does_not():
	var wall := add_box(Vector3(40, 40, 0.2), Vector3(0, 0, -5))
	var slab := BoxMesh.new()
	slab.size = Vector3(14, 0.2, 14)
	var shelter := DayNightVolume3D.new()
	shelter.size = slab.size
	shelter.shelter = true
	var actor: Node3D = ClassDB.instantiate("CharacterBody3D")
	add_mesh(slab, Vector3.ZERO).reparent(actor)
	weather.volume_db = -79.0
	for roof: Node3D in make_roofs_of_modules(slab) + [shelter, actor]:
		roof.position.y = 20.0
		add_child(roof)
		await frames(100)
		var is_dry := drop_share(await shoot("roof_" + roof.get_class())) == 0.0
		equal(
			[is_dry, weather.get_muffling()],
			[roof != actor, float(roof != actor)],
			roof.get_class()
		)
		roof.free()
	wall.free()


func test_the_floor_under_a_bridge_stays_dry_and_bare():
	var paint := StandardMaterial3D.new()
	paint.albedo_color = Color(0.5, 0.5, 0.5)
	paint.next_pass = OVERLAY
	add_box(Vector3(60, 0.2, 60), Vector3(0, -0.1, 0), paint)
	add_box(Vector3(30, 0.5, 60), Vector3(-15, 9, 0))
	camera.position.y = 6.0
	camera.rotation_degrees.x = -90.0
	weather.drop_amount = 0.0
	cycle.get_active_sun_light().light_cull_mask = 0
	var shades := {}
	for kind in [DayNightWeather.OVERCAST, DayNightWeather.RAIN, DayNightWeather.SNOW]:
		weather.fixed_kind = kind
		await frames(32)
		var image := await shoot("bridge_%d" % kind)
		shades[kind] = [0, 95].map(func(x): return mean_color(image, Rect2i(x, 0, 65, PIXELS)).g)
	var dry: float = shades[DayNightWeather.OVERCAST][0]
	for pair in shades.values():
		near(pair[0], dry, 0.005, "under cover")
	check(
		shades[DayNightWeather.RAIN][1] < 0.9 * dry and shades[DayNightWeather.SNOW][1] > 1.5 * dry,
		str(shades)
	)


func test_splashes_lie_on_the_ground():
	add_box(Vector3(60, 0.2, 60), Vector3(0, 1.1, 0))
	camera.position.y = 1.9
	camera.rotation_degrees.x = -90.0
	camera.set_orthogonal(6.0, 0.6, 100.0)
	await frames(32)
	check(drop_share(await shoot("splashes")) > 0.002)


func test_a_teleport_to_a_desert_is_dry_on_the_next_frame():
	weather.fixed_kind = DayNightWeather.NONE
	weather.climate = load("res://addons/day_night_cycle/climates/tropical.tres")
	add_volume(
		{
			position = Vector3(900, 0, 0),
			climate = load("res://addons/day_night_cycle/climates/desert.tres")
		}
	)
	var far := Vector3(900, 0, 0)
	while (
		weather.get_conditions().precipitation_mm_per_hour < 3.0
		or weather.get_conditions(far).cloud_cover > 0.2
	):
		cycle.total_seconds += 86400.0 + 600.0
	await frames(3)
	var sun := cycle.get_active_sun_light()
	check(drop_share(await shoot("wet_region")) > 0.02 and sun.shadow_opacity < 0.1)
	camera.position = far
	equal(drop_share(await shoot("desert")), 0.0)
	check(cycle.get_daylight() < 1.0 or sun.shadow_opacity > 0.3, "the sky has cleared too")
	camera.position = Vector3.ZERO
	check(drop_share(await shoot("wet_again")) > 0.02)


func test_a_bolt_stands_where_it_struck_even_past_the_far_plane_and_without_flashes():
	weather.drop_amount = 0.0
	weather.flashes = false
	camera.far = 100.0
	weather.strike(Vector3(900, 0, -2000))
	var image := await shoot("bolt")
	equal(drop_share(image, Rect2i(0, 0, 80, PIXELS)), 0.0)
	var foot := Vector2i(camera.unproject_position(Vector3(900, 0, -2000)))
	check(drop_share(image, Rect2i(foot - Vector2i(8, 8), Vector2i(16, 12))) > 0.05)
	await frames(60)
	equal(drop_share(await shoot("bolt_gone")), 0.0)


func test_looking_for_roofs_shows_a_game_nothing():
	var notifier := VisibleOnScreenNotifier3D.new()
	notifier.position.z = 9.0
	var entered := []
	notifier.screen_entered.connect(func(): entered.append(true))
	add_child(notifier)
	add_box(Vector3.ONE, notifier.position)
	await frames(35)
	equal(entered, [])
