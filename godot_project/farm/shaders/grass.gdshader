// A meadow without end: patches, tufts, and the season's flowers or fallen leaves.
shader_type canvas_item;

#include "ground.gdshaderinc"

// By season.
const vec3 DARK[4] = {
	vec3(0.47, 0.72, 0.41), vec3(0.38, 0.64, 0.34), vec3(0.56, 0.61, 0.35), vec3(0.86, 0.91, 0.97)
};
const vec3 PALE[4] = {
	vec3(0.65, 0.83, 0.46), vec3(0.58, 0.76, 0.37), vec3(0.78, 0.75, 0.43), vec3(0.97, 0.98, 1.0)
};
const vec3 TUFT[4] = {
	vec3(0.36, 0.61, 0.35), vec3(0.29, 0.52, 0.29), vec3(0.49, 0.49, 0.27), vec3(0.80, 0.85, 0.93)
};
const vec3 SPECK[4] = {
	vec3(1.0, 0.96, 0.93), vec3(1.0, 0.87, 0.35), vec3(0.86, 0.42, 0.18), vec3(1.0)
};

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

// Three blades that fan out from the origin.
float tuft(vec2 point) {
	float side = abs(abs(point.x) - 4.5 + point.y * 0.45) - 1.9 - point.y * 0.16;
	float middle = abs(point.x) - 1.9 - point.y * 0.11;
	return inside(max(min(max(side, -point.y - 10.0), max(middle, -point.y - 14.0)), point.y));
}

void fragment() {
	int season = clamp(day_night_season, 0, WINTER);
	vec3 broad = noise(place / vec2(330.0, 210.0));
	vec3 fine = noise(place / vec2(46.0, 26.0));
	float lushness = broad.x + 0.2 * (fine.x - 0.5);
	float patches = smoothstep(0.37, 0.385, lushness) + smoothstep(0.62, 0.635, lushness);
	vec3 color = mix(DARK[season], PALE[season], 0.22 * patches + 0.5 * broad.x);

	vec3 blades = scatter(place, 58.0, 14.0);
	color = mix(color, TUFT[season], 0.8 * tuft(blades.xy) * step(blades.z, 0.42));

	vec3 speck = scatter(place, 34.0, 8.0);
	vec2 leaf = vec2(speck.x + speck.y * (fract(speck.z * 40.0) * 2.0 - 1.0), speck.y * 1.8);
	float edge = season == AUTUMN ? length(leaf) - 5.5 : length(speck.xy) - 3.0;
	color = mix(color, SPECK[season], inside(edge) * step(speck.z, broad.y * broad.y * 0.4));
	COLOR = vec4(fade_at_night(weathered(color, place, 0.0)), 1.0);
}
