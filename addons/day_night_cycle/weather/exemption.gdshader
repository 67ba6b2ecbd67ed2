// Marks a mesh's pixels in the stencil, so that no wetness or snow is laid on them. It draws nothing.
shader_type spatial;
render_mode unshaded, blend_mix, depth_draw_never, depth_test_disabled, cull_disabled, fog_disabled;
#ifdef DNC_STENCIL
stencil_mode write, compare_always, 128;
#endif

#include "screen.gdshaderinc"

/** How far the mesh's own shader may have moved its surface. */
uniform float displaced_metres = 0.0;

void fragment() {
	// Only where the mesh itself is seen: not behind a wall, and not in its own cut-outs.
	highp vec3 apart = view_place(SCREEN_UV, DEPTH_AT(SCREEN_UV), INV_PROJECTION_MATRIX) - VERTEX;
	float within_pixel = 1.5 * length(fwidth(VERTEX));
	if (length(apart) > 0.01 + within_pixel && abs(dot(apart, NORMAL)) >= displaced_metres) {
		discard;
	}
	ALPHA = 0.0;
}
