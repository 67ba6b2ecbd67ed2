// The sun's glare and shafts, the aurora and shooting stars.

#ifndef DNC_EFFECTS_INCLUDED
#define DNC_EFFECTS_INCLUDED

#include "cloud_maps.gdshaderinc"

// Screens the glare over a colour that is ready for the display. It stops short of white, so the
// disc keeps its edge.
vec3 dnc_with_glare(vec3 p_color, vec3 p_direction, vec4 p_sun, float p_strength) {
	float l_apart = distance(p_direction, p_sun.xyz);
	if (l_apart > 0.7 || p_strength <= 0.0) {
		return p_color;
	}
	vec3 l_disc = DNC_SUN_DISC.rgb;
	float l_peak = max(l_disc.r, max(l_disc.g, l_disc.b));
	float l_beyond = max(l_apart - p_sun.w, 0.0) / (0.026 + 0.5 * p_sun.w);
	float l_glare = (3.0 / (1.0 + l_beyond * (1.0 + l_beyond)) + 0.36 / (1.0 + 0.4 * l_beyond)) * (1.0 - smoothstep(0.05, 0.7, l_apart));
	vec3 l_light = mix(sqrt(l_disc * l_peak), l_peak * vec3(1.0, 0.9, 0.72), 0.2) / (l_peak + 4.0);
	return p_color + max(0.97 - p_color, 0.0) * (1.0 - exp(-l_light * l_glare * p_strength));
}

// What the air's light is multiplied by. The shadows of clouds run along the sunbeams, which all
// meet at the sun, so a line out from the sun takes its shade from the clouds that it passes first.
vec3 dnc_light_shafts(vec3 p_direction, vec3 p_sun, float p_strength) {
	float l_cosine = dot(p_direction, p_sun);
	if (l_cosine < 0.45 || p_strength <= 0.0) {
		return vec3(1.0);
	}
	vec3 l_outward = normalize(p_direction - p_sun * l_cosine + 1e-7);
	vec2 l_round = vec2(dot(l_outward.xz, vec2(-p_sun.z, p_sun.x)), l_outward.y);
	vec4 l_shape = DNC_CLOUD_SHAPE;
	vec2 l_place = DNC_CLOUD_DRIFT.xy + p_sun.xz * (8.0 * l_shape.z);
	vec4 l_weights = 8.0 * DNC_CLOUD_MIX;
	float l_cloud = dnc_field(l_place + 0.17 * l_round, l_weights);
	float l_shade = 0.55 * l_cloud * inversesqrt(1.0 + l_cloud * l_cloud);
	float l_reach = smoothstep(0.45, 1.0, l_cosine) * (1.0 - smoothstep(0.985, 0.9995, l_cosine)) * smoothstep(0.0, 0.04, p_direction.y);
	return 1.0 - vec3(0.56, 0.44, 0.26) * l_shade * l_reach * p_strength;
}

// Curtains that hang along the circles of latitude. `p_seconds` runs from 0 to 60.
vec3 dnc_aurora(vec3 p_direction, float p_seconds) {
	vec4 l_aurora = DNC_AURORA;
	vec2 l_pole = vec2(cos(l_aurora.w), sin(l_aurora.w));
	vec2 l_seen = vec2(dot(p_direction.xz, vec2(-l_pole.y, l_pole.x)), dot(p_direction.xz, l_pole));
	if (l_seen.y <= 0.0 || p_direction.y <= 0.0) {
		return vec3(0.0);
	}
	float l_along = atan(l_seen.x, l_seen.y);
	float l_rise = p_direction.y / length(l_seen);
	float l_turn = p_seconds * TAU / 60.0;
	vec3 l_sum = vec3(0.0);
	for (int l_i = 0; l_i < 3; l_i++) {
		float l_own = float(l_i);
		float l_fold = sin(l_along * (3.1 + l_own) + l_turn + 2.4 * l_own) + 0.45 * sin(l_along * (8.3 + 2.0 * l_own) - 2.0 * l_turn + l_own);
		float l_place = l_along + 0.09 * cos(l_along * (8.3 + 2.0 * l_own) - 2.0 * l_turn + l_own);
		vec2 l_sway = 0.02 * vec2(cos(3.0 * l_turn), sin(3.0 * l_turn)) + 0.31 * l_own;
		float l_rays = 8.0 * (textureLod(dnc_cloud_billows, vec2(l_place * (0.8 + 0.3 * l_own), 0.012 * l_rise) + l_sway, 0.0).w - 0.5);
		float l_hem = (0.36 / (1.0 + l_own * (0.6 + 0.35 * l_own))) * (cos(l_along) + 0.2 * l_fold + 0.35);
		float l_up = (l_rise / max(l_hem, 1e-3) - 1.0) + 0.012 * l_rays;
		float l_patch = smoothstep(-1.1, 0.9, sin(l_along * 2.3 - l_turn + 4.0 * l_own) - 0.4 * l_fold);
		float l_light = smoothstep(-0.07, 0.07, l_up) * l_patch * max(1.0 + 0.28 * l_rays, 0.0) / (1.0 + 0.6 * l_own);
		l_up = max(l_up, 0.0);
		l_sum += l_light * (l_aurora.rgb * exp(-l_up * (4.2 - 0.7 * clamp(l_rays, -2.0, 2.0))) + vec3(0.3, 0.04, 0.36) * l_up * exp(-2.2 * l_up));
		l_sum += l_aurora.rgb * 0.03 * l_patch / (1.0 + 30.0 * (l_rise - l_hem) * (l_rise - l_hem));
	}
	return 0.3 * l_sum * smoothstep(0.0, 0.5, l_seen.y) * smoothstep(0.0, 0.08, p_direction.y);
}

vec3 dnc_shooting_star(vec3 p_direction, float p_pixel_radians) {
	vec4 l_ends = DNC_SHOOTING_STAR;
	vec3 l_tail = normalize(vec3(l_ends.z, 1.0, l_ends.w));
	vec3 l_path = normalize(vec3(l_ends.x, 1.0, l_ends.y)) - l_tail;
	float l_share = clamp(dot(p_direction - l_tail, l_path) / max(dot(l_path, l_path), 1e-9), 0.0, 1.0);
	float l_pixels = distance(p_direction, normalize(l_tail + l_path * l_share)) / p_pixel_radians;
	float l_light = exp2(-l_pixels * l_pixels / (0.4 + 0.9 * l_share)) + 0.04 / (1.0 + 0.1 * l_pixels * l_pixels) * step(l_pixels, 40.0);
	return mix(vec3(1.0, 0.6, 0.35), vec3(0.85, 1.0, 0.95), l_share) * l_light * l_share * l_share * l_share;
}

// The aurora and the shooting star together.
vec3 dnc_night_effects(vec3 p_direction, float p_pixel_radians) {
	vec4 l_night = DNC_NIGHT;
	vec3 l_light = vec3(0.0);
	if (l_night.x > 0.0) {
		l_light += l_night.x * dnc_aurora(p_direction, DNC_STARS.w);
	}
	if (l_night.y > 0.0) {
		l_light += l_night.y * dnc_shooting_star(p_direction, p_pixel_radians);
	}
	return l_light;
}

#endif
