// Wetness, puddles and snow for your own 3D or 2D shader. Places are in metres, and normals are
// the world's.
#ifndef DNC_WEATHER
#define DNC_WEATHER

#include "frame.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_roofs : hint_default_black, filter_nearest, repeat_disable;
uniform highp vec3 dnc_roofs_origin = vec3(0.0, -1e6, 0.0);
group_uniforms;

const vec3 DNC_ROOFS_METRES = vec3(128.0, 256.0, 128.0);
const float DNC_ROOFS_TEXELS = 512.0;
const float DNC_ROOFS_PERIOD_METRES = 512.0;
const float DNC_NO_ROOF = -1e9;

// Each is from 0 to 1.
struct DncSurface {
	float wetness;
	float puddle;
	float snow;
};

// Four random numbers from 0 to 1.
vec4 dnc_random(ivec2 p_cell) {
	uvec2 l_cell = uvec2(p_cell + 1048576);
	uint l_bits = l_cell.x * 1597334677u + l_cell.y * 3812015801u;
	l_bits = (l_bits ^ (l_bits >> 16u)) * 2246822519u;
	l_bits ^= l_bits >> 13u;
	return vec4((uvec4(l_bits) * uvec4(3266489917u, 668265263u, 374761393u, 2654435761u)) >> uvec4(8u)) / 16777216.0;
}

// Four smooth fields from 0 to 1, with features about one unit wide.
vec4 dnc_noise(vec2 p_place) {
	ivec2 l_cell = ivec2(floor(p_place));
	vec2 l_share = smoothstep(0.0, 1.0, fract(p_place));
	vec4 l_near = mix(dnc_random(l_cell), dnc_random(l_cell + ivec2(1, 0)), l_share.x);
	vec4 l_far = mix(dnc_random(l_cell + ivec2(0, 1)), dnc_random(l_cell + ivec2(1, 1)), l_share.x);
	return mix(l_near, l_far, l_share.y);
}

// The map of roofs at an X and Z, or black out of its range. It repeats over the world.
vec3 dnc_roof_texel(vec2 p_place) {
	vec2 l_share = (p_place - dnc_roofs_origin.xz) / DNC_ROOFS_METRES.xz;
	return l_share == fract(l_share) ? textureLod(dnc_roofs, fract(p_place / DNC_ROOFS_METRES.xz), 0.0).rgb : vec3(0.0);
}

// Heights repeat in a texel. Of those that it may stand for, this is the nearest to the map's middle.
float dnc_height_of(vec3 p_texel) {
	if (p_texel.r < 0.2) {
		return DNC_NO_ROOF;
	}
	float l_metres = dot(round((p_texel * 255.0 - 66.0) / 6.0), vec3(1024.0, 32.0, 1.0)) * (DNC_ROOFS_PERIOD_METRES / 32768.0);
	float l_middle = dnc_roofs_origin.y + 0.5 * DNC_ROOFS_METRES.y;
	return l_metres + round((l_middle - l_metres) / DNC_ROOFS_PERIOD_METRES) * DNC_ROOFS_PERIOD_METRES;
}

// The height of the highest roof or ground at an X and Z, within about 50 m of the camera.
float dnc_roof_height(vec2 p_place) {
	return dnc_height_of(dnc_roof_texel(p_place));
}

// 1 under the open sky, and 0 under a roof or in a shelter.
float dnc_openness(vec3 p_place, vec3 p_normal) {
	const float L_TEXEL = DNC_ROOFS_METRES.x / DNC_ROOFS_TEXELS;
	// A wall looks at the air beside it, and a slope must not shelter itself.
	vec3 l_place = p_place + 0.3 * p_normal;
	vec2 l_texels = l_place.xz / L_TEXEL - 0.5;
	vec2 l_first = (floor(l_texels) + 0.5) * L_TEXEL;
	vec4 l_roofs = vec4(
		dnc_roof_height(l_first),
		dnc_roof_height(l_first + vec2(L_TEXEL, 0.0)),
		dnc_roof_height(l_first + vec2(0.0, L_TEXEL)),
		dnc_roof_height(l_first + L_TEXEL));
	vec4 l_covered = clamp((l_roofs - l_place.y - 0.15) * 3.0, 0.0, 1.0);
	vec2 l_rows = mix(l_covered.xz, l_covered.yw, fract(l_texels.x));
	vec2 l_from_middle = abs(l_place.xz - dnc_roofs_origin.xz - 0.5 * DNC_ROOFS_METRES.xz);
	return 1.0 - mix(l_rows.x, l_rows.y, fract(l_texels.y)) * (1.0 - smoothstep(56.0, 63.0, max(l_from_middle.x, l_from_middle.y)));
}

