// Writes a height as three digits of 32 steps each. They are bright and far apart, so that they
// survive every renderer's colour conversions. Heights repeat, so that they stay valid when the map moves.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

const float PERIOD_METRES = 512.0;

/** A higher roof is written as this high. */
uniform highp float top_metres;

varying highp float metres;

void vertex() {
	metres = (MODEL_MATRIX * vec4(VERTEX, 1.0)).y;
}

void fragment() {
	float steps = floor(fract(min(metres, top_metres) / PERIOD_METRES) * 32768.0 + 0.5);
	vec3 srgb = (66.0 + 6.0 * mod(floor(steps / vec3(1024.0, 32.0, 1.0)), 32.0)) / 255.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALBEDO = srgb;
#else
	ALBEDO = pow((srgb + 0.055) / 1.055, vec3(2.4));
#endif
}
