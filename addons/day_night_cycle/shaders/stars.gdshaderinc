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
	float width = 0.57 + 0.012 * min(p_rank * p_rank, 45.0);
	float spread = dot(p_apart, p_apart) / (p_pixel_radians * p_pixel_radians * width * width);
	// Bigger pixels hold more stars each, so each must be fainter.
	float peak = 0.042 * exp2(0.8 * p_rank) * min(0.0021 / p_pixel_radians, 1.6);
	return peak * exp2(-spread);
}

// Each cell of a cube names the one star that matters there: see stars.rs.
vec3 dnc_star(vec3 p_galactic, float p_pixel_radians, float p_twinkle, float p_seconds) {
	vec3 size = abs(p_galactic);
	bool is_x = size.x >= size.y && size.x >= size.z;
	bool is_y = !is_x && size.y >= size.z;
	vec3 turned = is_x ? p_galactic.yzx : (is_y ? p_galactic.zxy : p_galactic);
	vec2 face = vec2(is_x ? 0.0 : (is_y ? 1.0 : 2.0), turned.z < 0.0 ? 1.0 : 0.0);
	turned.z = abs(turned.z);
	vec2 cell = clamp(floor((0.5 + 0.5 * turned.xy / turned.z) * DNC_FACE_CELLS), 0.0, DNC_FACE_CELLS - 1.0);
	vec4 star = round(255.0 * texelFetch(dnc_star_map, ivec2(cell + face * DNC_FACE_CELLS), 0));
	vec2 place = (cell + (star.xy - 128.0) / 32.0) * (2.0 / DNC_FACE_CELLS) - 1.0;
	float light = dnc_point(turned - normalize(vec3(place, 1.0)), star.z / 28.0, p_pixel_radians);

	// Whole numbers of beats a minute, so that nothing jumps when the seconds wrap.
	float own = fract(dot(place, vec2(311.7, 127.1)));
	vec2 beats = abs(fract(p_seconds / 60.0 * floor(vec2(70.0, 170.0) + 90.0 * own) + 7.0 * own) - 0.5);
	light *= 1.0 + p_twinkle * (2.0 * (beats.x + beats.y) - 1.0);
	float redness = star.w / 255.0;
	vec3 hue = mix(mix(vec3(0.66, 0.8, 1.15), vec3(1.0, 0.97, 0.92), min(redness / 0.4, 1.0)), vec3(1.2, 0.76, 0.46), max(redness - 0.4, 0.0) / 0.6);
	return star.z > 0.0 ? hue * light : vec3(0.0);
}

vec3 dnc_planet(vec4 p_planet, vec3 p_hue, vec3 p_galactic, float p_pixel_radians) {
	return p_hue * dnc_point(p_galactic - p_planet.xyz, min(p_planet.w, 7.0 + 0.5 * (p_planet.w - 7.0)), p_pixel_radians);
}

// `p_look` is DNC_STARS.
vec3 dnc_night(vec3 p_direction, vec4 p_look, float p_pixel_radians) {
	vec4 turn = DNC_TO_GALAXY;
	vec3 galactic = p_direction + 2.0 * cross(turn.xyz, cross(turn.xyz, p_direction) + turn.w * p_direction);
	vec2 on_map = vec2(atan(galactic.y, galactic.x) / TAU, clamp(galactic.z / 1.5, -0.49, 0.49)) + 0.5;
	vec3 glow = textureLod(dnc_milky_way, on_map, 0.0).rgb;
	// Low stars twinkle most.
	float twinkle = p_look.z * (1.0 - 0.7 * p_direction.y);
	vec3 points = dnc_star(galactic, p_pixel_radians, twinkle, p_look.w)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET), vec3(1.0, 0.92, 0.82), galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 1), vec3(1.0, 0.98, 0.92), galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 2), vec3(1.2, 0.62, 0.36), galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 3), vec3(1.0, 0.94, 0.84), galactic, p_pixel_radians)
		+ dnc_planet(DNC_READ(DNC_FIRST_PLANET + 4), vec3(1.05, 0.9, 0.66), galactic, p_pixel_radians);
	return points * p_look.x + glow * glow * (0.1 * p_look.y);
}

#endif
