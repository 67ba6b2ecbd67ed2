@tool
@icon("../icons/day_night_climate.svg")
class_name DayNightClimate
extends Resource
## What a place's weather is like over the years. Give it to a [DayNightWeather] or to a volume.
##
## Each list has twelve values, for January to December as an atlas prints them. They stretch over
## any calendar. A new climate is temperate, and six presets are in the addon's
## [code]climates[/code] folder. Nodes follow edits by the next query, or at the end of the frame.
## If the climate is faulty then, they keep the last good one.

## The values of [member hemisphere].
enum Hemisphere {
	AUTOMATIC,  ## A table with its summer in July is northern. Any other never shifts.
	NORTHERN,  ## The months shift by half a year south of the equator.
	SOUTHERN,  ## The months shift by half a year north of the equator.
}

@export_group("Months")
## The mean of the days' highest temperatures.
@export var high_celsius := PackedFloat32Array([3, 5, 10, 16, 21, 24, 26, 26, 21, 15, 8, 4]):
	get:
		return _note_read(high_celsius)
	set(value):
		high_celsius = value
		_core.set_high_celsius(value)
		emit_changed()

## The mean of the days' lowest temperatures.
@export var low_celsius := PackedFloat32Array([-3, -2, 1, 5, 10, 13, 15, 15, 11, 6, 2, -2]):
	get:
		return _note_read(low_celsius)
	set(value):
		low_celsius = value
		_core.set_low_celsius(value)
		emit_changed()

## The rain and melted snow of a twelfth of Earth's year. A shorter month gets less.
@export var precipitation_mm := PackedFloat32Array(
	[55.0, 50.0, 58.0, 62.0, 80.0, 88.0, 86.0, 78.0, 66.0, 62.0, 62.0, 63.0]
):
	get:
		return _note_read(precipitation_mm)
	set(value):
		precipitation_mm = value
		_core.set_precipitation_mm(value)
		emit_changed()

## The share of days with 1 mm or more, from 0 to 1. There are fewer if [member precipitation_mm]
## isn't enough for them. If you leave this as it is, or empty, the wet days fit the rain.
@export var wet_day_shares := PackedFloat32Array(
	[0.32, 0.3, 0.3, 0.3, 0.33, 0.32, 0.3, 0.28, 0.26, 0.27, 0.31, 0.34]
):
	get:
		return _note_read(wet_day_shares)
	set(value):
		wet_day_shares = value
		_core.set_wet_day_shares(value)
		emit_changed()

## The side of the equator that the months are written for.
@export var hemisphere: Hemisphere = Hemisphere.AUTOMATIC:
	set(value):
		hemisphere = value
		_update()

## Warns of figures that seem to be in Fahrenheit or in inches. Turn it off for an alien world.
@export var checks_units: bool = true:
	set(value):
		checks_units = value
		_update()

@export_group("Changes")
## The mean length of a run of wet days. Runs are never shorter than chance alone makes them.
@export_range(1.0, 10.0, 0.01, "or_greater", "suffix:days") var wet_spell_days: float = 1.9:
	set(value):
		wet_spell_days = value
		_update()

## How far a day's mean temperature strays from its month's, as a standard deviation.
@export_range(0.0, 30.0, 0.1, "suffix:°C") var temperature_spread_celsius: float = 3.5:
	set(value):
		temperature_spread_celsius = value
		_update()

## How much of a warm or a cold spell is left on the next day: the correlation between the two.
@export_range(0.0, 0.95, 0.01) var temperature_persistence: float = 0.7:
	set(value):
		temperature_persistence = value
		_update()

@export_group("Wind, Fog and Storms")
## The wind's mean speed.
@export_range(0.0, 50.0, 0.1, "suffix:m/s") var wind_metres_per_second: float = 3.5:
	set(value):
		wind_metres_per_second = value
		_update()

## The compass bearing that the wind most often comes from. 270 is a west wind.
@export_range(0.0, 360.0, 1.0, "degrees") var wind_from_degrees: float = 260.0:
	set(value):
		wind_from_degrees = value
		_update()

## The share of mornings that are foggy, unless it rains.
@export_range(0.0, 1.0, 0.01) var fog_day_share: float = 0.1:
	set(value):
		fog_day_share = value
		_update()

## The share of wet days with a thunderstorm, when nights are above 12 degrees. Below 3 there are
## none.
@export_range(0.0, 1.0, 0.01) var storm_share: float = 0.35:
	set(value):
		storm_share = value
		_update()

var _core := _fill(DayNightClimateCore.create(self))


## What is wrong with this climate, or an empty string if a node can use it.
func get_problem() -> String:
	return _core.get_problem()


func _update() -> void:
	_send_figures(_core)
	emit_changed()


func _refill_core() -> void:
	_fill(_core)


func _fill(core: DayNightClimateCore) -> DayNightClimateCore:
	core.set_high_celsius(high_celsius)
	core.set_low_celsius(low_celsius)
	core.set_precipitation_mm(precipitation_mm)
	core.set_wet_day_shares(wet_day_shares)
	_send_figures(core)
	return core


func _send_figures(core: DayNightClimateCore) -> void:
	core.set_figures(
		hemisphere,
		checks_units,
		wet_spell_days,
		temperature_spread_celsius,
		temperature_persistence,
		wind_metres_per_second,
		wind_from_degrees,
		fog_day_share,
		storm_share
	)


func _note_read(row: PackedFloat32Array) -> PackedFloat32Array:
	# The rows are read once to fill a new core.
	if _core:
		_core.note_read()
	return row
