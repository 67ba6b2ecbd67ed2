// What lies below the horizon: hazy land, a sea of clouds, or more sky.
//
// Include it after clouds.

#ifndef DNC_BELOW_INCLUDED
#define DNC_BELOW_INCLUDED

// The cloud tops at a place, from -1 to 1 or so, and their slope along each axis.
vec3 dnc_cloud_tops(vec2 p_place, vec2 p_drift) {
	vec3 l_swell = textureLod(dnc_cloud_billows, p_place * 0.037 + p_drift, 0.0).xyz - 0.5;
	vec3 l_heaps = textureLod(dnc_cloud_billows, p_place * 0.11 + 3.0 * p_drift, 0.0).xyz - 0.5;
	return l_swell * vec3(2.6, 2.2, 2.2) + l_heaps * vec3(1.1, 2.6, 2.6);
}

// The sea of clouds, behind a haze of the colour `p_haze`. Lengths are heights of the eye above it.
vec3 dnc_cloud_sea(vec3 p_haze, vec3 p_direction, vec4 p_light) {
	const int L_STEPS = 12;
	const float L_RELIEF = 0.26;
	float l_dip = -p_direction.y;
	vec2 l_drift = DNC_CLOUD_DRIFT.xy * 2.0;
	vec2 l_start = p_direction.xz / (l_dip + 0.035);
	// Distant heaps are flattened, or a step would pass over whole ones.
	vec2 l_run = p_direction.xz * (L_RELIEF / sqrt(l_dip * l_dip + 0.012));
	float l_level = 1.2;
	float l_gap = max(l_level - dnc_cloud_tops(l_start - l_run * l_level, l_drift).x, 1e-3);
	for (int l_i = 0; l_i < L_STEPS; l_i++) {
		float l_step = 2.4 / float(L_STEPS);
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
	vec3 l_lumps = textureLod(dnc_cloud_billows, l_place * 0.37 + 10.0 * l_drift, 0.0).xyz - 0.5;
	vec3 l_puffs = textureLod(dnc_cloud_billows, l_place * 1.1 + 30.0 * l_drift, 0.0).xyz - 0.5;
	vec3 l_tops = dnc_cloud_tops(l_place, l_drift) + l_near * (l_lumps * vec3(0.7, 1.9, 1.9) + l_near * l_puffs * vec3(0.35, 1.1, 1.1));

	vec3 l_normal = normalize(vec3(-l_tops.y, 1.0, -l_tops.z));
	float l_lit = clamp(0.42 + 0.58 * dot(l_normal, p_light.xyz), 0.0, 1.0);
	float l_over = dnc_cloud_tops(l_place + p_light.xz * 0.5, l_drift).x - l_level - p_light.y * 0.5 / L_RELIEF;
	l_lit *= l_lit * (1.0 - 0.75 * smoothstep(-0.4, 0.5, l_over));
	float l_open = smoothstep(-1.2, 0.8, l_tops.x);
	l_lit *= (0.4 + 0.55 * l_open) * (1.0 - 0.3 * max(p_light.y, 0.0)) * (1.0 + 0.3 * dnc_phase(dot(p_direction, p_light.xyz), 0.5));
	vec3 l_cloud = DNC_CLOUD_LIGHT.rgb * l_lit * (1.0 - 0.85 * p_light.w) + DNC_CLOUD_SHADE.rgb * (0.62 + 0.5 * l_open);
	return mix(p_haze, dnc_shoulder(l_cloud), exp(-0.045 * length(l_place)) * smoothstep(0.0, 0.07, l_dip));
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
		// Woods and fields, so far down that the air has all but taken their colours.
		vec4 l_ground = DNC_GROUND;
		vec2 l_place = p_direction.xz / (l_dip + 0.03);
		vec4 l_map = textureLod(dnc_cloud_billows, l_place * 0.17, 0.0) - 0.5;
		float l_fine = textureLod(dnc_cloud_billows, l_place.yx * 0.71, 0.0).w - 0.5;
		float l_fields = smoothstep(-0.13, 0.13, l_map.w + 0.55 * l_fine - 0.5 * l_map.x);
		vec3 l_cover = mix(vec3(0.6, 1.15, 0.55), vec3(1.35, 1.65, 0.8), l_fields) * (1.0 + l_fine - 2.0 * dot(l_map.yz, p_light.xz));
		vec3 l_land = mix(p_sky, l_ground.rgb * mix(vec3(1.0, 1.4, 0.7), l_cover, smoothstep(0.01, 0.3, l_dip)), 0.68);
		// Toward the horizon it joins the sky. In a thick fog it has the colour of fogged objects.
		float l_joins = 1.0 / (1.0 + l_dip * (14.0 + 500.0 * l_dip));
		float l_through = 0.76 * exp(-(max(0.02, 200.0 * l_ground.a) + 4.0 * p_fog_top + 20.0 * p_below.w) / l_dip);
		l_joins *= dnc_through_fog(0.0, p_fog_top);
		l_through = mix(l_through, 1.0, l_joins);
		l_sum += l_land_share * vec4(mix(l_land, p_sky, l_joins / max(l_through, 1e-6)), l_through);
	}
	return l_sum;
}

#endif
