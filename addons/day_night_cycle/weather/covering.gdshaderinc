// The look of water and snow as a coat over another material.

#include "../shaders/weather.gdshaderinc"

struct Coat {
	DncSurface surface;
	vec3 albedo;
	float alpha;
	// In the world.
	vec3 normal;
	float roughness;
	// Water is drawn as a dark metal, whose albedo is how much of the sky it mirrors.
	float metallic;
};

// A camera would expose for snow, so its albedo is fitted to the level's light and tonemapper. Then
// it neither clips in the sun nor turns grey under clouds. Y is the contrast that its relief needs
// under a tonemapper that flattens highlights.
vec2 snow_albedo() {
	vec4 level = DNC_LEVEL_LIGHT;
	float white = level.z > 0.0 ? level.z : 0.82;
#if CURRENT_RENDERER == RENDERER_MOBILE
	// Its buffer ends at 2, and so do its tone curves.
	white = min(white, 1.25);
#endif
	float light = level.x * (0.15 + 0.9 * max(DNC_CLOUD_SUN.y, 0.0)) + level.y;
	float most = mix(1.0, 1.65, smoothstep(0.03, 0.2, light)) * pow(max(white / 0.82, 0.7), 0.8);
	return vec2(white / pow(pow(light, 3.0) + pow(white / most, 3.0), 1.0 / 3.0), clamp(white / 0.82, 1.0, 2.4));
}

// `weather` is DNC_GROUND_WEATHER, and `slant` is 0 for a surface that faces the eye.
Coat coat_of(vec4 weather, vec3 place, vec3 normal, float pixel_metres, float slant, vec2 whiteness, float seconds) {
	DncPattern pattern = dnc_pattern(place.xz, pixel_metres);
	float openness = dnc_openness_in(weather, place, normal, pattern);
	DncSurface surface = dnc_surface_in(weather, pattern, normal.y, openness);
	vec2 slope = vec2(0.0);
	vec3 snow = vec3(0.0);
	float hidden = 0.0;
	float nearness = 1.0 - smoothstep(0.02, 0.09, pixel_metres);
	vec4 grain = (pattern.grain - 0.5) * nearness;
	if (surface.puddle * nearness > 0.0) {
		slope = 0.3 * surface.puddle * nearness * dnc_ripples(place.xz, seconds);
	}
	slope += 0.14 * grain.xy * (surface.wetness - surface.puddle);
	if (surface.snow > 0.0) {
		vec2 relief = 0.42 * (pattern.broad.zw - 0.5) + 0.2 * (pattern.fine.yw - 0.5) + 0.13 * grain.xy;
		slope += surface.snow * relief;
		// Its hollows are bluish, which gives it form under a grey sky too.
		float form = 0.8 + 1.1 * (relief.x + 0.5 * relief.y) + 0.9 * (normal.y - 1.0) + 0.45 * dot(normal.xz, vec2(-0.8, 0.6)) + 0.6 * (openness - 1.0);
		snow = whiteness.x * pow(mix(vec3(0.66, 0.73, 0.86), vec3(1.03, 1.03, 1.04), clamp(form, 0.0, 1.0)), vec3(whiteness.y));
		// A thin layer lets what is under it show. Snow is so bright that a little of it already looks white.
		float thickness = surface.snow * mix(0.62, 1.0, smoothstep(0.02, 0.15, weather.y));
		hidden = clamp(thickness + (0.7 * grain.z + 1.2 * (pattern.broad.y - 0.5) + 0.5 * (pattern.fine.x - 0.5)) * min(thickness, 1.0 - thickness), 0.0, 1.0);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
		hidden *= hidden;
#endif
	}
	// Water mirrors more at a slant, and hides more of what is under it.
	float water = 0.4 * surface.wetness + surface.puddle * (0.22 + 0.3 * slant);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It blends in sRGB, where the same alpha darkens far more.
	water = 1.0 - sqrt(1.0 - water);
#endif
	float alpha = mix(water, 1.0, hidden);
	// Snow fills the creases between a mesh's faces, and a puddle is level.
	vec3 facing = mix(normal, vec3(0.0, 1.0, 0.0), max(0.3 * surface.snow, surface.puddle));
	float metallic = 1.0 - hidden / max(alpha, 1e-3);
	float mirrored = mix((0.02 + 0.16 * pattern.fine.z * pattern.broad.w) * max(normal.y, 0.3), 0.2 + 0.45 * (slope.x + slope.y), surface.puddle);
	return Coat(
		surface,
		mix(snow, vec3(max(mirrored, 0.0)), metallic),
		alpha,
		normalize(facing - vec3(slope.x, 0.0, slope.y)),
		mix(mix(0.26 + 0.14 * pattern.fine.z, 0.06, surface.puddle), 0.9, surface.snow),
		metallic);
}
