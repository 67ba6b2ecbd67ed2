// Wetness, puddles and snow for your own 3D or 2D shader. Places are in metres, and normals are
// the world's.
#ifndef DNC_WEATHER
#define DNC_WEATHER

#include "frame.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_roofs : hint_default_black, filter_nearest, repeat_disable;
uniform highp vec3 dnc_roofs_origin = vec3(0.0, -1e6, 0.0);
// Whether DayNightWeather lays the weather on this material itself.
uniform bool dnc_is_covered = false;
group_uniforms;

const vec3 DNC_ROOFS_METRES = vec3(256.0);
const float DNC_ROOFS_TEXELS = 1024.0;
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

// The map of roofs at an X and Z, or blue out of its range. It repeats over the world.
vec3 dnc_roof_texel(vec2 p_place) {
	vec2 l_share = (p_place - dnc_roofs_origin.xz) / DNC_ROOFS_METRES.xz;
	return l_share == fract(l_share) ? textureLod(dnc_roofs, fract(p_place / DNC_ROOFS_METRES.xz), 0.0).rgb : vec3(0.0, 0.0, 1.0);
}

// Heights repeat in a texel. Of those that it may stand for, this is the nearest to the map's middle.
// Under leaves the last digit is lost, and this is the lowest height that it may have.
float dnc_height_of(vec3 p_texel) {
	if (p_texel.r < 0.2) {
		return DNC_NO_ROOF;
	}
	float l_metres = dot(max(round((p_texel * 255.0 - 66.0) / 6.0), 0.0), vec3(1024.0, 32.0, 1.0)) * (DNC_ROOFS_PERIOD_METRES / 32768.0);
	float l_middle = dnc_roofs_origin.y + 0.5 * DNC_ROOFS_METRES.y;
	return l_metres + round((l_middle - l_metres) / DNC_ROOFS_PERIOD_METRES) * DNC_ROOFS_PERIOD_METRES;
}

// The height of the highest roof or ground at an X and Z, within about 110 m of the camera.
float dnc_roof_height(vec2 p_place) {
	return dnc_height_of(dnc_roof_texel(p_place));
}

// 1 where a tree is over that roof or ground.
float dnc_leaves_of(vec3 p_texel) {
	return step(p_texel.b, 0.2) * step(0.2, p_texel.r);
}

// The map's edge fades, so that snow doesn't start along a line.
float dnc_trust_in_roofs(vec2 p_place) {
	vec2 l_from_middle = abs((p_place - dnc_roofs_origin.xz) / DNC_ROOFS_METRES.xz - 0.5);
	return 1.0 - smoothstep(0.46, 0.495, max(l_from_middle.x, l_from_middle.y));
}

// 1 under the open sky, and 0 under a roof or in a shelter.
float dnc_openness(vec3 p_place, vec3 p_normal) {
	const float L_TEXEL = DNC_ROOFS_METRES.x / DNC_ROOFS_TEXELS;
	// A wall looks at the air beside it, and a slope must not shelter itself.
	vec3 l_place = p_place + 0.3 * p_normal;
	vec2 l_texels = l_place.xz / L_TEXEL - 0.5;
	vec2 l_first = (floor(l_texels) + 0.5) * L_TEXEL;
	vec4 l_above = vec4(
		dnc_roof_height(l_first),
		dnc_roof_height(l_first + vec2(L_TEXEL, 0.0)),
		dnc_roof_height(l_first + vec2(0.0, L_TEXEL)),
		dnc_roof_height(l_first + L_TEXEL)) - l_place.y;
	vec4 l_covered = clamp((l_above - 0.15) * 3.0, 0.0, 1.0);
	vec2 l_rows = mix(l_covered.xz, l_covered.yw, fract(l_texels.x));
	return 1.0 - mix(l_rows.x, l_rows.y, fract(l_texels.y)) * dnc_trust_in_roofs(l_place.xz);
}

// The noise that lays out snow and puddles. All of it is from 0 to 1.
struct DncPattern {
	vec4 broad;
	vec4 fine;
	vec4 grain;
	// The grain, or single crumbs where those are larger than a pixel.
	vec4 scatter;
};

// The fine noise fades where it is smaller than a pixel, or it would flicker.
DncPattern dnc_pattern(vec2 p_place, float p_pixel_metres) {
	vec4 l_broad = dnc_noise(mat2(vec2(0.34, 0.22), vec2(-0.22, 0.34)) * p_place);
	vec4 l_fine = dnc_noise(2.3 * p_place + 1.5 * l_broad.zw);
	vec4 l_grain = dnc_noise(mat2(vec2(15.0, 11.0), vec2(-11.0, 15.0)) * p_place + 2.0 * l_fine.xy);
	bool l_is_close = p_pixel_metres > 0.0 && p_pixel_metres < 0.012 * l_grain.y;
	vec4 l_scatter = l_is_close ? dnc_random(ivec2(floor(128.0 * p_place + 3.0 * l_grain.xz))) : l_grain;
	return DncPattern(mix(l_broad, vec4(0.5), smoothstep(1.0, 4.0, p_pixel_metres)), mix(l_fine, vec4(0.5), smoothstep(0.15, 0.6, p_pixel_metres)), l_grain, l_scatter);
}

