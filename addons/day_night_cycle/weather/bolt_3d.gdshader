// A bolt of lightning, which turns to face the camera.
shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, cull_disabled, fog_disabled;

#include "bolt.gdshaderinc"

uniform vec3 foot;
uniform float height_metres;
uniform float brightness;

varying float height;

void vertex() {
	height = VERTEX.y;
	vec3 away = foot - INV_VIEW_MATRIX[3].xyz;
	vec3 aside = normalize(vec3(-away.z, 0.0, away.x) + vec3(1e-4, 0.0, 0.0));
	// The foot of a distant bolt goes on below the land, whose height there isn't known.
	float below = 0.04 * max(length(away) - 200.0, 0.0);
	vec3 place = away + aside * VERTEX.x * height_metres + vec3(0.0, mix(-below, height_metres, height), 0.0);
	place += aside * UV.x * (0.4 + 0.011 * length(place));
	POSITION = PROJECTION_MATRIX * vec4(mat3(VIEW_MATRIX) * place, 1.0);
	// It shows beyond the camera's far plane too.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	POSITION.z = max(POSITION.z, -0.9999995 * POSITION.w);
#else
	POSITION.z = max(POSITION.z, 1e-7 * POSITION.w);
#endif
}

void fragment() {
	vec4 color = bolt_color(UV, height, brightness);
	ALBEDO = 1.3 * color.rgb;
	ALPHA = color.a;
}
