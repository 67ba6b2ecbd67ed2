// Turf, footpath, sand and surf. UV.x is the distance to the footpath, in metres.

shader_type spatial;
render_mode specular_disabled;

#include "lighting.gdshaderinc"
#include "turf.gdshaderinc"

uniform float sea_level_metres = -0.8;

const vec3 SAND_SRGB = vec3(0.85, 0.76, 0.58);
const vec3 WET_SAND_SRGB = vec3(0.66, 0.58, 0.45);
const vec3 PATH_SRGB = vec3(0.73, 0.63, 0.46);

varying vec3 place;
varying vec3 turf;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	turf = turf_srgb(place.xz);
}

// Two lines of foam that run up the sand and slide back.
float surf(float height_metres, float ragged) {
	float swell = sin(TIME * 0.7 + place.x * 0.16);
	float edge = height_metres - 0.045 * swell + 0.05 * ragged - 0.07;
	float breaker = abs(height_metres + 0.1 + 0.05 * swell + 0.09 * (ragged - 0.5));
	return smoothstep(0.01, 0.0, edge) * smoothstep(-0.075, -0.02, edge) + smoothstep(0.03, 0.015, breaker);
}

void fragment() {
	float height_metres = place.y - sea_level_metres;
	float ragged = blotches(place.xz * 1.3);
	float grain = blotches(place.xz * 5.0);
	float fray = 0.7 * ragged + 0.3 * grain - 0.5;

	vec3 sand = mix(WET_SAND_SRGB, SAND_SRGB, smoothstep(0.1, 0.2, height_metres + 0.08 * fray));
	sand = mix(sand * (0.98 + 0.05 * fray), vec3(1.0), min(surf(height_metres, ragged), 1.0));
	float on_path = smoothstep(0.85, 0.75, UV.x + 0.5 * fray);
	vec3 land = mix(turf * (0.97 + 0.06 * grain), PATH_SRGB * (0.96 + 0.09 * grain), on_path);
	ALBEDO = to_albedo(mix(sand, land, smoothstep(0.62, 0.64, height_metres + 0.22 * fray)));
	ROUGHNESS = 1.0;
}
