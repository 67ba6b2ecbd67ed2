// Open water that mirrors DayNightCycle's sky.
// It takes the surface to be level, and needs no UVs.

shader_type spatial;
render_mode cull_disabled, depth_draw_always, specular_disabled;

#include "clouds.gdshaderinc"
#include "lunar_eclipse.gdshaderinc"
#include "moons.gdshaderinc"
#include "tonemapper.gdshaderinc"

/** The colour of deep water, seen from above. */
uniform vec3 deep_color : source_color = vec3(0.03, 0.19, 0.29);
/** The colour of water that the bed still shows through. */
uniform vec3 shallow_color : source_color = vec3(0.16, 0.58, 0.58);
/** Metres of water that hide about two thirds of the bed. */
uniform float clarity_metres : hint_range(0.05, 100.0) = 3.0;
/** Metres from crest to crest of the longest waves. */
uniform float wave_length_metres : hint_range(0.5, 100.0) = 6.0;
/** 0 is a mirror. The higher, the wider the glitter path. */
uniform float wave_steepness : hint_range(0.0, 1.0) = 0.35;
uniform float wave_speed : hint_range(0.0, 4.0) = 1.0;
/** Where the water has melted into the horizon. Keep it within the mesh and the camera's far plane. */
uniform float horizon_metres = 3800.0;

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_waves : hint_default_black, filter_linear_mipmap_anisotropic, repeat_enable;
group_uniforms;
uniform sampler2D depth_texture : hint_depth_texture, filter_nearest, repeat_disable;

varying vec3 world_position;

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

// The slope of the waves that a pixel can resolve, and the variance of those that it can't.
vec3 waves(vec2 place, float seconds) {
	vec3 total = vec3(0.0);
	// The texture's longest waves fit it three times.
	float repeat_metres = 3.0 * wave_length_metres;
	float steepness = 0.2 * wave_steepness;
	float pixel_metres = sqrt(length(dFdx(place)) * length(dFdy(place)));
	for (int i = 0; i < 3; i++) {
		float angle = 0.5 + 0.9 * float(i * i - 2 * i);
		mat2 turn = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
		vec4 slopes = 8.0 * (texture(dnc_waves, turn * place / repeat_metres) - 0.5);
		float beat = seconds * sqrt(9.8 * TAU * 6.0 / repeat_metres);
		float unresolved = smoothstep(-7.5, -2.5, log2(pixel_metres / repeat_metres));
		vec2 slope = (slopes.xy * cos(beat) + slopes.zw * sin(beat)) * turn;
		total += vec3(steepness * slope, steepness * steepness * unresolved);
		repeat_metres *= i == 0 ? 0.23 : 17.0;
		steepness *= i == 0 ? 0.85 : 0.55;
	}
	return total;
}

float fresnel(float cosine) {
	return 0.02 + 0.98 * pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
}

// Cox and Munk's glitter: the share of facets that are tilted to mirror a light into the eye.
vec3 glitter(vec4 disc, vec3 light, vec3 to_eye, vec3 surface) {
	if (light == vec3(0.0)) {
		return light;
	}
	vec3 halfway = normalize(to_eye + vec3(disc.x, max(disc.y, 0.01), disc.z));
	vec2 miss = halfway.xz / max(halfway.y, 1e-3) + surface.xy;
	float variance = surface.z + 0.0012 + disc.w * disc.w;
	float facets = exp(-dot(miss, miss) / variance) / variance;
	float through = dnc_cloud_transmittance(vec2(0.0), disc.xyz) * dnc_through_fog(disc.y, DNC_FOG_LIGHT.w);
	return light * through * facets * fresnel(dot(halfway, to_eye)) / (4.0 * (to_eye.y + 0.25));
}

// On the horizon it takes the colour of the disc, which is redder than the light.
vec3 sun_glitter(vec3 to_eye, vec3 surface) {
	vec3 disc = DNC_SUN_DISC.rgb;
	vec4 sun = DNC_SUN;
	vec3 light = 0.5 * glitter(sun, DNC_SUNLIGHT.rgb, to_eye, surface);
	return mix(disc * length(light) / max(length(disc), 1e-4), light, smoothstep(0.01, 0.05, sun.y));
}

// It has the colour of the disc, and never outshines it.
vec3 disc_glitter(vec3 disc, float strength) {
	return disc * 0.6 * strength / (strength + 0.75 * max(disc.r, disc.b) + 1e-4);
}

vec3 moon_glitter(vec3 to_eye, vec3 surface) {
	int count = dnc_moon_count();
	if (count == 0) {
		vec3 disc = DNC_MOON_DISC.rgb * dnc_sunlight_on_moon(vec2(0.0));
		return disc_glitter(disc, glitter(DNC_MOON, DNC_MOONLIGHT.rgb, to_eye, surface).g);
	}
	vec3 sum = vec3(0.0);
	for (int i = 0; i < count; i++) {
		vec4 place = dnc_moon_place(i);
		float strength = 0.5 * length(glitter(place, dnc_light_of_moon(i), to_eye, surface));
		sum += disc_glitter(dnc_moon_look(i).rgb * dnc_moon_through_air(place.xyz), strength);
	}
	return sum;
}

