extends "res://support/peers_suite.gd"
## A suite about the weather of a paused cycle.

const CLIMATES = "res://addons/day_night_cycle/climates/%s.tres"
const PRESETS = ["temperate", "oceanic", "mediterranean", "desert", "tropical", "arctic"]

var weather: DayNightWeather


func before_each():
	await start_paused()
	weather = add_weather()


func add_weather(properties := {}, parent: Node = cycle) -> DayNightWeather:
	var made := DayNightWeather.new()
	made.volume_db = -80.0
	for key in properties:
		made.set(key, properties[key])
	parent.add_child(made)
	return made


## One in which it rains on every day, or on none.
func climate_of(is_wet: bool) -> DayNightClimate:
	var climate := DayNightClimate.new()
	var twelve := func(value): return range(12).map(func(_month): return value)
	climate.low_celsius = twelve.call(20.0)
	climate.high_celsius = twelve.call(30.0)
	climate.wet_day_shares = twelve.call(float(is_wet))
	climate.precipitation_mm = twelve.call(900.0 * float(is_wet))
	climate.storm_share = 0.0
	return climate


## Each emission of a signal of the weather, as its argument.
func record(signal_name: String) -> Array:
	var arguments := []
	weather.connect(signal_name, func(argument): arguments.append(argument))
	return arguments
