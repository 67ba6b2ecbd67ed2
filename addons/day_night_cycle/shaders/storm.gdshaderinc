// Storm clouds round the horizon, the rain that hangs under clouds, lightning and the rainbow.

#ifndef DNC_STORM_INCLUDED
#define DNC_STORM_INCLUDED

#include "air.gdshaderinc"
#include "cloud_maps.gdshaderinc"

// The sine of the altitude of the storm clouds' base.
const float DNC_STORM_BASE = 0.085;

vec4 dnc_storm_noise(vec2 p_place) {
	return 8.0 * (textureLod(dnc_cloud_billows, p_place, 0.0) - 0.5);
}

// Towering clouds in three ranks, the tallest behind. Alpha is how much of the sky they cover.
vec4 dnc_storm_clouds(vec3 p_direction, vec4 p_light, float p_storm, float p_pixel_radians) {
	float l_rise = max(p_direction.y, 0.0);
	vec2 l_bearing = normalize(p_direction.xz + 1e-6);
	vec2 l_drift = DNC_CLOUD_DRIFT.xy;
	vec2 l_on_sky = p_direction.xz / (1.0 + l_rise);
	vec4 l_large = dnc_storm_noise(l_on_sky * 1.15 + l_drift);
	vec4 l_small = dnc_storm_noise(l_on_sky * 3.4 + 0.012 * l_large.yz + l_drift);
	vec3 l_billows = l_large.xyz + 0.45 * l_small.xyz;
	// Their outlines lean and bulge with the billows, or they would be a row of hills.
	vec4 l_masses = 8.0 * (textureLod(dnc_cloud_field, (0.05 - 0.012 * l_rise) * l_bearing + 0.0011 * l_large.yz + l_drift, 0.0) - 0.5);
	float l_cosine = dot(p_direction, p_light.xyz);
	vec3 l_across = (p_light.xyz - p_direction * l_cosine) * inversesqrt(1.15 - l_cosine * l_cosine);
	float l_facing = -dot(l_billows.yz, l_across.xz - l_on_sky * l_across.y);
	float l_facing_up = dot(l_billows.yz, l_on_sky);
	vec3 l_shade = DNC_CLOUD_SHADE.rgb;
	vec3 l_beam = DNC_CLOUD_LIGHT.rgb * mix(1.0, 0.16, p_light.w);
	// They cast no shadow, so they leave a gap for the sun.
	float l_gap_top = max(p_light.y - 0.07 + 0.9 * distance(l_bearing, normalize(p_light.xz + 1e-6)), 0.0);
	vec4 l_sum = vec4(0.0);
	for (int l_rank = 0; l_rank < 3; l_rank++) {
		float l_own = float(l_rank);
		float l_mass = l_rank == 0 ? l_masses.x : (l_rank == 1 ? l_masses.y : l_masses.z);
		float l_top = p_storm * (0.13 + (0.44 - 0.16 * l_own) * sqrt(smoothstep(-0.6, 1.7, l_mass) + 0.01));
		l_top = mix(min(l_top, l_gap_top), l_top, p_light.w);
		float l_inside = l_top - l_rise + p_storm * (0.019 * l_billows.x + 0.0012 * l_small.w);
		float l_cover = smoothstep(0.0, 0.003 + 2.0 * p_pixel_radians, l_inside);
		float l_high = smoothstep(0.03, 0.34, l_rise);
		// Each is brightest at its crown, and sinks into the shadow of the rank in front.
		float l_crown = 1.0 / (1.0 + max(l_inside, 0.0) * 9.0);
		float l_form = smoothstep(-2.0, 2.0, 0.3 * l_billows.x + 0.6 * l_facing + 0.35 * l_facing_up);
		float l_lit = (0.3 + 0.7 * l_form) * (0.35 + 0.65 * l_crown) * l_high * (0.85 - 0.45 * l_cosine);
		l_lit += 0.12 * dnc_phase(l_cosine, 0.6) * pow(l_crown, 6.0) * l_high;
		vec3 l_cloud = l_shade * vec3(0.86, 0.95, 1.1) * (0.26 + 0.3 * l_high + (0.4 * l_crown + 0.3 * l_form) * (0.3 + l_high)) + l_beam * l_lit;
		l_sum = mix(l_sum, vec4(l_cloud, 1.0), l_cover);
	}
	float l_base = DNC_STORM_BASE + 0.012 * l_masses.w + 0.003 * l_billows.x;
	return l_sum * smoothstep(l_base - 0.012, l_base + 0.012, l_rise) * smoothstep(0.1, 0.4, p_storm);
}

