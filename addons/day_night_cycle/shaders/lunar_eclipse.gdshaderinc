// The Earth's shadow on the moon. It is apart from the discs, whose moon map takes a texture unit.

#ifndef DNC_LUNAR_ECLIPSE
#define DNC_LUNAR_ECLIPSE

#include "frame.gdshaderinc"

// What the Earth's shadow leaves at a point of the moon's face.
vec3 dnc_sunlight_on_moon(vec2 p_face) {
	vec3 l_shadow = DNC_ECLIPSE.xyz;
	float l_beyond = length(p_face - l_shadow.xy) - l_shadow.z;
	vec3 l_umbra = mix(vec3(0.1, 0.012, 0.004), vec3(0.34, 0.085, 0.025), smoothstep(-2.0, 0.0, l_beyond));
	return mix(l_umbra, vec3(1.0), 0.6 * smoothstep(-0.08, 0.35, l_beyond) + 0.4 * smoothstep(0.0, 2.0, l_beyond));
}

#endif
