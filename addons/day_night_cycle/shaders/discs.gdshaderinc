// The discs of the sun and the moon.

#ifndef DNC_DISCS
#define DNC_DISCS

#include "lunar_eclipse.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_moon_map : hint_default_white, filter_linear_mipmap, repeat_disable;
group_uniforms;

// From a disc's centre, in its radii. Refraction flattens it near the horizon.
vec3 dnc_on_disc(vec3 p_direction, vec4 p_disc, float p_stretch) {
	return (p_direction - p_disc.xyz) * vec3(1.0, p_stretch, 1.0) / max(p_disc.w, 1e-6);
}

float dnc_inside(float p_radius, float p_pixel_radii) {
	return clamp(0.5 + (1.0 - p_radius) / (1.5 * p_pixel_radii), 0.0, 1.0);
}

// Its colour, and how much of the pixel it covers.
vec4 dnc_sun_disc(vec3 p_direction, vec4 p_sun, float p_pixel_radians) {
	vec4 l_look = DNC_SUN_DISC;
	vec3 l_on_disc = dnc_on_disc(p_direction, p_sun, l_look.w);
	float l_radius = length(l_on_disc);
	float l_facing = sqrt(max(1.0 - l_radius * l_radius, 0.0));
	// The limb is darker, and redder. The lower part shines through more air.
	vec3 l_limb = 1.0 - vec3(0.4, 0.55, 0.7) * (1.0 - l_facing);
	vec3 l_air = exp2(vec3(0.05, 0.4, 0.6) * l_on_disc.y * (l_look.w - 1.0) * 5.0);
	return vec4(l_look.rgb * l_limb * l_air, dnc_inside(l_radius, p_pixel_radians / max(p_sun.w, 1e-6)));
}

vec3 dnc_corona(vec3 p_direction, vec4 p_sun) {
	vec3 l_on_disc = dnc_on_disc(p_direction, p_sun, 1.0);
	float l_radius = max(length(l_on_disc), 1.0);
	vec3 l_way = l_on_disc / l_radius;
	float l_streamers = 1.0 + 0.3 * sin(5.0 * l_way.x + 3.0 * l_way.y) * sin(7.0 * l_way.y - 4.0 * l_way.z);
	return vec3(0.9, 0.93, 1.0) * 1.2 * pow(l_radius, -4.5 / l_streamers) * (1.0 - smoothstep(2.0, 5.0, l_radius));
}

vec4 dnc_moon_disc(vec3 p_direction, vec4 p_moon, float p_pixel_radians) {
	vec4 l_look = DNC_MOON_DISC;
	vec4 l_phase = DNC_MOON_PHASE;
	vec3 l_north = DNC_MOON_NORTH.xyz;
	vec3 l_right = cross(p_moon.xyz, l_north);
	vec3 l_on_disc = dnc_on_disc(p_direction, p_moon, l_look.w);
	vec2 l_face = vec2(dot(l_on_disc, l_right), dot(l_on_disc, l_north));
	float l_radius = length(l_on_disc);
	float l_pixel_radii = p_pixel_radians / max(p_moon.w, 1e-6);
	l_face /= max(l_radius * (1.0 + 0.5 * l_pixel_radii), 1.0);
	float l_facing = sqrt(max(1.0 - dot(l_face, l_face), 0.0));
	vec3 l_normal = l_right * l_face.x + l_north * l_face.y - p_moon.xyz * l_facing;
	float l_texels = 0.5 * float(textureSize(dnc_moon_map, 0).x) * l_pixel_radii;
	vec3 l_albedo = textureLod(dnc_moon_map, 0.5 + vec2(0.5, -0.5) * l_face, log2(max(l_texels, 1.0))).rgb;
	l_albedo = mix(l_albedo * (l_albedo * 0.75 + 0.25), dnc_from_srgb(l_albedo), DNC_AUTHORS_TEXTURES.x);

	// Dust sends light back where it came from, so the moon is bright right to its limb.
	float l_sunward = max(dot(l_normal, l_phase.xyz), 0.0);
	float l_lit = min(2.0 * l_sunward / (l_sunward + l_facing + 0.02), 1.15);
	// It is lost in the glare within some degrees of the sun.
	float l_earthshine = 0.022 * l_phase.w * l_phase.w * l_look.g * l_look.g * smoothstep(0.0005, 0.01, 1.0 - l_phase.w);

	vec3 l_color = l_albedo * l_look.rgb * (l_lit * dnc_sunlight_on_moon(l_face) + l_earthshine * vec3(0.7, 0.85, 1.1));
	return vec4(l_color, dnc_inside(l_radius, l_pixel_radii));
}

#endif
