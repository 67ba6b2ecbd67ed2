// What the grass, the roads and the pond share.

#include "res://addons/day_night_cycle/shaders/weather.gdshaderinc"

// The cycle sets these on every material that declares them.
uniform int day_night_season = 0;
uniform float day_night_daylight = 1.0;

const int AUTUMN = 2;
const int WINTER = 3;
const vec2 PIXELS_PER_METRE = vec2(80.0, 48.0);

vec3 random(vec2 cell) {
	uvec2 bits = uvec2(ivec2(cell) + 4096);
	uint mixed = (bits.x * 1597334677u) ^ (bits.y * 3812015801u);
	mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
	return vec3(uvec3(mixed >> 2u, mixed >> 12u, mixed >> 22u) & uvec3(1023u)) / 1023.0;
}

// Three smooth fields from 0 to 1, with features about one unit wide.
vec3 noise(vec2 point) {
	vec2 cell = floor(point);
	vec2 share = smoothstep(0.0, 1.0, point - cell);
	vec3 above = mix(random(cell), random(cell + vec2(1.0, 0.0)), share.x);
	vec3 below = mix(random(cell + vec2(0.0, 1.0)), random(cell + vec2(1.0)), share.x);
	return mix(above, below, share.y);
}

float darkness() {
	return 1.0 - smoothstep(0.0, 0.12, day_night_daylight);
}

// Eyes lose colour in the dark, which a tint alone can't show.
vec3 fade_at_night(vec3 color) {
	vec3 grey = vec3(0.86, 0.98, 1.04) * dot(color, vec3(0.3, 0.6, 0.1));
	return mix(color, grey, 0.4 * darkness());
}

// Wet ground is darker, and bare ground has puddles. Snow lies outside winter too, if it has fallen.
vec3 weathered(vec3 color, vec2 point, float bareness) {
	vec2 metres = point / PIXELS_PER_METRE;
	DncSurface ground = dnc_ground(metres);
	color *= 1.0 - ground.wetness * vec3(0.14, 0.11, 0.07) * (1.0 + bareness);
	if (ground.puddle * bareness > 0.0) {
		vec3 water = vec3(0.6, 0.72, 0.84) + 0.2 * dnc_ripples(0.6 * metres, TIME).y;
		color = mix(color, water, 0.85 * ground.puddle);
	}
	return mix(color, vec3(0.94, 0.96, 1.0) - 0.09 * bareness, ground.snow * float(day_night_season != WINTER));
}

// 1 inside a shape and 0 outside, from the distance to its edge.
float inside(float distance_pixels) {
	return smoothstep(1.0, -1.0, distance_pixels);
}

// Scatters one mark into each cell of a grid. Returns the way from that mark, and its luck.
vec3 scatter(vec2 point, float cell_pixels, float margin_pixels) {
	vec2 cell = floor(point / cell_pixels);
	vec3 luck = random(cell + cell_pixels);
	vec2 mark = cell * cell_pixels + margin_pixels + (cell_pixels - 2.0 * margin_pixels) * luck.xy;
	return vec3(point - mark, luck.z);
}