// Rain hangs from distant clouds, and between its curtains there is light from beyond them.
vec3 dnc_with_curtains(vec3 p_color, vec3 p_direction, vec4 p_storm, float p_overcast) {
	float l_rise = max(p_direction.y, 0.0);
	vec2 l_bearing = normalize(p_direction.xz + 1e-6);
	vec2 l_drift = DNC_CLOUD_DRIFT.xy;
	l_bearing += vec2(l_bearing.y, -l_bearing.x) * l_rise * (0.5 - 1.2 * l_rise);
	float l_showers = dnc_storm_noise(0.3 * l_bearing + l_drift).x;
	float l_streaks = dnc_storm_noise(1.1 * l_bearing + 2.0 * l_drift).w;
	float l_rain = smoothstep(-1.1, 1.2, l_showers + 0.3 * l_streaks);
	float l_below = (1.0 - smoothstep(0.045, 0.11 + 0.06 * l_rain, l_rise)) * p_storm.y;
	vec3 l_shade = DNC_CLOUD_SHADE.rgb;
	vec3 l_beyond = mix(p_color, l_shade * vec3(1.9, 1.65, 1.25) + 0.05 * DNC_CLOUD_LIGHT.rgb, p_overcast * (0.25 + 0.75 * p_storm.x));
	l_beyond = mix(l_beyond, l_shade * vec3(0.8, 0.86, 0.95), 0.8 * p_storm.x * (1.0 - p_overcast));
	vec3 l_color = mix(l_beyond, l_shade * vec3(0.5, 0.56, 0.66), 0.9 * l_rain);
	return mix(p_color, l_color, l_below * smoothstep(-0.012, 0.03, l_rise));
}

// What lightning adds to a cloud of this colour. It glows through the thin parts.
vec3 dnc_flash(vec3 p_color, vec3 p_direction, vec3 p_toward, float p_brightness) {
	float l_apart = distance(p_direction, p_toward);
	float l_thinness = min(p_color.g / max(DNC_CLOUD_SHADE.g, 1e-4), 1.6);
	float l_glow = 0.035 + 0.9 / (1.0 + l_apart * l_apart * 28.0);
	return vec3(0.62, 0.62, 0.95) * p_brightness * l_glow * (0.08 + 0.55 * l_thinness * l_thinness);
}

// Red is 42.3 degrees from the point opposite the sun, and violet 40.6. The second bow is at 51,
// with its colours reversed. The sky is brighter inside the first, and darker between the two.
vec3 dnc_with_rainbow(vec3 p_color, vec3 p_direction, vec3 p_sun, float p_strength) {
	float l_degrees = degrees(acos(clamp(-dot(p_direction, p_sun), -1.0, 1.0)));
	vec3 l_first = (l_degrees - vec3(42.1, 41.35, 40.6)) / vec3(0.62, 0.58, 0.66);
	vec3 l_second = (l_degrees - vec3(50.5, 51.8, 53.1)) / 1.1;
	float l_violet = (l_degrees - 40.0) / 0.45;
	vec3 l_bows = exp(-l_first * l_first) * vec3(1.0, 0.8, 0.85) + 0.2 * exp(-l_second * l_second);
	l_bows += vec3(0.22, 0.0, 0.1) * exp(-l_violet * l_violet);
	l_bows += 0.2 * (1.0 - smoothstep(-1.5, 0.5, l_first)) * smoothstep(18.0, 44.0, l_degrees);
	// The rain is uneven, and thickest near the ground.
	float l_rain = (0.8 + 0.13 * dnc_storm_noise(0.11 * p_direction.xz + DNC_CLOUD_DRIFT.xy).x) * (1.0 - 0.6 * p_direction.y);
	float l_share = p_strength * l_rain * smoothstep(-0.005, 0.03, p_direction.y);
	vec3 l_rainy = mix(p_color, DNC_CLOUD_SHADE.rgb * vec3(0.5, 0.53, 0.6), 0.95 * l_share * (1.0 - smoothstep(50.0, 95.0, l_degrees)));
	return l_rainy + 0.36 * l_share * l_bows * DNC_SUNLIGHT.rgb;
}

// DNC_FOG_LIGHT.w, without the haze of the rain, which the curtains stand for. A thick fog stays.
float dnc_fog_top_beside_curtains(vec4 p_storm, float p_overcast) {
	float l_top = DNC_FOG_LIGHT.w;
	return l_top - min(0.93 * l_top, 0.25) * p_storm.y * p_overcast;
}

// `p_clouded` is the sky with its other clouds, and in alpha the share that they leave open.
vec4 dnc_with_storm(vec4 p_clouded, vec3 p_direction, vec4 p_light, vec4 p_storm, float p_pixel_radians) {
	vec4 l_color = p_clouded;
	if (p_storm.x > 0.1 && p_direction.y < 0.02 + 0.68 * p_storm.x) {
		vec4 l_towers = dnc_storm_clouds(p_direction, p_light, p_storm.x, p_pixel_radians);
		// Fair clouds pass in front of them, but they stand out from a closed deck.
		l_towers *= mix(mix(1.0, p_clouded.a, smoothstep(0.3, 0.55, p_direction.y)), 1.0, p_light.w);
		l_color = l_color * (1.0 - l_towers.a) + vec4(l_towers.rgb, 0.0);
	}
	if (p_storm.y > 0.0 && p_direction.y < 0.17) {
		l_color.rgb = dnc_with_curtains(l_color.rgb, p_direction, p_storm, p_light.w);
	}
	return l_color;
}

#endif