// For ground at an X and Z. `p_upness` is its normal's Y.
DncSurface dnc_surface_of(vec2 p_place, float p_upness, float p_openness) {
	vec4 l_weather = DNC_GROUND_WEATHER;
	if (l_weather.x + l_weather.y <= 0.0) {
		return DncSurface(0.0, 0.0, 0.0);
	}
	vec4 l_broad = dnc_noise(mat2(vec2(0.34, 0.22), vec2(-0.22, 0.34)) * p_place);
	vec4 l_fine = dnc_noise(2.3 * p_place + 1.5 * l_broad.zw);
	vec2 l_lows = 0.8 * l_broad.xy + 0.2 * l_fine.xy;
	// It thins out on slopes and at the edge of a roof. Deep snow clings to steeper ones.
	float l_settled = l_weather.w * smoothstep(0.55 - 0.3 * min(l_weather.y * 3.0, 1.0), 0.8, p_upness) * min(1.6 * p_openness, 1.0);
	float l_snow = smoothstep(0.0, 0.22, 1.2 * l_settled - 0.1 - 0.5 * l_lows.y - 0.35 * l_fine.z);
	// Hollows dry last.
	float l_wetness = smoothstep(0.0, 0.6, 1.2 * l_weather.x * p_openness - 0.5 * l_lows.x) * smoothstep(-0.4, 0.3, p_upness);
	float l_level = l_weather.x * (0.3 + 0.1 * l_weather.z) * p_openness * smoothstep(0.94, 0.99, p_upness);
	float l_puddle = smoothstep(0.0, 0.035, l_level - l_lows.x);
	return DncSurface(l_wetness * (1.0 - l_snow), l_puddle * (1.0 - l_snow), l_snow);
}

// The weather on a 3D surface.
DncSurface dnc_surface(vec3 p_place, vec3 p_normal) {
	vec2 l_weather = DNC_GROUND_WEATHER.xy;
	float l_openness = l_weather.x + l_weather.y > 0.0 ? dnc_openness(p_place, p_normal) : 1.0;
	return dnc_surface_of(p_place.xz, p_normal.y, l_openness);
}

// The weather on level ground, as a 2D game has it. Indoors it is dry.
DncSurface dnc_ground(vec2 p_place) {
	return dnc_surface_of(p_place, 1.0, 1.0 - DNC_INDOORS.w);
}

// The slope along X and Z of the rings that rain makes on water. Pass TIME as `p_seconds`.
vec2 dnc_ripples(vec2 p_place, float p_seconds) {
	float l_rain = DNC_GROUND_WEATHER.z * (1.0 - DNC_INDOORS.w);
	vec2 l_slope = vec2(0.0);
	for (int l_i = 0; l_i < 2 && l_rain > 0.0; l_i++) {
		vec2 l_cells = p_place * 2.6 + 17.43 * float(l_i);
		ivec2 l_cell = ivec2(floor(l_cells));
		float l_time = p_seconds * 1.5 + dnc_random(l_cell).x;
		vec4 l_luck = dnc_random(l_cell + 97 * int(l_time));
		vec2 l_away = fract(l_cells) - 0.35 - 0.3 * l_luck.xy;
		float l_age = fract(l_time);
		float l_ring = clamp((length(l_away) - 0.28 * l_age) * 14.0, -1.0, 1.0);
		l_slope += normalize(l_away + 1e-5) * sin(l_ring * TAU) * (1.0 - abs(l_ring)) * (1.0 - l_age) * step(l_luck.z, 1.3 * l_rain);
	}
	return l_slope;
}

#endif
