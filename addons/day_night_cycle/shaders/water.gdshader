// Open water that mirrors DayNightCycle's sky, and follows its weather.
// It takes the surface to be level, and needs no UVs.

shader_type spatial;
render_mode cull_disabled, depth_draw_always, specular_disabled;

#include "clouds.gdshaderinc"
#include "lunar_eclipse.gdshaderinc"
#include "moons.gdshaderinc"
#include "tonemapper.gdshaderinc"
#include "weather.gdshaderinc"

// These are linear.
const vec3 CLOUDY_ICE = vec3(0.42, 0.64, 0.8);
const vec3 FOAM = vec3(0.8, 0.85, 0.86);
const vec3 SNOW = vec3(0.86, 0.88, 0.9);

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
/** How much a gale steepens the waves and whitens their crests. Lower it for a pond. */
uniform float gale_roughness : hint_range(0.0, 1.0) = 1.0;
/** Whether a lasting frost turns it to ice. Turn it off for a sea. */
uniform bool freezes = true;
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
// `faces` is how steeply each of the three sizes of wave falls away downwind, whatever the gale.
vec3 waves(vec2 place, float seconds, float gale, float pixel_metres, out vec3 faces) {
	vec3 total = vec3(0.0);
	vec2 downwind = normalize(DNC_WIND.xy + 1e-3);
	faces = vec3(0.0);
	// The texture's longest waves fit it three times.
	float repeat_metres = 3.0 * wave_length_metres;
	float steepness = 0.2 * wave_steepness * (1.0 + 1.5 * gale);
	for (int i = 0; i < 3; i++) {
		float angle = 0.5 + 0.9 * float(i * i - 2 * i);
		mat2 turn = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
		vec4 slopes = 8.0 * (texture(dnc_waves, turn * place / repeat_metres) - 0.5);
		float beat = seconds * sqrt(9.8 * TAU * 6.0 / repeat_metres);
		float unresolved = smoothstep(-7.5, -2.5, log2(pixel_metres / repeat_metres));
		vec2 slope = (slopes.xy * cos(beat) + slopes.zw * sin(beat)) * turn;
		total += vec3(steepness * slope, steepness * steepness * unresolved);
		faces[i] = -dot(slope, downwind);
		repeat_metres *= i == 0 ? 0.23 : 17.0;
		steepness *= i == 0 ? 0.85 : 0.55;
	}
	return total;
}

// The share of a place that is white with breaking crests.
float whitecaps(vec2 place, vec3 faces, float gale, float pixel_metres) {
	float pixel_waves = pixel_metres / wave_length_metres;
	float breaking = 0.8 * faces.x + 0.6 * faces.z + 0.25 * faces.y;
	// Far off the waves are blurred flat, and a lower threshold keeps their share of white.
	float threshold = mix(1.5, 0.3, gale) - 0.35 * smoothstep(0.02, 0.3, pixel_waves);
	float foam = clamp((breaking - threshold) / 0.8, 0.0, 1.0);
	// Thin foam is a lace of bubbles, which closes toward the crest.
	vec4 coarse = dnc_noise(place * 19.0 / wave_length_metres + 0.5 * faces.xy);
	float lace = abs(coarse.x + 0.5 * dnc_noise(place * 67.0 / wave_length_metres + coarse.zw).x - 0.75) * 2.2;
	float near = foam * (0.25 + 0.75 * smoothstep(-0.25, 0.45, foam - lace));
	return mix(near, foam, smoothstep(0.01, 0.06, pixel_waves)) * smoothstep(0.15, 0.7, gale);
}

// Ice closes from the shore outward. It is 1 where there is ice.
float frozen_share(vec2 place, float ice, float depth_metres) {
	vec4 broad = dnc_noise(0.09 * place);
	float lateness = 0.5 * (1.0 - exp(-0.5 * depth_metres)) + 0.35 * broad.x + 0.1 * dnc_noise(0.8 * place + 2.0 * broad.yz).x;
	return smoothstep(0.0, 0.015, ice - lateness);
}

// Straight lines in four directions, each of which fades in and out along its way.
float cracks_at(vec2 place, float pixel_metres) {
	const float SPACING_METRES = 3.0;
	vec4 across = place.x * vec4(0.96, 0.42, -0.34, -0.87) + place.y * vec4(0.28, 0.91, 0.94, 0.5);
	vec4 lanes = floor(across / SPACING_METRES);
	vec4 metres = abs(across - SPACING_METRES * (lanes + 0.5 + 0.4 * sin(2.4 * lanes * lanes)));
	float width = 0.02 + 0.7 * pixel_metres;
	vec4 lines = (1.0 - smoothstep(0.0, width, metres)) * smoothstep(0.4, 0.7, dnc_noise(0.27 * place));
	return dot(lines, vec4(0.035 / width));
}

// The slope of ice along X and Z, how cloudy it is with cracks and trapped air, and its snow.
vec4 ice_at(vec2 place, float ice, float openness, float pixel_metres) {
	// The wind draws its snow out into streaks.
	vec2 along = mat2(vec2(0.4, 0.3), vec2(-0.2, 1.1)) * place;
	vec4 broad = dnc_noise(0.3 * along);
	vec4 fine = dnc_noise(1.5 * along + 1.5 * broad.zw);
	vec4 grain = mix(dnc_noise(7.0 * along + 2.0 * fine.zw), vec4(0.5), smoothstep(0.03, 0.2, pixel_metres));
	float cracks = cracks_at(place + 0.16 * fine.xy + 0.03 * grain.xy, pixel_metres);
	// Patches are swept bare even of deep snow, so that it still looks like a lake. New ice has none.
	vec4 weather = DNC_GROUND_WEATHER;
	float settled = weather.w * (0.52 + 0.16 * min(weather.y * 2.0, 1.0)) * openness * smoothstep(0.5, 1.0, ice);
	float snow = smoothstep(0.0, 0.17, settled - 0.58 * broad.x - 0.28 * fine.z - 0.14 * grain.z);
	float cloudiness = 0.25 + 0.3 * broad.y * fine.w + 0.08 * grain.w + 0.6 * cracks;
	return vec4(0.02 * (fine.xy - 0.5), min(cloudiness, 1.0), snow);
}

