// Banks of fog that drift over a canvas.
shader_type canvas_item;

#include "drops.gdshaderinc"
#include "cover_2d.gdshaderinc"

/** Its corner and its size. */
uniform vec4 screen;
/** From 0 to 1. */
uniform float thickness;
/** From 0 to 600. */
uniform float seconds;
uniform float pixels_per_metre;

varying vec2 place;

void vertex() {
	place = screen.xy + screen.zw * (0.5 + 0.5 * corner_place(VERTEX.y));
	VERTEX = place;
}

void fragment() {
	vec2 metres = place / pixels_per_metre * vec2(1.0, 2.0);
	// Round a circle, so that nothing jumps when the seconds start again.
	vec2 drift = vec2(cos(seconds * TAU / 600.0), sin(seconds * TAU / 600.0));
	vec4 broad = dnc_noise(metres * 0.13 + 4.0 * drift);
	float banks = 0.65 * broad.x + 0.35 * dnc_noise(metres * 0.37 + broad.yz - 7.0 * drift.yx).x;
	COLOR = vec4(0.88, 0.91, 0.94, thickness * (0.25 + 0.7 * smoothstep(0.15, 0.85, banks)) * openness(place, 0.6 * pixels_per_metre));
}
