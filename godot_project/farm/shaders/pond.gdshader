// A blue night tint would leave blue water brighter than all round it.
shader_type canvas_item;

#include "ground.gdshaderinc"

void fragment() {
	COLOR.rgb = fade_at_night(COLOR.rgb) * mix(vec3(1.0), vec3(0.85, 0.85, 0.72), darkness());
}
