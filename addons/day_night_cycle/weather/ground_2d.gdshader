// The ground of a 2D game, seen from above, with wetness, puddles and snow on it.
shader_type canvas_item;

#include "../shaders/weather.gdshaderinc"
#include "cover_2d.gdshaderinc"

uniform float pixels_per_metre = 64.0;
// As uniforms, these are right under HDR 2D too.
uniform vec3 snow_color : source_color = vec3(0.97, 0.98, 1.0);
uniform vec3 snow_shadow_color : source_color = vec3(0.74, 0.82, 0.95);
uniform vec3 sky_color : source_color = vec3(0.66, 0.76, 0.88);

// Most such games show the ground at a slant.
const vec2 FORESHORTENING = vec2(1.0, 1.5);

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

vec3 snow_over(vec3 ground, vec2 metres) {
	vec4 drifts = dnc_noise(mat2(vec2(0.5, 0.14), vec2(-0.2, 1.0)) * metres);
	vec4 crust = dnc_noise(metres * vec2(2.2, 3.4) + drifts.zw);
	vec4 grain = dnc_noise(metres * 11.0);
	// Each drift has a crisp crest, with a shadow behind it that fades out.
	float rise = fract(1.6 * drifts.x + 0.12 * crust.x + 0.03 * grain.x);
	float shadow = smoothstep(0.0, 0.06, rise) * pow(1.0 - rise, 3.0) * smoothstep(0.25, 0.7, drifts.y);
	vec3 snow = mix(snow_color, snow_shadow_color, shadow + 0.22 * crust.y + 0.1 * grain.y);
	snow += 0.08 * smoothstep(0.86, 0.93, grain.z);
	// The art shows faintly through even deep snow, so that a player can still follow a path.
	float lightness = dot(ground, vec3(0.3, 0.6, 0.1));
	snow *= mix(vec3(0.72, 0.77, 0.87), vec3(1.0), smoothstep(0.0, 0.55, lightness));
	return mix(snow, ground, 0.08);
}

void fragment() {
	vec2 metres = place / pixels_per_metre * FORESHORTENING;
	DncSurface surface = dnc_ground(metres);
	float open = openness(place, 0.3 * pixels_per_metre);
	// Bright, strong blue is taken for a pond or the sea, which gets only the rain's rings.
	float is_water = smoothstep(0.2, 0.3, COLOR.b - COLOR.r) * smoothstep(-0.08, 0.0, COLOR.b - COLOR.g) * smoothstep(0.5, 0.56, COLOR.b);
	float land = open * (1.0 - is_water);
	vec3 color = COLOR.rgb * (1.0 - land * surface.wetness * vec3(0.22, 0.18, 0.13));
	float puddle = land * surface.puddle;
	// The rim of a puddle is darker than its middle, which mirrors the sky.
	color = mix(color * (1.0 - 0.25 * puddle), sky_color, 0.55 * smoothstep(0.45, 1.0, puddle));
	float water = max(puddle, open * is_water);
	if (water > 0.0) {
		color += 0.22 * water * dnc_ripples(0.6 * metres, TIME).y;
	}
	if (surface.snow > 0.0) {
		color = mix(color, snow_over(COLOR.rgb, metres), smoothstep(0.15, 0.75, land * surface.snow));
	}
	COLOR.rgb = color;
}