// The water's albedo and opacity, with a share of something opaque on top.
vec4 covered(vec4 water, vec3 linear_color, float share) {
	float alpha = mix(water.a, 1.0, share);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	water.rgb = dnc_from_srgb(water.rgb);
#endif
	return vec4(dnc_output(mix(water.rgb, linear_color, share / max(alpha, 1e-4))), alpha);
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
	vec2 place = world_position.xz;
	float pixel_metres = sqrt(length(dFdx(place)) * length(dFdy(place)));
	vec4 indoors = DNC_INDOORS;
	float ice = freezes ? DNC_SEASON.z * (1.0 - indoors.a) : 0.0;
	float gale = DNC_WIND.z * gale_roughness * (1.0 - indoors.a) * (1.0 - ice);
	float rain = DNC_GROUND_WEATHER.z;
	float openness = ice + gale + rain > 0.0 ? dnc_openness(world_position, vec3(0.0, 1.0, 0.0)) : 1.0;
	vec3 faces;
	vec3 surface = waves(place, TIME * wave_speed, gale, pixel_metres, faces);
	// On Compatibility, Godot 4.4 lets no other function read this texture.
	float depth = textureLod(depth_texture, SCREEN_UV, 0.0).r;
	float bed_metres = metres_to_bed(depth, SCREEN_UV, INV_PROJECTION_MATRIX, VERTEX, is_orthographic);
	float murk = 1.0 - exp(-bed_metres / clarity_metres);

	// What lies on the water and mirrors nothing: a linear colour, and its share.
	vec4 matte = vec4(FOAM, 0.0);
	float cloudiness = 0.0;
	if (gale > 0.0) {
		matte.a = 0.9 * whitecaps(place, faces, gale, pixel_metres) * openness * min(5.0 * wave_steepness, 1.0);
	}
	if (rain > 0.0) {
		// Rings that are too small to see dull the reflection.
		float resolved = 1.0 - smoothstep(0.03, 0.1, pixel_metres);
		vec2 rings = resolved > 0.0 ? resolved * openness * dnc_ripples(0.6 * place, TIME) : vec2(0.0);
		surface += vec3(0.6 * rings, 0.004 * rain * openness * (1.0 - resolved));
		matte.a = max(matte.a, 0.3 * min(length(rings), 1.0));
	}
	if (ice > 0.0) {
		float frozen = frozen_share(place, ice, bed_metres * abs(to_eye.y));
		vec4 sheet = ice_at(place, ice, openness, pixel_metres);
		surface = mix(surface * (1.0 - 0.6 * ice), vec3(sheet.xy, 0.004), frozen);
		matte = mix(matte, vec4(SNOW, sheet.w), frozen);
		cloudiness = frozen * sheet.z;
	}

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
		mirrored = mix(mirrored, indoors.rgb * mirror_share, indoors.a) * (1.0 - matte.a);
		mirror_share *= 1.0 - matte.a;
	} else {
		murk = 0.6;
	}
	vec4 water = body(murk);
	if (cloudiness + matte.a > 0.0) {
		float share = mix(cloudiness, 1.0, matte.a);
		water = covered(water, mix(CLOUDY_ICE, matte.rgb, matte.a / share), share);
	}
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
	vec3 clear = dnc_shoulder(mirrored) * (1.0 - haze) + horizon * ALPHA * (haze - of_fog);
	vec3 added = dnc_before_tonemapper(clear / max(1.0 - of_fog, 1e-4)) * (1.0 - of_fog);
	added += mix(dnc_fog_color(-to_eye, light), DNC_FOG.rgb, indoors.a) * ALPHA * of_fog;
	// A fog that hides the sky hides its reflection too.
	vec4 fog = DNC_FOG;
	added = mix(added, fog.rgb * mix(mirror_share, ALPHA, haze), fog.a);
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	// Writing FOG would turn volumetric fog off. So the engine adds its own fog, and this leaves that out.
	vec3 engine_fog = mix(mix(dnc_fog_color(-to_eye, light), fog.rgb, indoors.a), fog.rgb, fog.a) * fogged;
	float exposure = DNC_EYE.z;
	ALBEDO *= (1.0 - melted) * body_share / ALPHA;
	EMISSION = (added / ALPHA - engine_fog) / max(1.0 - fogged, 0.02) / (exposure > 0.0 ? exposure : 1.0);
	// The engine's fog lacks the sky's glow while no beam shines, so water that is lost in it shows the sky.
	ALPHA *= depth > 0.0 ? 1.0 : 1.0 - smoothstep(0.15, 0.9, fogged) * (1.0 - dnc_through_fog(0.05, DNC_FOG_LIGHT.w));
#else
	// The reflection goes in as fog, which physical light units don't dim.
	float veil = max(1.0 - (1.0 - haze) * body_share / ALPHA, 1e-4);
	FOG = vec4(added / (ALPHA * veil), veil);
#endif
}
