// The places and the light of a calendar's moons. They are numbered from 0, the furthest first.

#ifndef DNC_MOON_LIGHT
#define DNC_MOON_LIGHT

#include "air.gdshaderinc"

// 0 unless the calendar lists moons. DNC_MOON is then where their light comes from, with no disc.
int dnc_moon_count() {
	return int(DNC_MOONS.w + 0.5);
}

// Toward its drawn disc; its radius in radians.
vec4 dnc_moon_place(int p_moon) {
	return DNC_READ(DNC_FIRST_MOON + 4 * p_moon);
}

// The colour of its disc; its light as a share of the brightest moon's.
vec4 dnc_moon_look(int p_moon) {
	return DNC_READ_HALF(DNC_FIRST_MOON + 4 * p_moon + 1);
}

// What the air leaves of a moon's colour in a direction.
vec3 dnc_moon_through_air(vec3 p_direction) {
	vec3 l_share = max(dnc_clarity(dnc_dome_row(p_direction)), 1e-4) / max(dnc_clarity(1.0), 1e-4);
	float l_most = max(l_share.r, max(l_share.g, l_share.b));
	return pow(l_share / l_most, vec3(0.4)) * pow(l_most, 0.15);
}

vec3 dnc_light_of_moon(int p_moon) {
	vec4 l_look = dnc_moon_look(p_moon);
	vec3 l_hue = l_look.rgb * vec3(0.6, 0.72, 1.0);
	return l_hue * l_look.w * length(DNC_MOONLIGHT.rgb) / max(length(l_hue), 1e-4);
}

// It is no brighter inside the disc than at its edge, or it would fill a large moon's night side.
vec3 dnc_halo_of_moon(int p_moon, vec4 p_place, vec3 p_direction) {
	float l_cosine = min(dot(p_direction, p_place.xyz), 1.0 - 0.5 * p_place.w * p_place.w);
	float l_glow = 0.0014 * dnc_phase(l_cosine, 0.93) + 0.006 * dnc_phase(l_cosine, 0.6);
	return dnc_light_of_moon(p_moon) * l_glow * (1.0 - DNC_CLOUD_SUN.w);
}

#endif
