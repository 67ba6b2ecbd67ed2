// Banks of thicker fog that drift through the engine's even one.
shader_type spatial;
render_mode unshaded, blend_mix, depth_draw_never, depth_test_disabled, cull_disabled, skip_vertex_transform, fog_disabled;

#include "../shaders/air.gdshaderinc"
#include "../shaders/cloud_maps.gdshaderinc"
#include "screen.gdshaderinc"

/** From 0 to 1. */
uniform float density = 0.0;
/** How far the wind has carried them along X and Z, up to 768 m; seconds, up to 1280. */
uniform vec3 drift;

const int STEP_COUNT = 4;
// They are drawn this far before what is seen, or from the eye if that is nearer.
const float REACH_METRES = 60.0;
// With any more, they would hide the ground from a high camera.
const float MOST_ALPHA = 0.7;

varying flat float per_metre;

void vertex() {
	// The even fog is thinner for a high camera, and so are they.
	per_metre = density * clamp(2.8 * DNC_FOG_DENSITY.x, 0.01, 0.1);
	POSITION = screen_corner(VERTEX.y);
}

// Whole repeats fit the drift's limits, so that nothing jumps when it starts again.
float bank_at(vec3 place) {
	vec2 carried = place.xz - 0.5 * drift.xy + place.y * vec2(0.5, 0.3) + drift.z * vec2(0.3, 0.0);
	float billow = textureLod(dnc_cloud_billows, carried / 128.0, 0.0).x;
	return smoothstep(0.5, 0.6, billow);
}

void fragment() {
	highp float depth = DEPTH_AT(SCREEN_UV);
	highp vec3 seen = view_place(SCREEN_UV, max(depth, 1e-6), INV_PROJECTION_MATRIX);
	bool is_orthographic = PROJECTION_MATRIX[3][3] > 0.5;
	vec3 way = mat3(INV_VIEW_MATRIX) * (is_orthographic ? vec3(0.0, 0.0, -1.0) : normalize(seen));
	float distance_metres = is_orthographic ? -seen.z : length(seen);
	// Along the ground, the nearest banks matter. From above, those that lie on it do.
	float end_metres = mix(min(distance_metres, REACH_METRES), distance_metres, depth > 0.0 ? smoothstep(-0.1, -0.4, way.y) : 0.0);
	float span_metres = min(end_metres, REACH_METRES);
	vec3 end = (INV_VIEW_MATRIX * vec4(seen, 1.0)).xyz - way * (distance_metres - end_metres);
	float sum = 0.0;
	for (int index = 0; index < STEP_COUNT; index++) {
		sum += bank_at(end - way * span_metres * (float(index) + 0.3) / float(STEP_COUNT) * (1.0 - 0.75 * abs(way.y)));
	}
	// The player's own surroundings stay clear.
	float hidden = 1.0 - exp(-per_metre * max(span_metres - 4.0, 0.0) * sum / float(STEP_COUNT));
	ALBEDO = dnc_output(1.12 * dnc_fog_color(way, DNC_CLOUD_SUN.xyz));
	// They lie low, and would be streaks high in the sky.
	ALPHA = MOST_ALPHA * hidden * smoothstep(0.3, 0.0, way.y) * (depth < 1.0 ? 1.0 : 0.0);
}
