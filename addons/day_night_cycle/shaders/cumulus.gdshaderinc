// The shape of the cumulus layer. clouds.rs is its twin, so change both or neither.
//
// A cloud is a heap on a flat base. It reaches as high as a map's value stands above a threshold.
// Heights run from 0 at the base to 1 at the top of the layer.

#ifndef DNC_CUMULUS
#define DNC_CUMULUS

#include "frame.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_cloud_field : hint_default_black, filter_linear, repeat_enable;
uniform sampler2D dnc_cloud_billows : hint_default_black, filter_linear, repeat_enable;
group_uniforms;

const float DNC_BASE_KM = 1.5;
const float DNC_DEPTH_KM = 1.0;
const float DNC_CURVATURE = 0.02;
const int DNC_STEPS = 10;
const float DNC_WISPS_SHARE = 0.13;
const float DNC_FRINGE_DEPTH = 1.2;

// One line of sight through the layer.
struct DncSight {
	vec2 start; // Where it meets the base, in the field.
	vec2 run; // How far it goes from there to the top.
	vec4 weights;
	float threshold;
	float lumps;
	vec4 billows; // Their height; its slope along each axis; wisps.
	float distance_km;
	float thickness; // The fullness at the base.
	float depth; // Optical.
	float height; // Of the cloud that it sees.
};

float dnc_field(vec2 p_place, vec4 p_weights) {
	return dot(textureLod(dnc_cloud_field, p_place, 0.0) - 0.5, p_weights);
}

// How far inside a cloud a point is. Billows grow with height, which leaves the base flat.
float dnc_fullness(DncSight p_sight, vec2 p_place, float p_height) {
	float l_lumps = p_sight.lumps * clamp(0.4 + 2.0 * p_height, 0.4, 1.2);
	return dnc_field(p_place, p_sight.weights) - p_sight.threshold + l_lumps - 3.0 * p_height * p_height;
}

// Laid on the sky without foreshortening, so that distant clouds stay round.
vec4 dnc_billows(vec2 p_place, vec2 p_offset, float p_rise) {
	vec3 l_weights = 8.0 * mix(vec3(0.25, 0.75, 0.55), vec3(0.95, 0.55, 0.26), smoothstep(0.05, 0.6, p_rise));
	vec3 l_large = textureLod(dnc_cloud_billows, p_place + p_offset, 0.0).xyz - 0.5;
	vec3 l_middle = textureLod(dnc_cloud_billows, p_place * 2.7 + p_offset, 0.0).xyz - 0.5;
	vec4 l_small = textureLod(dnc_cloud_billows, p_place * 7.3 + p_offset, 0.0) - 0.5;
	return vec4(l_weights.x * l_large + l_weights.y * l_middle + l_weights.z * l_small.xyz, 8.0 * l_small.w);
}

DncSight dnc_look_through(vec2 p_from_km, vec3 p_direction, vec4 p_shape) {
	vec4 l_drift = DNC_CLOUD_DRIFT;
	float l_rise = max(p_direction.y, 0.0);
	float l_slope = sqrt(l_rise * l_rise + DNC_CURVATURE);
	DncSight l_sight;
	l_sight.distance_km = 2.0 * DNC_BASE_KM / (l_rise + l_slope);
	l_sight.start = l_drift.xy + (p_from_km + p_direction.xz * l_sight.distance_km) * p_shape.z;
	// Low clouds are flattened, or a step would pass over whole ones and leave stripes.
	l_sight.run = p_direction.xz * (p_shape.z * DNC_DEPTH_KM / sqrt(l_rise * l_rise + 0.085));
	l_sight.weights = 8.0 * DNC_CLOUD_MIX;
	l_sight.billows = dnc_billows(p_direction.xz / (1.0 + l_rise), l_drift.zw + p_from_km / (2.0 * DNC_BASE_KM), l_rise);
	l_sight.threshold = p_shape.x;
	l_sight.lumps = p_shape.w * l_sight.billows.x;
	// Wisps fray only the outline. In the shading they would be grain.
	float l_wisps = DNC_WISPS_SHARE * p_shape.w * l_sight.billows.w;

	// The field is taken as straight between samples, so edges are sharp and need no jitter.
	const float L_STEP = 1.0 / float(DNC_STEPS);
	float l_before = dnc_fullness(l_sight, l_sight.start, 0.0) + l_wisps;
	l_sight.thickness = l_before;
	float l_depth = 0.0;
	float l_seen = 0.0;
	float l_seen_height = 0.0;
	for (int l_i = 1; l_i <= DNC_STEPS; l_i++) {
		float l_height = float(l_i) * L_STEP;
		float l_here = dnc_fullness(l_sight, l_sight.start + l_sight.run * l_height, l_height) + l_wisps;
		float l_above = max(l_before, 0.0) + max(l_here, 0.0);
		float l_inside = l_above / (abs(l_before) + abs(l_here) + 1e-5);
		l_depth += 0.5 * l_above * l_inside * p_shape.y * L_STEP;
		float l_seen_now = 1.0 - 1.0 / (1.0 + l_depth * (1.0 + l_depth));
		l_seen_height += (l_seen_now - l_seen) * (l_height - L_STEP * (l_before > 0.0 ? 1.0 : l_inside));
		l_seen = l_seen_now;
		l_before = l_here;
	}
	// Thin cloud fades, or scraps of it would show as hard dots.
	l_sight.depth = l_depth * l_depth / (l_depth + DNC_FRINGE_DEPTH);
	l_sight.height = l_seen_height / max(l_seen, 1e-6);
	return l_sight;
}

// The share of a beam that gets through, or its mean while the clouds race.
float dnc_cloud_transmittance(vec2 p_from_km, vec3 p_direction) {
	vec4 l_view = DNC_VIEW;
	return mix(exp(-dnc_look_through(p_from_km, p_direction, DNC_CLOUD_SHAPE).depth), l_view.z, l_view.y);
}

#endif
