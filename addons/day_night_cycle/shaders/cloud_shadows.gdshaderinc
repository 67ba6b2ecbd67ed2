// Cloud shadows for your own ground shader.

#ifndef DNC_CLOUD_SHADOWS
#define DNC_CLOUD_SHADOWS

#include "cumulus.gdshaderinc"

// Toward the sun, or the moon by night.
vec3 dnc_shadow_light() {
	vec3 l_sun = DNC_SUN.xyz;
	return l_sun.y > -0.02 ? l_sun : DNC_MOON.xyz;
}

// Where on the land, in kilometres, the clouds cast the same shadow as on a point of the world.
vec2 dnc_shadow_km(vec3 p_world_position, vec3 p_light, float p_scale) {
	return (p_world_position.xz - p_light.xz * p_world_position.y / max(p_light.y, 0.1)) / (1000.0 * p_scale);
}

// The share of the sun's or the moon's beam that reaches a point of the world, in metres.
// At the world's origin it is what get_sun_visibility() gives by day. While the clouds race, it is
// their mean, or the ground would flash. It is 1 while the cycle draws its own `cloud_shadows`.
float dnc_cloud_shadow(vec3 p_world_position) {
	if (DNC_CLOUD_SHADOW.z > 0.0) {
		return 1.0;
	}
	vec3 l_light = dnc_shadow_light();
	return dnc_cloud_transmittance(dnc_shadow_km(p_world_position, l_light, 1.0) - DNC_EYE.xy, l_light);
}

#endif
