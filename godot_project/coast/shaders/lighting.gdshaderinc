// The coast's soft light, with the shadows of the clouds.

#include "res://addons/day_night_cycle/shaders/cloud_shadows.gdshaderinc"

/** How far light reaches round to the far side, as it does through leaves. */
uniform float light_wrap : hint_range(0.0, 1.0) = 0.0;

// Set it in vertex(): clouds are so much wider than a triangle that once a pixel would be waste.
varying float cloud_light;

float light_under_clouds(vec3 world_position) {
	return mix(0.35, 1.0, dnc_cloud_shadow(world_position));
}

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
	float through_clouds = LIGHT_IS_DIRECTIONAL ? cloud_light : 1.0;
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * facing * through_clouds;
}
