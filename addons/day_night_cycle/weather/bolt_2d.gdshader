// A bolt of lightning on a canvas.
shader_type canvas_item;
render_mode unshaded, blend_add;

#include "bolt.gdshaderinc"

/** The X and Y of its foot; its height in pixels; its brightness. */
uniform vec4 state;
uniform float opacity = 1.0;

varying float height;

void vertex() {
	height = VERTEX.y;
	VERTEX = state.xy + vec2(VERTEX.x + 0.022 * UV.x, -VERTEX.y) * state.z;
}

void fragment() {
	COLOR = bolt_color(UV, height, state.w);
	COLOR.a *= opacity;
}
