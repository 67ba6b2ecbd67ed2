// Lights the two cloud layers and lays them over the sky.

#ifndef DNC_CLOUDS
#define DNC_CLOUDS

#include "air.gdshaderinc"
#include "cumulus.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_cirrus : hint_default_black, filter_linear, repeat_enable;
group_uniforms;

// The depth of cloud so many kilometres toward the light from what a line of sight meets.
float dnc_cloud_toward(DncSight p_sight, vec3 p_light, float p_repeats_per_km, float p_km) {
	float l_height = p_sight.height + p_light.y * p_km / DNC_DEPTH_KM;
	vec2 l_place = p_sight.start + p_sight.run * p_sight.height + p_light.xz * (p_km * p_repeats_per_km);
	return dnc_fullness(p_sight, l_place, l_height);
}

// The light under a closed deck, about 1 on average. Its base hangs in dark pouches, and light
// comes through the thin cloud between them.
float dnc_deck_light(DncSight p_sight, vec3 p_direction, vec4 p_shape) {
	float l_rolls = max(p_sight.thickness + p_shape.x, -1.3);
	vec2 l_away = p_direction.xz;
	// A pouch hangs in front of the cloud beyond it, so its outline shifts with its depth.
	vec2 l_place = p_sight.start + 0.1 * p_sight.run * (l_rolls + 0.6 * p_sight.billows.x);
	vec3 l_large = 8.0 * (textureLod(dnc_cloud_billows, 3.0 * l_place, 0.0).xyz - 0.5);
	vec3 l_small = 8.0 * (textureLod(dnc_cloud_billows, 8.0 * l_place + 0.02 * l_away * l_large.x, 0.0).xyz - 0.5);
	vec3 l_pouch = 0.7 * l_large + 0.45 * smoothstep(0.08, 0.35, p_direction.y) * l_small + 0.28 * p_sight.billows.xyz;
	float l_dark = 0.55 * l_rolls + 0.5 * l_pouch.x - 0.4 * dot(l_pouch.yz, l_away);
	return 1.2 - 0.46 * l_dark / sqrt(1.0 + 0.3 * l_dark * l_dark);
}

// `p_toward_light` is the depth of cloud near by and further on, on the way to the light.
vec3 dnc_lit_cumulus(DncSight p_sight, vec3 p_direction, vec4 p_shape, vec4 p_light, vec3 p_beam, vec3 p_shade, vec2 p_toward_light) {
	float l_cosine = dot(p_direction, p_light.xyz);
	vec2 l_flat_view = p_direction.xz / (1.0 + max(p_direction.y, 0.0));
	// Lengthened, or clouds with the light behind the viewer would have no relief.
	vec3 l_across = (p_light.xyz - p_direction * l_cosine) * inversesqrt(1.15 - l_cosine * l_cosine);
	float l_facing = -dot(p_sight.billows.yz, l_across.xz - l_flat_view * l_across.y);
	float l_facing_up = dot(p_sight.billows.yz, l_flat_view);
	float l_side = smoothstep(0.0, 0.16, p_sight.height + 0.02 * p_sight.billows.x);

	float l_near = p_toward_light.x;
	float l_far = p_toward_light.y;
	float l_bump = l_facing * mix(0.07, 0.2, l_side);
	float l_blocked = 0.9 * max(l_near + 0.15 - l_bump, 0.0) + 0.8 * max(l_far + 0.1 - l_bump, 0.0);
	// Light that has bounced about reaches much deeper than the beam.
	float l_lit = 0.62 / (1.0 + l_blocked * (1.0 + 2.0 * l_blocked)) + 0.26 / (1.0 + 0.6 * l_blocked);
	// Creases and the sides of billows that face away. The shoulder flattens highlights, so these give the form.
	float l_hollow = 1.0 - smoothstep(-2.1, 1.5, 0.3 * p_sight.billows.x + 0.75 * l_facing + clamp(0.15 + 2.0 * p_light.y, 0.0, 0.65) * l_facing_up);
	// 0 under a thick base, and 1 on a side or in thin cloud.
	float l_exposed = mix(l_side, 1.0, 1.0 / (1.0 + 0.2 * p_sight.depth));
	l_lit *= (1.18 - mix(0.36, 0.76, l_exposed) * l_hollow) * mix(0.55, 1.0, l_exposed);

	// A sun under the layer rakes its base.
	float l_from_below = (1.0 - smoothstep(-0.02, 0.07, p_light.y)) * (1.0 - l_side);
	l_lit += l_from_below * clamp(0.52 - 0.5 * l_hollow - 0.2 * l_far, 0.0, 0.8) * (0.8 + 0.4 * l_cosine);

	float l_thin = 1.0 / (1.0 + 0.3 * p_sight.depth + 0.6 * l_blocked);
	float l_lining = 0.2 * dnc_phase(l_cosine, 0.72) * l_thin * l_thin;
	float l_open = 0.68 + 0.3 * l_side + 0.035 * l_facing_up + 0.05 * p_sight.billows.x + 0.5 * l_thin;
	if (p_light.w > 0.0) {
		l_open = mix(l_open, dnc_deck_light(p_sight, p_direction, p_shape), p_light.w);
	}
	return p_beam * (1.2 * l_lit * (1.0 - 0.85 * p_light.w) + l_lining) + p_shade * l_open * 0.85;
}

