// The discs of the sun and the moon.

#ifndef DNC_DISCS
#define DNC_DISCS

#include "frame.gdshaderinc"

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
	vec4 look = DNC_SUN_DISC;
	vec3 on_disc = dnc_on_disc(p_direction, p_sun, look.w);
	float radius = length(on_disc);
	float facing = sqrt(max(1.0 - radius * radius, 0.0));
	// The limb is darker, and redder. The lower part shines through more air.
	vec3 limb = 1.0 - vec3(0.4, 0.55, 0.7) * (1.0 - facing);
	vec3 air = exp2(vec3(0.05, 0.4, 0.6) * on_disc.y * (look.w - 1.0) * 5.0);
	return vec4(look.rgb * limb * air, dnc_inside(radius, p_pixel_radians / max(p_sun.w, 1e-6)));
}

vec3 dnc_corona(vec3 p_direction, vec4 p_sun) {
	vec3 on_disc = dnc_on_disc(p_direction, p_sun, 1.0);
	float radius = max(length(on_disc), 1.0);
	vec3 way = on_disc / radius;
	float streamers = 1.0 + 0.3 * sin(5.0 * way.x + 3.0 * way.y) * sin(7.0 * way.y - 4.0 * way.z);
	return vec3(0.9, 0.93, 1.0) * 1.2 * pow(radius, -4.5 / streamers) * smoothstep(5.0, 2.0, radius);
}

// What the Earth's shadow leaves at a point of the moon's face.
vec3 dnc_sunlight_on_moon(vec2 p_face) {
	vec3 shadow = DNC_ECLIPSE.xyz;
	float beyond = length(p_face - shadow.xy) - shadow.z;
	vec3 umbra = mix(vec3(0.1, 0.012, 0.004), vec3(0.34, 0.085, 0.025), smoothstep(-2.0, 0.0, beyond));
	return mix(umbra, vec3(1.0), 0.6 * smoothstep(-0.08, 0.35, beyond) + 0.4 * smoothstep(0.0, 2.0, beyond));
}

vec4 dnc_moon_disc(vec3 p_direction, vec4 p_moon, float p_pixel_radians) {
	vec4 look = DNC_MOON_DISC;
	vec4 phase = DNC_MOON_PHASE;
	vec3 north = DNC_MOON_NORTH.xyz;
	vec3 right = cross(p_moon.xyz, north);
	vec3 on_disc = dnc_on_disc(p_direction, p_moon, look.w);
	vec2 face = vec2(dot(on_disc, right), dot(on_disc, north));
	float radius = length(on_disc);
	float pixel_radii = p_pixel_radians / max(p_moon.w, 1e-6);
	face /= max(radius * (1.0 + 0.5 * pixel_radii), 1.0);
	float facing = sqrt(max(1.0 - dot(face, face), 0.0));
	vec3 normal = right * face.x + north * face.y - p_moon.xyz * facing;
	float albedo = textureLod(dnc_moon_map, 0.5 + vec2(0.5, -0.5) * face, log2(max(128.0 * pixel_radii, 1.0))).r;
	albedo *= albedo * 0.75 + 0.25;

	// Dust sends light back where it came from, so the moon is bright right to its limb.
	float sunward = max(dot(normal, phase.xyz), 0.0);
	float lit = min(2.0 * sunward / (sunward + facing + 0.02), 1.15);
	// It is lost in the glare within some degrees of the sun.
	float earthshine = 0.022 * phase.w * phase.w * look.g * look.g * smoothstep(0.0005, 0.01, 1.0 - phase.w);

	vec3 color = albedo * look.rgb * (lit * dnc_sunlight_on_moon(face) + earthshine * vec3(0.7, 0.85, 1.1));
	return vec4(color, dnc_inside(radius, pixel_radii));
}

#endif
