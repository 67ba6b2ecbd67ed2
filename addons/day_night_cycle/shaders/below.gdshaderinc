// What lies below the horizon: hazy land, a sea of clouds, or more sky.

#ifndef DNC_BELOW_INCLUDED
#define DNC_BELOW_INCLUDED

#include "air.gdshaderinc"
#include "cloud_maps.gdshaderinc"

// The cloud tops at a place, from -1 to 1 or so, and their slope along each axis.
vec3 dnc_cloud_tops(vec2 p_place, vec2 p_drift) {
	vec3 l_swell = textureLod(dnc_cloud_billows, p_place * 0.06 + p_drift, 0.0).xyz - 0.5;
	vec3 l_heaps = textureLod(dnc_cloud_billows, p_place * 0.19 + 3.0 * p_drift, 0.0).xyz - 0.5;
	return l_swell * vec3(2.3, 2.4, 2.4) + l_heaps * vec3(1.5, 3.6, 3.6);
}

// The sea of clouds, behind a haze of the colour `p_haze`. Lengths are heights of the eye above it.
vec3 dnc_cloud_sea(vec3 p_haze, vec3 p_direction, vec4 p_light) {
	int l_steps = dnc_is_low_quality() ? 5 : 12;
	const float L_RELIEF = 0.2;
	float l_dip = -p_direction.y;
	vec2 l_drift = DNC_CLOUD_DRIFT.xy * 2.0;
	vec2 l_start = p_direction.xz / (l_dip + 0.035);
	// Distant heaps are flattened, or a step would pass over whole ones.
	vec2 l_run = p_direction.xz * (L_RELIEF / sqrt(l_dip * l_dip + 0.012));
	float l_level = 1.2;
	float l_gap = max(l_level - dnc_cloud_tops(l_start - l_run * l_level, l_drift).x, 1e-3);
	for (int l_i = 0; l_i < l_steps; l_i++) {
		float l_step = 2.4 / float(l_steps);
		float l_next = l_level - l_step - dnc_cloud_tops(l_start - l_run * (l_level - l_step), l_drift).x;
		if (l_next < 0.0) {
			l_level -= l_step * l_gap / (l_gap - l_next);
			break;
		}
		l_level -= l_step;
		l_gap = l_next;
	}
	vec2 l_place = l_start - l_run * l_level;
	float l_near = smoothstep(0.03, 0.3, l_dip);
	vec3 l_lumps = textureLod(dnc_cloud_billows, l_place * 0.6 + 10.0 * l_drift, 0.0).xyz - 0.5;
	vec3 l_puffs = textureLod(dnc_cloud_billows, l_place * 1.7 + 30.0 * l_drift, 0.0).xyz - 0.5;
	vec3 l_tops = dnc_cloud_tops(l_place, l_drift) + l_near * (l_lumps * vec3(0.7, 2.2, 2.2) + l_near * l_puffs * vec3(0.25, 1.0, 1.0));

	vec3 l_normal = normalize(vec3(-l_tops.y, 1.0, -l_tops.z));
	// Lowered, since heaps that are lit from straight above have no form.
	vec3 l_light = normalize(p_light.xyz * vec3(1.0, 0.4, 1.0) + vec3(0.1, 0.0, 0.0) * p_light.y);
	float l_lit = clamp(0.42 + 0.58 * dot(l_normal, l_light), 0.0, 1.0);
	float l_over = dnc_cloud_tops(l_place + l_light.xz * 0.3, l_drift).x - l_level - l_light.y * 0.15 / L_RELIEF;
	l_lit *= l_lit * (1.0 - 0.75 * smoothstep(-0.4, 0.5, l_over));
	float l_open = smoothstep(-1.2, 0.8, l_tops.x);
	l_lit *= (0.4 + 0.55 * l_open) * (1.0 - 0.5 * max(p_light.y, 0.0)) * (1.0 + 0.3 * dnc_phase(dot(p_direction, p_light.xyz), 0.5));
	// The hollows are lit by the blue of the sky.
	vec3 l_shade = DNC_CLOUD_SHADE.rgb * mix(mix(vec3(0.42, 0.54, 0.74), vec3(0.6), p_light.w), vec3(0.9, 0.97, 1.05), l_open);
	vec3 l_cloud = DNC_CLOUD_LIGHT.rgb * 1.5 * l_lit * (1.0 - 0.85 * p_light.w) + l_shade;
	return mix(p_haze, dnc_shoulder(l_cloud), exp(-0.045 * length(l_place)) * smoothstep(0.0, 0.07, l_dip));
}

