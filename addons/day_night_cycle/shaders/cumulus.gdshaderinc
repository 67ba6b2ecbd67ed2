// The shape of the cumulus layer. clouds.rs is its twin, so change both or neither.
//
// A cloud is a heap on a flat base. It reaches as high as a map's value stands above a threshold.
// Heights run from 0 at the base to 1 at the top of the layer.

#ifndef DNC_CUMULUS
#define DNC_CUMULUS

#include "cloud_maps.gdshaderinc"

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

// Adds the step up to a height, with its fullness at each end, to the sums so far: the optical
// depth, the share of the light that is seen, and the heights that it is seen at.
vec3 dnc_cloud_step(vec3 p_sums, float p_before, float p_here, float p_height, float p_density) {
	float l_above = max(p_before, 0.0) + max(p_here, 0.0);
	float l_inside = l_above / (abs(p_before) + abs(p_here) + 1e-5);
	float l_depth = p_sums.x + 0.5 * l_above * l_inside * p_density / float(DNC_STEPS);
	float l_seen = 1.0 - 1.0 / (1.0 + l_depth * (1.0 + l_depth));
	float l_entry = p_height - (p_before > 0.0 ? 1.0 : l_inside) / float(DNC_STEPS);
	return vec3(l_depth, l_seen, p_sums.z + (l_seen - p_sums.y) * l_entry);
}

// Where a line of sight runs, but not yet what it meets. `p_drift` is DNC_CLOUD_DRIFT.xy.
DncSight dnc_sight_line(vec2 p_from_km, vec3 p_direction, vec4 p_shape, vec2 p_drift) {
	float l_rise = max(p_direction.y, 0.0);
	float l_slope = sqrt(l_rise * l_rise + DNC_CURVATURE);
	DncSight l_sight;
	l_sight.distance_km = 2.0 * DNC_BASE_KM / (l_rise + l_slope);
	l_sight.start = p_drift + (p_from_km + p_direction.xz * l_sight.distance_km) * p_shape.z;
	// Low clouds are flattened, or a step would pass over whole ones and leave stripes.
	l_sight.run = p_direction.xz * (p_shape.z * DNC_DEPTH_KM / sqrt(l_rise * l_rise + 0.085));
	l_sight.weights = 8.0 * DNC_CLOUD_MIX;
	l_sight.threshold = p_shape.x;
	return l_sight;
}

// As dnc_look_through. `p_zoom`, from 0 to 1, adds detail that only a narrow view can resolve.
DncSight dnc_look_closely(vec2 p_from_km, vec3 p_direction, vec4 p_shape, float p_zoom) {
	vec4 l_drift = DNC_CLOUD_DRIFT;
	float l_rise = max(p_direction.y, 0.0);
	DncSight l_sight = dnc_sight_line(p_from_km, p_direction, p_shape, l_drift.xy);
	vec2 l_on_sky = p_direction.xz / (1.0 + l_rise);
	vec2 l_offset = l_drift.zw + p_from_km / (2.0 * DNC_BASE_KM);
	l_sight.billows = dnc_billows(l_on_sky, l_offset, l_rise);
	if (p_zoom > 0.0) {
		// Whole multiples of the offset, so that nothing jumps when it wraps.
		vec4 l_fine = textureLod(dnc_cloud_billows, l_on_sky * 17.0 + 2.0 * l_offset, 0.0) - 0.5;
		vec4 l_finest = textureLod(dnc_cloud_billows, l_on_sky * 41.0 + 5.0 * l_offset, 0.0) - 0.5;
		l_sight.billows += p_zoom * (l_fine * vec4(1.7, 2.2, 2.2, 4.0) + l_finest * vec4(0.7, 1.1, 1.1, 2.0));
		p_shape.y *= 1.0 + 1.5 * p_zoom;
	}
	l_sight.lumps = p_shape.w * l_sight.billows.x;
	// Wisps fray only the outline. In the shading they would be grain.
	float l_wisps = DNC_WISPS_SHARE * p_shape.w * l_sight.billows.w;

	// The field is taken as straight between samples, so edges are sharp and need no jitter.
	const float L_STEP = 1.0 / float(DNC_STEPS);
	const float L_OPAQUE_DEPTH = 50.0;
	// No cloud fits between two samples that are this far outside one.
	float l_margin = 0.15 + 50.0 * dot(l_sight.run, l_sight.run);
	float l_before = dnc_fullness(l_sight, l_sight.start, 0.0) + l_wisps;
	l_sight.thickness = l_before;
	vec3 l_sums = vec3(0.0);
	for (int l_i = 2; l_i <= DNC_STEPS; l_i += 2) {
		float l_height = float(l_i) * L_STEP;
		float l_here = dnc_fullness(l_sight, l_sight.start + l_sight.run * l_height, l_height) + l_wisps;
		if (max(l_before, l_here) > -l_margin) {
			float l_lower = l_height - L_STEP;
			float l_between = dnc_fullness(l_sight, l_sight.start + l_sight.run * l_lower, l_lower) + l_wisps;
			l_sums = dnc_cloud_step(l_sums, l_before, l_between, l_lower, p_shape.y);
			l_sums = dnc_cloud_step(l_sums, l_between, l_here, l_height, p_shape.y);
			if (l_sums.x > L_OPAQUE_DEPTH) {
				break;
			}
		} else if (l_i == DNC_STEPS - 2 && l_here < -l_margin - 0.4 || l_i == DNC_STEPS - 4 && l_here < -2.0 * l_margin - 0.3) {
			// So high up, cloud thins too fast to begin again.
			break;
		}
		l_before = l_here;
	}
	float l_depth = min(l_sums.x, L_OPAQUE_DEPTH);
	// Thin cloud fades, or scraps of it would show as hard dots.
	l_sight.depth = l_depth * l_depth / (l_depth + DNC_FRINGE_DEPTH);
	l_sight.height = l_sums.z / max(l_sums.y, 1e-6);
	return l_sight;
}

