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
	float height = p_sight.height + p_light.y * p_km / DNC_DEPTH_KM;
	vec2 place = p_sight.start + p_sight.run * p_sight.height + p_light.xz * (p_km * p_repeats_per_km);
	return dnc_fullness(p_sight, place, height);
}

vec3 dnc_cumulus_color(DncSight p_sight, vec3 p_direction, vec4 p_shape, vec4 p_light, vec3 p_beam, vec3 p_shade) {
	float cosine = dot(p_direction, p_light.xyz);
	vec2 flat_view = p_direction.xz / (1.0 + max(p_direction.y, 0.0));
	vec3 across = p_light.xyz - p_direction * cosine;
	float facing = -dot(p_sight.billows.yz, across.xz - flat_view * across.y);
	float facing_up = dot(p_sight.billows.yz, flat_view);
	float side = smoothstep(0.0, 0.16, p_sight.height + 0.02 * p_sight.billows.x);

	float near = dnc_cloud_toward(p_sight, p_light.xyz, p_shape.z, 0.25);
	float far = dnc_cloud_toward(p_sight, p_light.xyz, p_shape.z, 0.7);
	float bump = facing * mix(0.07, 0.2, side);
	float blocked = 0.9 * max(near + 0.15 - bump, 0.0) + 0.8 * max(far + 0.1 - bump, 0.0);
	// Light that has bounced about reaches much deeper than the beam.
	float lit = 0.62 / (1.0 + blocked * (1.0 + 2.0 * blocked)) + 0.26 / (1.0 + 0.6 * blocked);
	lit *= 1.0 + 0.075 * facing * (0.4 + 0.6 * side);
	lit *= mix(mix(0.55, 1.0, side), 1.0, 1.0 / (1.0 + 0.25 * p_sight.depth));

	// A sun under the layer rakes its base.
	float from_below = smoothstep(0.07, -0.02, p_light.y) * (1.0 - side);
	lit += from_below * clamp(0.3 + 0.09 * facing - 0.2 * far, 0.0, 0.8) * (0.8 + 0.4 * cosine);

	float thin = 1.0 / (1.0 + 0.3 * p_sight.depth + 0.6 * blocked);
	float lining = 0.2 * dnc_phase(cosine, 0.72) * thin * thin;
	float open = 0.68 + 0.3 * side + 0.035 * facing_up + 0.05 * p_sight.billows.x + 0.5 * thin;
	// A closed deck shows only where it is thick and where it is thin.
	float rolls = p_sight.thickness + p_shape.x + p_sight.lumps * p_direction.y;
	open = mix(open, 1.2 - 0.3 * rolls / sqrt(1.0 + 0.25 * rolls * rolls), p_light.w);
	return p_beam * (1.2 * lit * (1.0 - 0.85 * p_light.w) + lining) + p_shade * open * 0.85;
}

// `p_sky` is the clear sky that way, which is also the haze in front of distant clouds.
// The result's alpha is the share of what lies behind that still shows.
vec4 dnc_with_clouds(vec3 p_sky, vec3 p_direction) {
	vec4 shape = DNC_CLOUD_SHAPE;
	if (shape.y <= 0.0) {
		return vec4(p_sky, 1.0);
	}
	vec4 light = DNC_CLOUD_SUN;
	vec4 beam = DNC_CLOUD_LIGHT;
	vec4 shade = DNC_CLOUD_SHADE;
	vec4 cirrus = DNC_CIRRUS;
	float rise = max(p_direction.y, 0.0);

	vec2 high = p_direction.xz * (0.42 / (rise + sqrt(rise * rise + 0.02))) + vec2(beam.w, shade.w);
	vec2 wisps = 8.0 * (textureLod(dnc_cirrus, high, 0.0).rg - 0.5);
	float veil = max(wisps.x + 0.45 * wisps.y + 2.6 * cirrus.w - 1.6, 0.0) * cirrus.w;
	veil = veil * veil / (1.0 + veil * (1.0 + 1.6 * veil)) * smoothstep(0.0, 0.18, rise) * (1.0 - light.w);
	vec3 ice = cirrus.rgb * (0.62 + 0.16 * dnc_phase(dot(p_direction, light.xyz), 0.65)) + 0.7 * p_sky;
	vec3 color = mix(p_sky, ice, veil);

	DncSight sight = dnc_look_through(vec2(0.0), p_direction, shape);
	float through = exp(-sight.depth);
	if (through < 0.999) {
		float distance_km = sight.distance_km + length(sight.run) * sight.height / shape.z;
		float clear = exp(-distance_km * distance_km * 0.0026) * smoothstep(0.0, 0.05, rise);
		vec3 cloud = dnc_cumulus_color(sight, p_direction, shape, light, beam.rgb, shade.rgb);
		color = mix(mix(p_sky, cloud, clear), color, through);
	}
	return vec4(color, through * (1.0 - veil));
}

#endif
