// Marks on the map of roofs where leaves are overhead, by taking the blue away. The red and the green
// still give the height of what is under them, so a house under a tree keeps its roof.
shader_type spatial;
render_mode unshaded, blend_mul, depth_draw_never, cull_disabled, fog_disabled;

void fragment() {
#if CURRENT_RENDERER == RENDERER_MOBILE
	// It halves each colour before blending.
	ALBEDO = vec3(2.0, 2.0, 0.0);
#else
	ALBEDO = vec3(1.0, 1.0, 0.0);
#endif
}