float metres_to_bed(float depth, vec2 screen_uv, mat4 from_screen, vec3 surface, bool is_orthographic) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = 2.0 * depth - 1.0;
#endif
	vec4 bed = from_screen * vec4(2.0 * screen_uv - 1.0, depth, 1.0);
	return max(is_orthographic ? surface.z - bed.z / bed.w : length(bed.xyz / bed.w) - length(surface), 0.0);
}

// The water's own albedo, and how much of the bed it hides. The two are mixed as sRGB.
vec4 body(float murk) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return vec4(mix(shallow_color, deep_color, murk * murk), murk);
#else
	// These blend linear light, in which a pale bed turns turquoise grey. With a square for sRGB's
	// curve, multiplying that mix out leaves one term of both colours, where sand stands for the bed.
	const vec3 SAND_ROOT = vec3(0.72, 0.66, 0.52);
	vec3 root = mix(sqrt(shallow_color), sqrt(deep_color), murk * murk);
	return vec4(root * mix(2.0 * SAND_ROOT, root, murk) / (2.0 - murk), murk * (2.0 - murk));
#endif
}

void fragment() {
	// Such a camera looks the same way at every pixel, and how far back it stands means nothing.
	bool is_orthographic = PROJECTION_MATRIX[3][3] > 0.5;
	vec3 to_eye = normalize(is_orthographic ? INV_VIEW_MATRIX[2].xyz : CAMERA_POSITION_WORLD - world_position);
	vec3 surface = waves(world_position.xz, TIME * wave_speed);
	// On Compatibility, Godot 4.4 lets no other function read this texture.
	float depth = textureLod(depth_texture, SCREEN_UV, 0.0).r;
	float murk = 1.0 - exp(-metres_to_bed(depth, SCREEN_UV, INV_PROJECTION_MATRIX, VERTEX, is_orthographic) / clarity_metres);

	vec4 indoors = DNC_INDOORS;
	vec3 light = DNC_CLOUD_SUN.xyz;
	vec3 mirrored = vec3(0.0);
	float mirror_share = 0.0;
	if (to_eye.y > 0.0) {
		// At a glancing angle, mostly the facets that lean toward the eye are in sight.
		vec2 lean = to_eye.xz * surface.z / (to_eye.y + 1.2 * sqrt(surface.z) + 1e-4) * 0.6;
		vec3 normal = normalize(vec3(lean.x - surface.x, 1.0, lean.y - surface.y));
		vec3 way = reflect(-to_eye, normal);
		way.y = abs(way.y);
		vec4 sun = DNC_SUN;
		vec4 sunlight = DNC_SUNLIGHT;
		float row = dnc_dome_row(way);
		vec3 sky = dnc_air(way, sun.xyz, row) + dnc_halo(way, sun.xyz, row);
		// Ripples too small to see blur the clouds away.
		sky = mix(sky, dnc_with_clouds(sky, way).rgb, 1.0 / (1.0 + 900.0 * surface.z));
		mirror_share = fresnel(dot(normal, to_eye));
		mirrored = mix(dnc_fog_color(way, light), dnc_shoulder(sky), dnc_through_fog(way.y, DNC_FOG_LIGHT.w)) * mirror_share
			+ sun_glitter(to_eye, surface)
			+ moon_glitter(to_eye, surface) * (1.0 - 0.75 * smoothstep(0.1, 1.0, sunlight.r));
		mirrored = mix(mirrored, indoors.rgb * mirror_share, indoors.a);
	} else {
		murk = 0.6;
	}
	vec4 water = body(murk);
	float body_share = water.a * (1.0 - mirror_share);
	ALPHA = max(body_share + mirror_share, 1e-3);
	ALBEDO = water.rgb;

	// It has the engine's fog, like the land beside it, and further off it melts into the sky.
	vec3 density = DNC_FOG_DENSITY.xyz;
	float fog_depth = max(length(VERTEX) * density.x, (density.y - world_position.y) * density.z);
	float fogged = (1.0 - exp(-fog_depth)) * step(0.0, to_eye.y);
	float melting = is_orthographic ? 0.0 : 3.5 * (1.0 - indoors.a) / horizon_metres;
	float melted = (1.0 - exp(-length(VERTEX) * melting)) * step(0.0, to_eye.y);
	float haze = 1.0 - (1.0 - fogged) * (1.0 - melted);
	vec3 horizon = dnc_sky_color(normalize(vec3(-to_eye.x, 1e-4, -to_eye.z)));
	// The share of the haze that has the fog's own colour, which is not corrected for a tonemapper.
	float of_fog = mix(haze, fogged * (1.0 - melted), dnc_through_fog(0.0, DNC_FOG_LIGHT.w));
	// The reflection goes in as fog too, since physical light units would dim an emission to nothing.
	float veil = max(1.0 - (1.0 - haze) * body_share / ALPHA, 1e-4);
	vec3 clear = dnc_shoulder(mirrored) * (1.0 - haze) + horizon * ALPHA * (haze - of_fog);
	vec3 added = dnc_before_tonemapper(clear / max(1.0 - of_fog, 1e-4)) * (1.0 - of_fog);
	added += mix(dnc_fog_color(-to_eye, light), DNC_FOG.rgb, indoors.a) * ALPHA * of_fog;
	// A fog that hides the sky hides its reflection too.
	vec4 fog = DNC_FOG;
	added = mix(added, fog.rgb * mix(mirror_share, ALPHA, haze), fog.a);
	FOG = vec4(added / (ALPHA * veil), veil);
}
