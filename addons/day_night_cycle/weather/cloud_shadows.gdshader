// Takes the beam of the sun or the moon from all that is opaque and under a cloud. It draws black,
// with the share of each pixel's light that the cloud stops as its alpha.
shader_type spatial;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// It takes a shadow's place from the vertices, which are the corners of the screen here.
render_mode shadows_disabled;
#endif
render_mode blend_mix, depth_draw_never, depth_test_disabled, cull_disabled, skip_vertex_transform, ambient_light_disabled, specular_disabled;

#include "../shaders/cloud_shadows.gdshaderinc"
#include "screen.gdshaderinc"

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D screen_texture : hint_screen_texture, filter_nearest, repeat_disable;
#endif

// Under a cloud, this share of the beam still comes from the sun's side of the sky.
const float DIFFUSED_SHARE = 0.2;

// Many phones have room for only a few of these.
varying flat vec4 level_light;
varying flat vec3 toward_light;
varying flat vec4 drift;
varying flat vec4 weights;
varying vec3 light_in_view;
// The share of the beam that a surface in the open still gets.
varying float left;
// On Compatibility: the light that the cloud stops, and all of the sky's light.
varying vec2 estimate;

void vertex() {
	level_light = DNC_LEVEL_LIGHT;
	toward_light = dnc_shadow_light();
	vec4 shape = DNC_CLOUD_SHAPE;
	weights = 8.0 * DNC_CLOUD_MIX;
	// From the world's origin, wherever cloud_parallax has moved the eye.
	drift.xy = dnc_sight_line(-DNC_EYE.xy, toward_light, shape, DNC_CLOUD_DRIFT.xy).start;
	drift.zw = dnc_sight_line(vec2(0.0), toward_light, shape, vec2(0.0)).run;
	POSITION = screen_corner(VERTEX.y);
	vec4 place = INV_PROJECTION_MATRIX * POSITION;
	VERTEX = place.xyz / place.w;
}

// A shadow's edge is soft, so two samples of the cloud's heap do in place of the sky's ten.
float through_clouds(vec3 place) {
	vec4 shadow = DNC_CLOUD_SHADOW;
	vec4 shape = DNC_CLOUD_SHAPE;
	vec2 start = drift.xy + dnc_shadow_km(place, toward_light, shadow.z) * shape.z;
	float lumps = 2.4 * shape.w * (textureLod(dnc_cloud_billows, 9.0 * start, 0.0).x - 0.5);
	float fullness = max(dnc_field(start + 0.05 * drift.zw, weights), dnc_field(start + 0.3 * drift.zw, weights) - 0.27) - shape.x + lumps;
	return mix(1.0 - smoothstep(-0.05, 0.3, fullness), shadow.y, shadow.x);
}

// Compatibility blends in sRGB.
float srgb_alpha(float stopped, float total) {
	return 1.0 - pow(max(1.0 - stopped / max(total, 1e-4), 1e-4), 1.0 / 2.2);
}

void fragment() {
	highp float depth = DEPTH_AT(SCREEN_UV);
	if (depth <= 0.0 || depth >= 1.0) {
		discard;
	}
	highp vec3 seen = view_place(SCREEN_UV, depth, INV_PROJECTION_MATRIX);
	// Where the level's own shadows are faint, the beam is mostly diffuse already.
	float least = max(DIFFUSED_SHARE, level_light.w > 0.0 ? 1.0 - level_light.w : 0.0);
	left = mix(least, 1.0, through_clouds((INV_VIEW_MATRIX * vec4(seen, 1.0)).xyz));
	if (left > 0.995) {
		discard;
	}
	vec2 offset = neighbour_offset(depth, VIEWPORT_SIZE);
	NORMAL = view_normal(seen, SCREEN_UV, depth, DEPTHS_ROUND(SCREEN_UV, offset), offset, INV_PROJECTION_MATRIX).xyz;
	LIGHT_VERTEX = seen;
	light_in_view = mat3(VIEW_MATRIX) * toward_light;
	ALBEDO = vec3(0.0);
	// Snow in the shade is blue, where black alone would make it a dirty grey.
	EMISSION = dnc_output(vec3(0.0, 0.2, 0.75) * level_light.y * DNC_GROUND_WEATHER.w);
	ALPHA = 0.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// Here only its brightness tells whether a pixel is in the shade already.
	float beam = level_light.x * max(dot(NORMAL, light_in_view), 0.0);
	float shown = luminance(light_on_screen(textureLod(screen_texture, SCREEN_UV, 0.0).rgb));
	float is_in_beam = level_light.w > 0.0 ? smoothstep(0.17, 0.65, shown / max(level_light.y, 1e-4)) : 1.0;
	estimate = vec2((1.0 - left) * beam * is_in_beam, beam + level_light.y);
	ALPHA = srgb_alpha(estimate.x, estimate.y);
#endif
}

// The diffuse light is never seen on black, so it holds two sums: what the cloud stops, and all the light.
void light() {
	float arriving = luminance(LIGHT_COLOR) / PI * max(dot(NORMAL, LIGHT), 0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	DIFFUSE_LIGHT.y += LIGHT_IS_DIRECTIONAL ? 0.0 : arriving * ATTENUATION;
	ALPHA = srgb_alpha(estimate.x, estimate.y + DIFFUSE_LIGHT.y);
#else
	bool is_beam = LIGHT_IS_DIRECTIONAL && dot(LIGHT, light_in_view) > 0.99;
	DIFFUSE_LIGHT.xy += arriving * vec2(is_beam ? max(ATTENUATION - left, 0.0) : 0.0, ATTENUATION);
	ALPHA = DIFFUSE_LIGHT.x / max(DIFFUSE_LIGHT.y + level_light.y, 1e-4);
#endif
}
