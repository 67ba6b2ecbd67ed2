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

// `p_look` is DNC_STARS.
vec3 dnc_night(vec3 p_direction, vec4 p_look, float p_pixel_radians) {
	vec4 l_turn = DNC_TO_GALAXY;
	vec3 l_galactic = p_direction + 2.0 * cross(l_turn.xyz, cross(l_turn.xyz, p_direction) + l_turn.w * p_direction);
	vec2 l_on_map = vec2(atan(l_galactic.y, l_galactic.x) / TAU, clamp(l_galactic.z / 1.5, -0.49, 0.49)) + 0.5;
	vec3 l_glow = textureLod(dnc_milky_way, l_on_map, 0.0).rgb;
	// Low stars twinkle most.
	float l_twinkle = p_look.z * (1.0 - 0.7 * p_direction.y);
	vec3 l_points = dnc_star(l_galactic, p_pixel_radians, l_twinkle, p_look.w)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET), vec3(1.0, 0.92, 0.82), l_galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 1), vec3(1.0, 0.98, 0.92), l_galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 2), vec3(1.2, 0.62, 0.36), l_galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 3), vec3(1.0, 0.94, 0.84), l_galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 4), vec3(1.05, 0.9, 0.66), l_galactic, p_pixel_radians);
	return l_points * p_look.x + l_glow * l_glow * (0.1 * p_look.y);
}

#endif