// As dnc_look_through, from a quarter of the samples. The same clouds have simpler outlines.
DncSight dnc_look_roughly(vec2 p_from_km, vec3 p_direction, vec4 p_shape) {
	const vec3 L_HEIGHTS = vec3(0.0, 0.22, 0.5);
	vec4 l_drift = DNC_CLOUD_DRIFT;
	DncSight l_sight = dnc_sight_line(p_from_km, p_direction, p_shape, l_drift.xy);
	// Near the horizon, samples that are far apart would cut a cloud into slices.
	l_sight.run *= min(0.4 + 1.2 * max(p_direction.y, 0.0), 1.0);
	vec2 l_place = 2.7 * p_direction.xz / (1.0 + max(p_direction.y, 0.0)) + l_drift.zw + p_from_km / (2.0 * DNC_BASE_KM);
	l_sight.billows = 8.0 * (textureLod(dnc_cloud_billows, l_place, 0.0) - 0.5);
	l_sight.lumps = p_shape.w * (l_sight.billows.x + 0.35 * l_sight.billows.w);
	vec3 l_fullness = vec3(
		dnc_fullness(l_sight, l_sight.start, 0.0),
		dnc_fullness(l_sight, l_sight.start + l_sight.run * L_HEIGHTS.y, L_HEIGHTS.y),
		dnc_fullness(l_sight, l_sight.start + l_sight.run * L_HEIGHTS.z, L_HEIGHTS.z));
	l_sight.thickness = l_fullness.x;
	vec3 l_inside = max(l_fullness, 0.0);
	vec3 l_depths = l_inside * l_inside / (l_inside + 0.25) * (0.25 * p_shape.y);
	float l_depth = l_depths.x + l_depths.y + l_depths.z;
	l_sight.depth = l_depth * l_depth / (l_depth + DNC_FRINGE_DEPTH);
	vec2 l_entry = clamp(-l_fullness.xy / max(l_fullness.yz - l_fullness.xy, 1e-3), 0.0, 1.0);
	l_sight.height = l_entry.x * (L_HEIGHTS.y + l_entry.y * (L_HEIGHTS.z - L_HEIGHTS.y));
	return l_sight;
}

DncSight dnc_look_through(vec2 p_from_km, vec3 p_direction, vec4 p_shape) {
	return dnc_look_closely(p_from_km, p_direction, p_shape, 0.0);
}

// The share of a beam that gets through, or its mean while the clouds race.
float dnc_cloud_transmittance(vec2 p_from_km, vec3 p_direction) {
	vec2 l_shadow = DNC_CLOUD_SHADOW.xy;
	return mix(exp(-dnc_look_through(p_from_km, p_direction, DNC_CLOUD_SHAPE).depth), l_shadow.y, l_shadow.x);
}

#endif
