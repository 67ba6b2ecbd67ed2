// The sky's colours are made for the screen. This carries them through the AgX tonemapper, which
// would show white as grey and darken the night.

#ifndef DNC_TONEMAPPER
#define DNC_TONEMAPPER

#include "frame.gdshaderinc"

// The light that the environment's tonemapper shows as about this colour.
vec3 dnc_before_tonemapper(vec3 p_color) {
	if (DNC_VIEW.x == 0.0) {
		return p_color;
	}
	const float L_MIDDLE_GREY = 0.18;
	// AgX reaches white only at 16, which would drown the sky in glow. This stops near 5.
#if CURRENT_RENDERER == RENDERER_MOBILE
	// There white is at 2.
	const float L_BEND = 0.67;
#else
	const float L_BEND = 1.08;
#endif
	// It makes a colour paler, bends each channel, and gives the saturation back. These undo its
	// last step and its first.
	const mat3 L_TO_PALE = mat3(vec3(0.571, 0.131, 0.089), vec3(0.378, 0.843, 0.187), vec3(0.052, 0.026, 0.724));
	const mat3 L_FROM_PALE = mat3(vec3(2.114, -0.371, -0.166), vec3(-1.027, 1.553, -0.255), vec3(-0.087, -0.182, 1.421));
	vec3 l_pale = L_TO_PALE * p_color;
	vec3 l_over = l_pale - L_MIDDLE_GREY;
	vec3 l_high = L_MIDDLE_GREY + l_over / (1.0 - L_BEND * min(l_over, 0.78));
	vec3 l_low = pow(max(0.534 * l_pale / (1.0 - min(l_pale, L_MIDDLE_GREY)), 1e-9), vec3(0.8));
	return max(L_FROM_PALE * mix(l_low, l_high, step(0.0, l_over)), vec3(0.0));
}

#endif
