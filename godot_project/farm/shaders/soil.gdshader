// Soil that is dark while it is wet.
shader_type canvas_item;

#include "res://addons/day_night_cycle/shaders/weather.gdshaderinc"

void fragment() {
	COLOR.rgb *= 1.0 - 0.36 * dnc_ground(UV).wetness;
}