// The land at a place, from -1 to 1 or so, and its slope. The creases between billows are its ridges.
vec3 dnc_ridges(vec2 p_place) {
	return -3.6 * (textureLod(dnc_cloud_billows, p_place * 0.1 + 0.3, 0.0).xyz - 0.5);
}

// Ranges of hills with haze in their valleys. Lengths are heights of the eye above them.
vec3 dnc_far_land(vec3 p_haze, vec3 p_direction, vec4 p_light, vec3 p_ground) {
	const float L_RELIEF = 0.15;
	float l_dip = -p_direction.y;
	// Nearer land would be a blur behind a level that is seen from above, so haze fills it evenly.
	vec3 l_calm = mix(p_haze, p_ground * vec3(0.9, 1.15, 0.8), 0.62);
	float l_calm_share = smoothstep(0.1, 0.34, l_dip);
	if (l_calm_share >= 1.0) {
		return l_calm;
	}
	vec2 l_start = p_direction.xz / (l_dip + 0.03);
	vec2 l_run = p_direction.xz * (L_RELIEF / sqrt(l_dip * l_dip + 0.02));
	// Near the horizon the haze hides the outlines, which take the most work.
	float l_relief = dnc_is_low_quality() ? 0.0 : smoothstep(0.04, 0.1, l_dip);
	const float L_STEP = 0.4;
	float l_level = 1.3;
	float l_gap = 0.5;
	while (l_level > -0.7 && l_relief > 0.0) {
		float l_next = l_level - L_STEP - dnc_ridges(l_start - l_run * (l_level - L_STEP)).x;
		if (l_next < 0.0) {
			l_level -= L_STEP * l_gap / (l_gap - l_next);
			break;
		}
		l_level -= L_STEP;
		l_gap = l_next;
	}
	vec2 l_place = l_start - l_run * l_level * l_relief;
	vec3 l_hills = dnc_ridges(l_place);
	l_hills += dnc_ridges(l_place * 3.7 + 0.3 * l_hills.yz) * vec3(0.33, 0.8, 0.8) * smoothstep(0.03, 0.3, l_dip);
	float l_lit = max(dot(normalize(vec3(-l_hills.y, 0.8, -l_hills.z)), normalize(p_light.xyz * vec3(1.0, 0.5, 1.0))), 0.0);
	vec3 l_cover = mix(vec3(0.3, 0.6, 0.5), vec3(1.8, 2.15, 0.95), mix(l_lit, 0.4, p_light.w));
	float l_clear = mix(0.5, 0.86, smoothstep(-1.1, 0.7, l_hills.x)) * smoothstep(-0.15, 0.3, l_dip);
	return mix(mix(p_haze, p_ground * l_cover, l_clear), l_calm, l_calm_share);
}

// The picture below the horizon, and in alpha the share of it that shows through the fog.
// `p_sky` is the clear sky in the mirrored direction. `p_below` is DNC_BELOW.
vec4 dnc_below(vec3 p_sky, vec3 p_direction, vec4 p_light, vec4 p_below, float p_fog_top) {
	float l_dip = max(-p_direction.y, 1e-4);
	float l_land_share = 1.0 - p_below.x - p_below.y;
	vec4 l_sum = vec4(p_sky * p_below.y, dnc_through_fog(l_dip, p_fog_top) * (1.0 - l_land_share));
	if (p_below.x > 0.0) {
		l_sum.rgb += p_below.x * dnc_cloud_sea(p_sky, p_direction, p_light);
	}
	if (l_land_share > 0.0) {
		vec3 l_fog = DNC_FOG_DENSITY.xyz;
		vec3 l_land = dnc_far_land(p_sky, p_direction, p_light, DNC_GROUND.rgb);
		// Toward the horizon it joins the sky. In a thick fog it has the colour of fogged objects.
		float l_joins = 1.0 / (1.0 + l_dip * (14.0 + 500.0 * l_dip));
		float l_through = 0.8 * exp(-(max(0.02, 50.0 * l_fog.x) + 4.0 * p_fog_top + 20.0 * l_fog.z) / l_dip);
		l_joins *= dnc_through_fog(0.0, p_fog_top);
		l_through = mix(l_through, 1.0, l_joins);
		l_sum += l_land_share * vec4(mix(l_land, p_sky, l_joins / max(l_through, 1e-6)), l_through);
	}
	return l_sum;
}

#endif
