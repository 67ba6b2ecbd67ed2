// The glow round a lamp, on a quad that faces the camera. It is far cheaper than screen glow.

shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, fog_disabled;

uniform vec3 color : source_color = vec3(1.0, 0.72, 0.36);

void vertex() {
	float size = length(MODEL_MATRIX[0].xyz);
	// Nearer than the lantern, so that its frame doesn't cut the glow.
	vec3 center = MODELVIEW_MATRIX[3].xyz;
	center -= normalize(center) * 0.25 * size;
	POSITION = PROJECTION_MATRIX * vec4(center + VERTEX * size, 1.0);
}

void fragment() {
	float closeness = max(1.0 - 2.0 * distance(UV, vec2(0.5)), 0.0);
	ALBEDO = color;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALPHA = 0.7 * pow(closeness, 2.6);
#else
	ALPHA = 0.7 * pow(closeness, 4.2);
#endif
}
