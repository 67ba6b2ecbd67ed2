// Cloud shadows for your own ground shader.

#ifndef DNC_CLOUD_SHADOWS
#define DNC_CLOUD_SHADOWS

#include "cumulus.gdshaderinc"

// The share of the sun's or the moon's beam that reaches a point of the world, in metres.
// At the world's origin it is what get_sun_visibility() gives by day. While the clouds race, it is
// their mean, or the ground would flash.
float dnc_cloud_shadow(vec3 p_world_position) {
	vec4 l_sun = DNC_SUN;
	vec3 l_light = l_sun.y > -0.02 ? l_sun.xyz : DNC_MOON.xyz;
	vec2 l_on_ground = p_world_position.xz - l_light.xz * p_world_position.y / max(l_light.y, 0.1);
	return dnc_cloud_transmittance(l_on_ground / 1000.0 - DNC_EYE.xy, l_light);
}

#endif
