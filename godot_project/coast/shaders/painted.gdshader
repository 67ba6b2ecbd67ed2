// One flat colour.

shader_type spatial;
render_mode specular_disabled;

#include "lighting.gdshaderinc"
#include "turf.gdshaderinc"

uniform vec3 color : source_color = vec3(0.8);
/** Level faces above this height are overgrown. */
uniform float turf_above_metres = 1000.0;

varying vec3 srgb;

void vertex() {
	vec3 place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	float upness = normalize(MODEL_NORMAL_MATRIX * NORMAL).y;
	srgb = from_source_color(color) * (0.93 + 0.14 * blotches(place.xz * 2.3 + place.y));
	srgb = mix(srgb, turf_srgb(place.xz), step(turf_above_metres, place.y) * step(0.8, upness));
}

void fragment() {
	ALBEDO = to_albedo(srgb);
	ROUGHNESS = 1.0;
}
