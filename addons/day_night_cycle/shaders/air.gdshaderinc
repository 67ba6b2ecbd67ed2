// The clear sky, read from the table that DayNightCycle works out.

#ifndef DNC_AIR
#define DNC_AIR

#include "frame.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_dome : hint_default_black, filter_linear, repeat_disable;
group_uniforms;

const vec2 DNC_DOME_SIZE = vec2(18.0, 48.0);

// Henyey and Greenstein's phase function, which is 1 for light that scatters evenly.
float dnc_phase(float p_cosine, float p_asymmetry) {
	float l_base = 1.0 + p_asymmetry * (p_asymmetry - 2.0 * p_cosine);
	return (1.0 - p_asymmetry * p_asymmetry) / (l_base * sqrt(l_base));
}

// Rows crowd near the horizon.
float dnc_dome_row(vec3 p_direction) {
	float l_rise = max(p_direction.y, 0.0);
	float l_up = sqrt(l_rise / (l_rise + length(p_direction.xz) + 1e-6));
	return (0.5 + l_up * (DNC_DOME_SIZE.y - 1.0)) / DNC_DOME_SIZE.y;
}

// The sky's light with no halo round the sun. Below the horizon it stays as it is there.
vec3 dnc_air(vec3 p_direction, vec3 p_sun, float p_row) {
	float l_level = dot(p_direction.xz, p_direction.xz) * dot(p_sun.xz, p_sun.xz);
	float l_cosine = dot(p_direction.xz, p_sun.xz) * inversesqrt(l_level + 1e-12);
	float l_column = 0.5 + 15.0 * sqrt(max(0.5 - 0.5 * l_cosine, 0.0));
	return textureLod(dnc_dome, vec2(l_column / DNC_DOME_SIZE.x, p_row), 0.0).rgb;
}

vec3 dnc_halo(vec3 p_direction, vec3 p_sun, float p_row) {
	vec3 l_light = textureLod(dnc_dome, vec2(16.5 / DNC_DOME_SIZE.x, p_row), 0.0).rgb;
	return l_light * dnc_phase(dot(p_direction, p_sun), 0.88) / (4.0 * PI);
}

// The share of a star's light that gets through the air.
vec3 dnc_clarity(float p_row) {
	return textureLod(dnc_dome, vec2(17.5 / DNC_DOME_SIZE.x, p_row), 0.0).rgb;
}

// Bends bright values toward 1, so that no tonemapper is needed and every renderer agrees.
vec3 dnc_shoulder(vec3 p_color) {
	const float L_KNEE = 0.55;
	vec3 l_over = max(p_color - L_KNEE, vec3(0.0));
	vec3 l_bent = p_color - l_over + l_over / (1.0 + l_over / (1.0 - L_KNEE));
	float l_scale = max(l_bent.r, max(l_bent.g, l_bent.b)) / max(max(p_color.r, 1e-6), max(p_color.g, p_color.b));
	return mix(l_bent, p_color * l_scale, 0.55);
}

// The share of the sky that shows through the fog. `p_top` is DNC_FOG_LIGHT.w.
float dnc_through_fog(float p_rise, float p_top) {
	if (p_top <= 0.0) {
		return 1.0;
	}
	float l_depth = p_top / (max(p_rise, 0.0) + 0.01);
	return exp(-l_depth * l_depth);
}

// The colour that the engine's fog gives to a distant object. `p_light` is DNC_CLOUD_SUN.xyz.
vec3 dnc_fog_color(vec3 p_direction, vec3 p_light) {
	return DNC_FOG_LIGHT.rgb + DNC_FOG_GLOW.rgb * pow(max(dot(p_direction, p_light), 1e-3), 8.0);
}

// The colour of the clear sky and its fog in a direction, as get_sky_color() gives it.
vec3 dnc_sky_color(vec3 p_direction) {
	vec3 l_sun = DNC_SUN.xyz;
	float l_row = dnc_dome_row(p_direction);
	vec3 l_sky = dnc_shoulder(dnc_air(p_direction, l_sun, l_row) + dnc_halo(p_direction, l_sun, l_row));
	float l_through = dnc_through_fog(p_direction.y, DNC_FOG_LIGHT.w);
	if (l_through < 1.0) {
		l_sky = mix(dnc_fog_color(p_direction, DNC_CLOUD_SUN.xyz), l_sky, l_through);
	}
	return l_sky;
}

#endif
