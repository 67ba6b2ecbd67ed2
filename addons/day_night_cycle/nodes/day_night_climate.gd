@tool
@icon("../icons/day_night_climate.svg")
class_name DayNightClimate
extends Resource
## What a place's weather is like over the years. Give it to a [DayNightWeather] or to a volume.
##
## Each list has twelve values, for January to December north of the equator. They shift by half a
## year south of it, and stretch over any calendar. A new climate is temperate, and six presets are
## in the addon's [code]climates[/code] folder. Nodes follow edits. If an edit makes the climate
## faulty, they keep the last good one.

@export_group("Months")
## The mean of the days' highest temperatures.
@export var high_celsius := PackedFloat32Array([3, 5, 10, 16, 21, 24, 26, 26, 21, 15, 8, 4]):
	set(value):
		high_celsius = value
		emit_changed()

## The mean of the days' lowest temperatures.
@export var low_celsius := PackedFloat32Array([-3, -2, 1, 5, 10, 13, 15, 15, 11, 6, 2, -2]):
	set(value):
		low_celsius = value
		emit_changed()

## The rain and melted snow of a twelfth of Earth's year. A shorter month gets less.
@export var precipitation_mm := PackedFloat32Array(
	[55.0, 50.0, 58.0, 62.0, 80.0, 88.0, 86.0, 78.0, 66.0, 62.0, 62.0, 63.0]
):
	set(value):
		precipitation_mm = value
		emit_changed()

## The share of days with 1 mm or more, from 0 to 1. There are fewer if [member precipitation_mm]
## isn't enough for them.
@export var wet_day_shares := PackedFloat32Array(
	[0.32, 0.3, 0.3, 0.3, 0.33, 0.32, 0.3, 0.28, 0.26, 0.27, 0.31, 0.34]
):
	set(value):
		wet_day_shares = value
		emit_changed()

@export_group("Changes")
## The mean length of a run of wet days. Runs are never shorter than chance alone makes them.
@export_range(1.0, 10.0, 0.01, "or_greater", "suffix:days") var wet_spell_days: float = 1.9:
	set(value):
		wet_spell_days = value
		emit_changed()

## How far a day's mean temperature strays from its month's, as a standard deviation.
@export_range(0.0, 30.0, 0.1, "suffix:°C") var temperature_spread_celsius: float = 3.5:
	set(value):
		temperature_spread_celsius = value
		emit_changed()

## How much of a warm or a cold spell is left on the next day: the correlation between the two.
@export_range(0.0, 0.95, 0.01) var temperature_persistence: float = 0.7:
	set(value):
		temperature_persistence = value
		emit_changed()

@export_group("Wind, Fog and Storms")
## The wind's mean speed.
@export_range(0.0, 50.0, 0.1, "suffix:m/s") var wind_metres_per_second: float = 3.5:
	set(value):
		wind_metres_per_second = value
		emit_changed()

## The compass bearing that the wind most often comes from. 270 is a west wind.
@export_range(0.0, 360.0, 1.0, "degrees") var wind_from_degrees: float = 260.0:
	set(value):
		wind_from_degrees = value
		emit_changed()

## The share of mornings that are foggy, unless it rains.
@export_range(0.0, 1.0, 0.01) var fog_day_share: float = 0.1:
	set(value):
		fog_day_share = value
		emit_changed()

## The share of wet days with a thunderstorm, when nights are above 12 degrees. Below 3 there are
## none.
@export_range(0.0, 1.0, 0.01) var storm_share: float = 0.35:
	set(value):
		storm_share = value
		emit_changed()


## What is wrong with this climate, or an empty string if a node can use it.
func get_problem() -> String:
	return DayNightCycle._get_climate_problem(_copy_values())


func _copy_values() -> Dictionary:
	var values := {}
	for property: Dictionary in get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			values[String(property.name)] = get(property.name)
	return values.duplicate(true)
