extends "res://support/drops_2d_suite.gd"
## Rain, snow and fog, from above and from the side.

const WET_FLOOR = """shader_type canvas_item;
render_mode unshaded;
#include "res://addons/day_night_cycle/shaders/weather.gdshaderinc"
void fragment() {
	DncSurface ground = dnc_ground(UV * 30.0);
	float ripples = length(dnc_ripples(UV * 30.0, 0.5));
	COLOR = vec4(vec3(ground.wetness + ground.puddle + ground.snow + ripples), 1.0);
}"""


func mean_green(image: Image) -> float:
	var sum := 0.0
	for y in image.get_height():
		for x in image.get_width():
			sum += image.get_pixel(x, y).g
	return sum / (image.get_width() * image.get_height())


func test_a_pan_of_100_pixels_shifts_the_drops_by_100():
	for kind in [DayNightWeather.RAIN, DayNightWeather.SNOW]:
		for is_side_view in [false, true]:
			weather.fixed_kind = kind
			weather.side_view = is_side_view
			viewport.canvas_transform = Transform2D()
			Engine.time_scale = 0.0
			await frames(2)
			var before := await picture("drops_2d_%d_%s" % [kind, is_side_view], viewport)
			viewport.canvas_transform.origin.x = -100.0
			var after := await picture("drops_2d_panned", viewport)
			Engine.time_scale = 1.0
			check(
				drop_share(after, Rect2i(220, 0, 100, 320)) > 0.02,
				"there are drops in the new part"
			)
			var most := 0.0
			for y in range(0, 320, 2):
				for x in 220:
					most = maxf(
						most, levels_apart(after.get_pixel(x, y), before.get_pixel(x + 100, y))
					)
			check(most <= 3.0, "%s levels for kind %d" % [most, kind])


func test_each_step_of_drop_amount_adds_as_many_drops_up_to_4():
	# At this size, the drops repeat after more than five screens.
	viewport.size = Vector2i(440, 440)
	Engine.time_scale = 0.0
	var densities := []
	for amount in [1.0, 2.0, 4.0]:
		weather.drop_amount = amount
		await frames(2)
		var image := await picture("amount_2d_%d" % amount, viewport)
		# Drops overlap at random, so the share that they leave bare falls exponentially.
		densities.append(-log(1.0 - drop_share(image, Rect2i(Vector2i.ZERO, viewport.size))))
	near(densities[1] / densities[0], 2.0, 0.2)
	near(densities[2] / densities[0], 4.0, 0.4)


func test_a_shelter_keeps_out_rain_snow_and_fog():
	var shelter := DayNightVolume2D.new()
	shelter.size = Vector2(160, 100)
	shelter.position = CENTRE
	shelter.rotation_degrees = 90.0
	shelter.shelter = true
	viewport.add_child(shelter)
	for kind in [DayNightWeather.RAIN, DayNightWeather.SNOW, DayNightWeather.FOG]:
		weather.fixed_kind = kind
		var image := await picture("shelter_2d_%d" % kind, viewport)
		equal(drop_share(image, Rect2i(111, 81, 98, 158)), 0.0)
		check(drop_share(image, Rect2i(0, 0, 100, 320)) > 0.02)


func test_indoors_there_is_no_rain_snow_or_fog_and_half_indoors_there_is_half():
	Engine.time_scale = 0.0
	var whole := Rect2i(0, 0, VIEW_PIXELS, VIEW_PIXELS)
	cycle.sky_style = SkyStyle.new()
	cycle.sky_style.indoor_color = Color.WHITE
	for kind in [DayNightWeather.STORM, DayNightWeather.SNOW, DayNightWeather.FOG]:
		weather.fixed_kind = kind
		var amounts := []
		for blend in [0.0, 0.5, 1.0]:
			cycle.indoor_blend = blend
			await frames(2)
			var image := await picture("indoors_2d_%d_%s" % [kind, blend], viewport)
			amounts.append(mean_green(image) / cycle.get_active_canvas_modulate().color.g)
			check(blend < 1.0 or drop_share(image, whole) == 0.0, "kind %d" % kind)
		near(amounts[1] / amounts[0], 0.5, 0.07, "kind %d" % kind)


func test_indoors_a_strike_shows_no_bolt_and_no_flash():
	viewport.get_child(0).color = Color.WHITE
	cycle.time_of_day = 0.0
	cycle.indoor_blend = 1.0
	await frames(2)
	var before := await picture("indoors_2d_before_strike", viewport)
	weather.strike(Vector2(200, 250))
	check((await picture("indoors_2d_strike", viewport)).get_data() == before.get_data())


func test_indoors_the_ground_is_dry_and_still():
	var floor_material := ShaderMaterial.new()
	floor_material.shader = Shader.new()
	floor_material.shader.code = WET_FLOOR
	viewport.get_child(0).material = floor_material
	cycle.sky_materials = [floor_material]
	weather.drop_amount = 0.0
	for kind in [DayNightWeather.RAIN, DayNightWeather.SNOW]:
		weather.fixed_kind = kind
		for blend in [0.0, 1.0]:
			cycle.indoor_blend = blend
			await frames(2)
			var green := mean_green(
				await picture("indoors_2d_floor_%d_%s" % [kind, blend], viewport)
			)
			check(green == 0.0 if blend else green > 0.5, "%s for kind %d" % [green, kind])


func test_a_strike_flashes_the_canvas_and_shows_its_bolt():
	viewport.get_child(0).color = Color.WHITE
	weather.drop_amount = 0.0
	cycle.time_of_day = 0.0
	var dark := (await picture("before_strike_2d", viewport)).get_pixel(2, 318).g
	weather.strike(Vector2(200, 250))
	var image := await picture("strike_2d", viewport)
	check(image.get_pixel(2, 318).g > dark + 0.15)
	check(range(190, 210).any(func(x): return image.get_pixel(x, 248).g > 0.98))