vec2 dnc_depths_toward(DncSight p_sight, vec3 p_light, float p_repeats_per_km) {
	return vec2(dnc_cloud_toward(p_sight, p_light, p_repeats_per_km, 0.25), dnc_cloud_toward(p_sight, p_light, p_repeats_per_km, 0.7));
}

// As dnc_with_clouds_from, with as much detail as pixels of this size can show.
vec4 dnc_with_clouds_at(vec3 p_sky, vec3 p_direction, vec2 p_from_km, vec4 p_light, float p_pixel_radians) {
	vec4 l_shape = DNC_CLOUD_SHAPE;
	if (l_shape.y <= 0.0) {
		return vec4(p_sky, 1.0);
	}
	float l_rise = max(p_direction.y, 0.0);
	bool l_is_low = dnc_is_low_quality();
	DncSight l_sight;
	if (l_is_low) {
		l_sight = dnc_look_roughly(p_from_km, p_direction, l_shape);
	} else {
		l_sight = dnc_look_closely(p_from_km, p_direction, l_shape, 1.0 - smoothstep(0.0003, 0.0008, p_pixel_radians));
	}
	float l_through = exp(-l_sight.depth);
	// An overcast sky is grey behind its clouds too, so a gap would be a flat hole. Thin cloud spans
	// it, which the sun still shines through.
	float l_spanned = smoothstep(0.25, 0.8, p_light.w);
	float l_bare = l_through * (1.0 - l_spanned);
	l_sight.depth = max(l_sight.depth, 3.0 * l_spanned);

	vec3 l_color = p_sky;
	float l_veil = 0.0;
	if (l_bare > 0.001) {
		vec4 l_cirrus = DNC_CIRRUS;
		vec2 l_high = p_direction.xz * (0.42 / (l_rise + sqrt(l_rise * l_rise + 0.02))) + DNC_CIRRUS_DRIFT.xy + p_from_km / 45.0;
		vec2 l_wisps = 8.0 * (textureLod(dnc_cirrus, l_high, 0.0).rg - 0.5);
		l_veil = max(l_wisps.x + 0.45 * l_wisps.y + 2.6 * l_cirrus.w - 1.6, 0.0) * l_cirrus.w;
		l_veil = l_veil * l_veil / (1.0 + l_veil * (1.0 + 1.6 * l_veil)) * smoothstep(0.0, 0.18, l_rise) * (1.0 - p_light.w);
		vec3 l_ice = l_cirrus.rgb * (0.62 + 0.16 * dnc_phase(dot(p_direction, p_light.xyz), 0.65)) + 0.7 * p_sky;
		l_color = mix(p_sky, l_ice, l_veil);
	}
	if (l_bare < 0.999) {
		float l_distance_km = l_sight.distance_km + length(l_sight.run) * l_sight.height / l_shape.z;
		float l_clear = exp(-l_distance_km * l_distance_km * 0.0026) * smoothstep(0.0, 0.05, l_rise);
		vec2 l_toward_light;
		if (l_is_low) {
			l_toward_light = dnc_cloud_toward(l_sight, p_light.xyz, l_shape.z, 0.4) + vec2(0.08, -0.2 - 0.8 * p_light.y * p_light.y);
		} else {
			l_toward_light = dnc_depths_toward(l_sight, p_light.xyz, l_shape.z);
		}
		vec3 l_cloud = dnc_lit_cumulus(l_sight, p_direction, l_shape, p_light, DNC_CLOUD_LIGHT.rgb, DNC_CLOUD_SHADE.rgb, l_toward_light);
		l_color = mix(mix(p_sky, l_cloud, l_clear), l_color, l_bare);
	}
	return vec4(l_color, l_through * (1.0 - l_veil));
}

// As dnc_with_clouds, for an eye so many kilometres from the origin and a light from any side.
// `p_light` is like DNC_CLOUD_SUN.
vec4 dnc_with_clouds_from(vec3 p_sky, vec3 p_direction, vec2 p_from_km, vec4 p_light) {
	return dnc_with_clouds_at(p_sky, p_direction, p_from_km, p_light, 1.0);
}

// `p_sky` is the clear sky that way, which is also the haze in front of distant clouds.
// The result's alpha is the share of what lies behind that still shows.
vec4 dnc_with_clouds(vec3 p_sky, vec3 p_direction) {
	return dnc_with_clouds_from(p_sky, p_direction, vec2(0.0), DNC_CLOUD_SUN);
}

#endif
