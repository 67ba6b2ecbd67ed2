// A bolt of lightning on a canvas.
shader_type canvas_item;
render_mode unshaded, blend_add;

#include "bolt.gdshaderinc"

uniform vec2 foot;
uniform float height_pixels;
uniform float brightness;
uniform float opacity = 1.0;

varying float height;

void vertex() {
	height = VERTEX.y;
	VERTEX = foot + vec2(VERTEX.x + 0.022 * UV.x, -VERTEX.y) * height_pixels;
	// Only a 3D bolt has a glow at its foot.
	VERTEX *= step(0.0, UV.y);
}

void fragment() {
	COLOR = bolt_color(UV, height, brightness);
	COLOR.a *= opacity;
}
