// Stars, planets and the Milky Way.

#ifndef DNC_STARS_INCLUDED
#define DNC_STARS_INCLUDED

#include "frame.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_star_map : hint_default_transparent, filter_nearest, repeat_disable;
uniform sampler2D dnc_milky_way : hint_default_black, filter_linear, repeat_enable;
group_uniforms;

const float DNC_FACE_CELLS = 320.0;

// A point of light, a pixel or two wide at any zoom. `p_rank` is 7 minus its magnitude.
float dnc_point(vec3 p_apart, float p_rank, float p_pixel_radians) {
	float l_width = 0.57 + 0.012 * min(p_rank * p_rank, 45.0);
	float l_spread = dot(p_apart, p_apart) / (p_pixel_radians * p_pixel_radians * l_width * l_width);
	// Bigger pixels hold more stars each, so each must be fainter.
	float l_peak = 0.042 * exp2(0.8 * p_rank) * min(0.0021 / p_pixel_radians, 1.6);
	return l_peak * exp2(-l_spread);
}

// Each cell of a cube names the one star that matters there: see stars.rs.
vec3 dnc_star(vec3 p_galactic, float p_pixel_radians, float p_twinkle, float p_seconds) {
	vec3 l_size = abs(p_galactic);
	bool l_is_x = l_size.x >= l_size.y && l_size.x >= l_size.z;
	bool l_is_y = !l_is_x && l_size.y >= l_size.z;
	vec3 l_turned = l_is_x ? p_galactic.yzx : (l_is_y ? p_galactic.zxy : p_galactic);
	vec2 l_face = vec2(l_is_x ? 0.0 : (l_is_y ? 1.0 : 2.0), l_turned.z < 0.0 ? 1.0 : 0.0);
	l_turned.z = abs(l_turned.z);
	vec2 l_cell = clamp(floor((0.5 + 0.5 * l_turned.xy / l_turned.z) * DNC_FACE_CELLS), 0.0, DNC_FACE_CELLS - 1.0);
	vec2 l_on_map = (l_face + (l_cell + 0.5) / DNC_FACE_CELLS) / vec2(3.0, 2.0);
	vec4 l_star = round(255.0 * textureLod(dnc_star_map, l_on_map, 0.0));
	vec2 l_place = (l_cell + (l_star.xy - 128.0) / 32.0) * (2.0 / DNC_FACE_CELLS) - 1.0;
	float l_light = dnc_point(l_turned - normalize(vec3(l_place, 1.0)), l_star.z / 28.0, p_pixel_radians);

	// Whole numbers of beats a minute, so that nothing jumps when the seconds wrap.
	float l_own = fract(dot(l_place, vec2(311.7, 127.1)));
	vec2 l_beats = abs(fract(p_seconds / 60.0 * floor(vec2(70.0, 170.0) + 90.0 * l_own) + 7.0 * l_own) - 0.5);
	l_light *= 1.0 + p_twinkle * (2.0 * (l_beats.x + l_beats.y) - 1.0);
	float l_redness = l_star.w / 255.0;
	vec3 l_hue = mix(mix(vec3(0.66, 0.8, 1.15), vec3(1.0, 0.97, 0.92), min(l_redness / 0.4, 1.0)), vec3(1.2, 0.76, 0.46), max(l_redness - 0.4, 0.0) / 0.6);
	return l_star.z > 0.0 ? l_hue * l_light : vec3(0.0);
}

vec3 dnc_planet(vec4 p_planet, vec3 p_hue, vec3 p_galactic, float p_pixel_radians) {
	return p_hue * dnc_point(p_galactic - p_planet.xyz, min(p_planet.w, 7.0 + 0.5 * (p_planet.w - 7.0)), p_pixel_radians);
}

// Three numbers from 0 to 1 for each cell of a grid.
vec3 dnc_galaxy_random(vec2 p_cell) {
	uvec2 l_cell = uvec2(ivec2(p_cell) + 65536);
	uint l_bits = l_cell.x * 2654435761u + l_cell.y * 2246822507u;
	l_bits = (l_bits ^ (l_bits >> 15u)) * 2654435761u;
	l_bits = (l_bits ^ (l_bits >> 13u)) * 2246822507u;
	return vec3((uvec3(l_bits) >> uvec3(22u, 12u, 2u)) & uvec3(1023u)) / 1023.0;
}