// How far the roof or the leaves at an X and Z keep the weather off a place near it, and how far the
// roof is above that.
vec2 dnc_shade_from(vec2 p_near, vec3 p_place, float p_levelness) {
	vec3 l_texel = dnc_roof_texel(p_near);
	float l_above = dnc_height_of(l_texel) - p_place.y;
	// A slope would shelter itself, and a tree's own leaves are above what it stands on.
	return vec2(max(smoothstep(1.0, 2.0, l_above) * p_levelness, 0.33 * dnc_leaves_of(l_texel) * smoothstep(-1.5, -0.7, l_above)), l_above);
}

// As dnc_openness, but it thins out under trees, and over a metre or so outside a roof's edge. It
// can't fade inward from there, since the map doesn't show where the walls are.
float dnc_soft_openness(vec3 p_place, vec3 p_normal, DncPattern p_pattern) {
	vec2 l_way = normalize(p_pattern.scatter.xw - 0.499);
	vec2 l_near = l_way * (0.1 + 0.5 * p_pattern.scatter.y);
	vec2 l_far = vec2(-l_way.y, l_way.x) * (0.3 + 0.9 * p_pattern.scatter.z * (0.4 + p_pattern.fine.z));
	float l_levelness = smoothstep(0.9, 0.97, p_normal.y);
	vec2 l_first = dnc_shade_from(p_place.xz + l_near, p_place, l_levelness);
	vec2 l_second = dnc_shade_from(p_place.xz - l_near, p_place, l_levelness);
	vec2 l_third = dnc_shade_from(p_place.xz + l_far, p_place, l_levelness);
	vec2 l_fourth = dnc_shade_from(p_place.xz - l_far, p_place, l_levelness);
	float l_shaded = 0.42 * (l_first.x + l_second.x + l_third.x + l_fourth.x) * dnc_trust_in_roofs(p_place.xz);
	// With nothing higher all round it, this is at most a wire or a lamp's arm.
	bool l_is_in_open = max(max(l_first.y, l_second.y), max(l_third.y, l_fourth.y)) < 0.3;
	return (l_is_in_open ? 1.0 : dnc_openness(p_place, p_normal)) * max(1.0 - l_shaded, 0.0);
}

// `p_weather` is DNC_GROUND_WEATHER. Only snow needs the soft edges, which take more work.
float dnc_openness_in(vec4 p_weather, vec3 p_place, vec3 p_normal, DncPattern p_pattern) {
	if (p_weather.y > 0.0) {
		return dnc_soft_openness(p_place, p_normal, p_pattern);
	}
	return dnc_openness(p_place, p_normal);
}

DncSurface dnc_surface_in(vec4 p_weather, DncPattern p_pattern, float p_upness, float p_openness) {
	vec2 l_lows = 0.8 * p_pattern.broad.xy + 0.2 * p_pattern.fine.xy;
	// It thins out on slopes and at the edge of a roof. Deep snow clings to steeper ones.
	float l_depth = min(p_weather.y * 4.0, 1.0);
	float l_settled = p_weather.w * smoothstep(0.45 - 0.3 * l_depth, 0.8 - 0.25 * l_depth, p_upness) * p_openness;
	float l_snow = smoothstep(0.0, 0.75, 1.45 * l_settled - 0.35 * l_lows.y - 0.3 * p_pattern.fine.z);
	// Hollows dry last.
	float l_wetness = smoothstep(0.0, 0.6, 1.2 * p_weather.x * p_openness - 0.5 * l_lows.x) * smoothstep(-0.4, 0.3, p_upness);
	float l_level = p_weather.x * (0.32 + 0.1 * p_weather.z) * p_openness * smoothstep(0.96, 0.993, p_upness);
	float l_puddle = smoothstep(0.0, 0.035, l_level - l_lows.x);
	return DncSurface(l_wetness * (1.0 - l_snow), l_puddle * (1.0 - l_snow), l_snow);
}

// For ground at an X and Z. `p_upness` is its normal's Y.
DncSurface dnc_surface_of(vec2 p_place, float p_upness, float p_openness) {
	vec4 l_weather = DNC_GROUND_WEATHER;
	if (l_weather.x + l_weather.y <= 0.0) {
		return DncSurface(0.0, 0.0, 0.0);
	}
	return dnc_surface_in(l_weather, dnc_pattern(p_place, 0.0), p_upness, p_openness);
}

// The weather that a 3D surface's own shader is to draw.
DncSurface dnc_surface(vec3 p_place, vec3 p_normal) {
	vec4 l_weather = DNC_GROUND_WEATHER;
	if (l_weather.x + l_weather.y <= 0.0 || dnc_is_covered) {
		return DncSurface(0.0, 0.0, 0.0);
	}
	DncPattern l_pattern = dnc_pattern(p_place.xz, 0.0);
	return dnc_surface_in(l_weather, l_pattern, p_normal.y, dnc_openness_in(l_weather, p_place, p_normal, l_pattern));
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
