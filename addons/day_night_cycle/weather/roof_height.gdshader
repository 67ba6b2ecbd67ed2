// Writes a height as three digits of 32 steps each. They are bright and far apart, so that they
// survive every renderer's colour conversions.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

uniform float bottom_metres;

const float RANGE_METRES = 256.0;

varying float share;

void vertex() {
	share = ((MODEL_MATRIX * vec4(VERTEX, 1.0)).y - bottom_metres) / RANGE_METRES;
}

void fragment() {
	float steps = floor(clamp(share, 0.0, 0.9999) * 32768.0 + 0.5);
	vec3 srgb = (66.0 + 6.0 * mod(floor(steps / vec3(1024.0, 32.0, 1.0)), 32.0)) / 255.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALBEDO = srgb;
#else
	ALBEDO = pow((srgb + 0.055) / 1.055, vec3(2.4));
#endif
}