// Smooth, and from -0.5 to 0.5.
vec3 dnc_galaxy_noise(vec2 p_place) {
	vec2 l_cell = floor(p_place);
	vec2 l_ease = smoothstep(0.0, 1.0, p_place - l_cell);
	vec3 l_low = mix(dnc_galaxy_random(l_cell), dnc_galaxy_random(l_cell + vec2(1.0, 0.0)), l_ease.x);
	return mix(l_low, mix(dnc_galaxy_random(l_cell + vec2(0.0, 1.0)), dnc_galaxy_random(l_cell + 1.0), l_ease.x), l_ease.y) - 0.5;
}

// One faint star in each cell of a grid. Its light averages 1.
float dnc_star_dust(vec2 p_place, float p_cell_radians, float p_pixel_radians) {
	vec2 l_place = p_place / p_cell_radians;
	vec3 l_star = dnc_galaxy_random(floor(l_place));
	float l_cell_pixels = p_cell_radians / p_pixel_radians;
	vec2 l_apart = (fract(l_place) - 0.15 - 0.7 * l_star.xy) * l_cell_pixels;
	return min(l_cell_pixels * l_cell_pixels, 200.0) * 3.0 * pow(l_star.z + 1e-3, 5.0) * exp2(-1.4 * dot(l_apart, l_apart));
}

// The Milky Way, or the author's panorama in its place.
vec3 dnc_galaxy(vec3 p_galactic, float p_pixel_radians) {
	vec2 l_place = vec2(atan(p_galactic.y, p_galactic.x), p_galactic.z);
	if (DNC_AUTHORS_TEXTURES.y > 0.0) {
		float l_edge = 0.5 / float(textureSize(dnc_milky_way, 0).y);
		float l_down = clamp(acos(clamp(p_galactic.z, -1.0, 1.0)) / PI, l_edge, 1.0 - l_edge);
		return dnc_from_srgb(textureLod(dnc_milky_way, vec2(0.5 - l_place.x / TAU, l_down), 0.0).rgb);
	}
	// A narrow view resolves the glow into ragged dust and faint stars.
	float l_zoom = 1.0 - smoothstep(0.0004, 0.0012, p_pixel_radians);
	float l_detail = 1.0;
	if (l_zoom > 0.0) {
		const mat2 L_TURN = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));
		vec3 l_ragged = dnc_galaxy_noise(L_TURN * l_place * 130.0) + 0.6 * dnc_galaxy_noise(l_place * L_TURN * 340.0);
		float l_dust = 0.05 * dnc_star_dust(L_TURN * l_place, 0.0045, p_pixel_radians) + 0.2 * dnc_star_dust(l_place * L_TURN, 0.0011, p_pixel_radians);
		l_detail = mix(1.0, (0.75 + l_dust) * (1.0 + 0.5 * l_ragged.z), l_zoom);
		l_place += l_ragged.xy * 0.011 * l_zoom;
	}
	vec3 l_glow = textureLod(dnc_milky_way, vec2(l_place.x / TAU, clamp(l_place.y / 1.5, -0.49, 0.49)) + 0.5, 0.0).rgb;
	return 0.1 * l_glow * l_glow * l_detail;
}

// `p_look` is DNC_STARS.
vec3 dnc_night(vec3 p_direction, vec4 p_look, float p_pixel_radians) {
	vec4 l_turn = DNC_TO_GALAXY;
	vec3 l_galactic = p_direction + 2.0 * cross(l_turn.xyz, cross(l_turn.xyz, p_direction) + l_turn.w * p_direction);
	// Low stars twinkle most.
	float l_twinkle = p_look.z * (1.0 - 0.7 * abs(p_direction.y));
	vec3 l_points = dnc_star(l_galactic, p_pixel_radians, l_twinkle, p_look.w);
	// The planets keep within 9 degrees of the ecliptic.
	const vec3 L_ECLIPTIC_POLE = vec3(-0.0965, 0.8623, 0.4971);
	if (abs(dot(l_galactic, L_ECLIPTIC_POLE)) < 0.18 + 3.0 * p_pixel_radians) {
		l_points += dnc_planet(DNC_READ(DNC_FIRST_PLANET), vec3(1.0, 0.92, 0.82), l_galactic, p_pixel_radians)
			+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 1), vec3(1.0, 0.98, 0.92), l_galactic, p_pixel_radians)
			+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 2), vec3(1.2, 0.62, 0.36), l_galactic, p_pixel_radians)
			+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 3), vec3(1.0, 0.94, 0.84), l_galactic, p_pixel_radians)
			+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 4), vec3(1.05, 0.9, 0.66), l_galactic, p_pixel_radians);
	}
	return l_points * p_look.x + dnc_galaxy(l_galactic, p_pixel_radians) * p_look.y;
}

#endif
