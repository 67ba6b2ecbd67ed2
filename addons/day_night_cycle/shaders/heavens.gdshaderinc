// Lays the discs, the stars and the moon's halo over the sky, in 3D and in 2D.

#ifndef DNC_HEAVENS
#define DNC_HEAVENS

#include "air.gdshaderinc"
#include "discs.gdshaderinc"
#include "stars.gdshaderinc"

vec3 dnc_moon_halo(vec3 p_direction, vec3 p_moon) {
	float l_cosine = dot(p_direction, p_moon);
	return DNC_MOONLIGHT.rgb * (0.0014 * dnc_phase(l_cosine, 0.93) + 0.008 * dnc_phase(l_cosine, 0.6)) * (1.0 - DNC_CLOUD_SUN.w);
}

// The stars, as they shine through the air.
vec3 dnc_starlight(vec3 p_direction, float p_row, float p_pixel_radians) {
	vec4 l_stars = DNC_STARS;
	if (l_stars.x + l_stars.y <= 0.0) {
		return vec3(0.0);
	}
	return dnc_night(p_direction, l_stars, p_pixel_radians) * sqrt(dnc_clarity(p_row));
}

// The sun's disc and corona, and what the moon leaves of them. Alpha scales the sky in front.
vec4 dnc_sunlight(vec3 p_direction, vec4 p_sun, vec4 p_moon, float p_pixel_radians) {
	if (distance(p_direction, p_sun.xyz) >= 5.0 * p_sun.w) {
		return vec4(0.0, 0.0, 0.0, 1.0);
	}
	float l_corona = DNC_SOLAR_ECLIPSE.x;
	vec4 l_disc = dnc_sun_disc(p_direction, p_sun, p_pixel_radians);
	float l_from_moon = length(dnc_on_disc(p_direction, p_moon, DNC_MOON_DISC.w));
	float l_covered = dnc_inside(l_from_moon, p_pixel_radians / max(p_moon.w, 1e-6));
	vec3 l_light = l_disc.rgb * l_disc.a + dnc_corona(p_direction, p_sun) * l_corona;
	// Inside the corona, the eye takes the moon for darker than the sky.
	return vec4(l_light * (1.0 - l_covered * DNC_SOLAR_ECLIPSE.y), 1.0 - 0.85 * l_covered * l_corona);
}

vec3 dnc_with_moon(vec3 p_behind, vec3 p_direction, vec4 p_moon, float p_pixel_radians) {
	if (distance(p_direction, p_moon.xyz) >= p_moon.w + 2.0 * p_pixel_radians) {
		return p_behind;
	}
	vec4 l_disc = dnc_moon_disc(p_direction, p_moon, p_pixel_radians);
	return mix(p_behind, l_disc.rgb, l_disc.a);
}

// Against a bright sky a disc screens rather than adds, and a setting sun keeps its own red.
vec3 dnc_screened(vec3 p_sky, vec3 p_beyond) {
	vec3 l_sky = p_sky * mix(vec3(1.0), min(p_beyond / max(p_beyond.r, 1e-3), 1.0), 0.75 * smoothstep(0.3, 1.2, p_beyond.r));
	return l_sky + p_beyond * (1.0 - 0.6 * l_sky);
}

// From -0.5 to 0.5, and evenly spread over any few pixels.
float dnc_dither(vec2 p_pixel) {
	return fract(dot(floor(p_pixel), vec2(0.75487767, 0.56984029))) - 0.5;
}

#endif
