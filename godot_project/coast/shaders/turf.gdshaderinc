// The grass's colour, shared so that tufts melt into the ground that they stand on.

#include "seasons.gdshaderinc"

float scramble(vec2 cell) {
	vec2 folded = fract(cell * vec2(0.3719, 0.2917)) * 37.0 + cell.yx * 0.013;
	return fract(folded.x * folded.y * (folded.x + folded.y + 3.1));
}

// Smooth noise from 0 to 1, with blotches about one unit wide.
float blotches(vec2 place) {
	vec2 cell = floor(place);
	vec2 within = smoothstep(0.0, 1.0, place - cell);
	float near = mix(scramble(cell), scramble(cell + vec2(1.0, 0.0)), within.x);
	float far = mix(scramble(cell + vec2(0.0, 1.0)), scramble(cell + 1.0), within.x);
	return mix(near, far, within.y);
}

vec3 turf_srgb(vec2 place) {
	vec3 lush = by_season(
		vec3(0.33, 0.52, 0.25), vec3(0.26, 0.46, 0.22), vec3(0.45, 0.51, 0.24), vec3(0.42, 0.44, 0.33));
	vec3 dry = by_season(
		vec3(0.52, 0.65, 0.29), vec3(0.52, 0.60, 0.25), vec3(0.76, 0.63, 0.28), vec3(0.56, 0.53, 0.40));
	return mix(lush, dry, 0.65 * blotches(place * 0.17) + 0.35 * blotches(place * 0.55));
}
