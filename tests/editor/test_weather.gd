@tool
extends "res://editor/editor_suite.gd"
## The weather's preview and warnings.

const EXTENSION = "res://addons/day_night_cycle/day_night_cycle.gdextension"


func open_with_weather() -> Node:
	var scene := build({time_of_day = 12.0})
	var weather := add_to(scene.get_node("Cycle"), DayNightWeather.new(), "Weather")
	weather.owner = scene
	weather.fixed_kind = DayNightWeather.CLEAR
	await open(scene)
	return cycle.get_node("Weather")


func view(picture_name: String) -> Image:
	await ticks(SETTLING_TICKS)
	return await picture(picture_name, EditorInterface.get_editor_viewport_3d())


func test_a_fixed_kind_shows_with_its_drops_and_only_that_is_saved():
	var weather := await open_with_weather()
	var before := save()
	await edit(weather, "fixed_kind", DayNightWeather.STORM)
	var storm := await view("storm_preview")
	check(shown_light().shadow_opacity < 0.1)
	equal(save(), before.replace("fixed_kind = 0", "fixed_kind = 5"))
	equal(AudioServer.bus_count, 1, "the editor stays quiet")
	await edit(weather, "drop_amount", 0.0)
	check(storm.compute_image_metrics(await view("storm_without_drops"), false).max > 30.0)
	await undo()
	await undo()
	await ticks(SETTLING_TICKS)
	equal([save(), shown_light().shadow_opacity > 0.3], [before, true])


func test_a_faulty_climate_is_kept_and_warned_of_until_it_is_mended():
	var weather := await open_with_weather()
	var forecast: Array = weather.get_forecast(3)
	var climate := DayNightClimate.new()
	climate.wet_day_shares = [0.5]
	await edit(weather, "climate", climate)
	equal([weather.climate, weather.get_forecast(3)], [climate, forecast])
	check("wet_day_shares must be a list of 12" in weather._get_configuration_warnings()[0])
	climate.high_celsius = range(40, 52)
	await edit(climate, "wet_day_shares", DayNightClimate.new().wet_day_shares)
	check(weather._get_configuration_warnings().is_empty() and weather.get_forecast(3) != forecast)
	weather.reparent(root)
	check("child of a DayNightCycle" in weather._get_configuration_warnings()[0])


func test_the_weather_outlasts_a_hot_reload():
	var weather := await open_with_weather()
	await edit(weather, "fixed_kind", DayNightWeather.SNOW)
	var before := save()
	require_equal(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	await ticks(SETTLING_TICKS)
	equal([weather.get_kind(), save()], [DayNightWeather.SNOW, before])
	var snow := await view("snow_after_reload")
	await edit(weather, "drop_amount", 0.0)
	var bare := await view("no_flakes_after_reload")
	check(snow.compute_image_metrics(bare, false).max > 30.0, "flakes still fall")
	equal(bare.get_data() == (await view("no_flakes_after_reload")).get_data(), true, "and stop")
