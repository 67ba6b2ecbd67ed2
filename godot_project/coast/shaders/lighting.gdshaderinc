// The coast's soft light.

/** How far light reaches round to the far side, as it does through leaves. */
uniform float light_wrap : hint_range(0.0, 1.0) = 0.0;

// Colours are mixed as sRGB, which Compatibility wants and the other renderers don't.
vec3 to_albedo(vec3 srgb) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return srgb;
#else
	return pow(max(srgb, vec3(0.0)), vec3(2.2));
#endif
}

vec3 from_source_color(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return color;
#else
	return pow(color, vec3(1.0 / 2.2));
#endif
}

void light() {
	// The power flatters a low sun, so that evenings keep their long shadows.
	float facing = pow(max(dot(NORMAL, LIGHT) + light_wrap, 0.0) / (1.0 + light_wrap), 0.55);
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * facing;
}
