// Lays wetness, puddles and snow on all that is opaque, whatever its shader.
shader_type spatial;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// It takes a shadow's place from the vertices, which are the corners of the screen here.
render_mode shadows_disabled;
#endif
render_mode blend_mix, depth_draw_never, cull_disabled, skip_vertex_transform;
#ifdef DNC_STENCIL
stencil_mode read, compare_not_equal, 128;
#endif

#include "covering.gdshaderinc"
#include "screen.gdshaderinc"

uniform sampler2D screen_texture : hint_screen_texture, filter_nearest, repeat_disable;

const int MIRROR_STEPS = 6;

varying flat vec4 weather;
varying flat vec4 level_light;
varying flat vec3 toward_light;
varying flat vec2 whiteness;
// The share of the beam that arrives; the strength of the water's highlights.
varying vec2 shading;
// The normal of a crystal that may glint, or zero.
varying vec3 crystal;

void vertex() {
	weather = DNC_GROUND_WEATHER;
	level_light = DNC_LEVEL_LIGHT;
	toward_light = DNC_CLOUD_SUN.xyz;
	whiteness = snow_albedo();
	POSITION = screen_corner(VERTEX.y);
	vec4 place = INV_PROJECTION_MATRIX * POSITION;
	VERTEX = place.xyz / place.w;
}

// The shadows of what is on the map of roofs.
float beam_past_roofs(vec3 place, vec3 toward, float jitter) {
	float clear = 1.0;
	for (int index = 0; index < 6; index++) {
		float metres = exp2(0.72 * (float(index) + jitter));
		vec3 point = place + toward * metres;
		vec3 texel = dnc_roof_texel(point.xz);
		float above = point.y - dnc_height_of(texel);
		clear = min(clear, (above + 0.15) / (0.1 + 0.12 * metres) + 0.5);
		clear *= 1.0 - 0.7 * dnc_leaves_of(texel) * smoothstep(1.0, 2.5, above) * smoothstep(7.0, 4.0, above) * step(above - 1.0, point.y - place.y);
	}
	return max(clear, 0.0);
}

// Roads stay readable under snow, as a greyer layer of it. Shade may look like a road, and gets deeper.
float darkness_under(vec3 under) {
	float shown = max(luminance(under), 1e-5);
	float greenness = (under.g - 0.5 * (under.r + under.b)) / shown;
	float albedo = shown / max(level_light.x * max(toward_light.y, 0.0) + level_light.y, 1e-4);
	return smoothstep(0.22, 0.04, albedo) * smoothstep(0.25, 0.08, greenness);
}

void fragment() {
	vec2 uv = SCREEN_UV;
	highp float depth = DEPTH_AT(uv);
	if (depth <= 0.0 || depth >= 1.0) {
		discard;
	}
	vec2 offset = neighbour_offset(depth, VIEWPORT_SIZE);
	highp vec4 depths = DEPTHS_ROUND(uv, offset);
	highp vec3 seen = view_place(uv, depth, INV_PROJECTION_MATRIX);
	vec4 facing = view_normal(seen, uv, depth, depths, offset, INV_PROJECTION_MATRIX);

	// With MSAA, a pixel on an outline holds two things. If the nearer one is steep, the coat goes on
	// the other, and the depth test keeps it off the nearer one's samples. Else it goes on both.
	DEPTH = 1.0;
	highp vec2 rise = (depths.yw - depths.xz) * metres_per_depth(seen, INV_PROJECTION_MATRIX);
	highp float lowest = min(min(depths.x, depths.y), min(depths.z, depths.w));
	float pixel_metres = 2.0 * offset.y * abs(INV_PROJECTION_MATRIX[1][1]) * (PROJECTION_MATRIX[3][3] > 0.5 ? 1.0 : -seen.z);
	if (length(rise) > 14.0 * pixel_metres) {
		highp float highest = max(max(depths.x, depths.y), max(depths.z, depths.w));
		bool is_further_one = depth < mix(lowest, highest, 0.1);
		vec2 nearer = 2.0 * round(1.2 * normalize(rise)) * offset;
		for (int side = 0; side < 2; side++) {
			uv = SCREEN_UV + (side == 0 ? nearer : -nearer);
			depth = max(DEPTH_AT(uv), 1e-9);
			seen = view_place(uv, depth, INV_PROJECTION_MATRIX);
			facing = view_normal(seen, uv, depth, DEPTHS_ROUND(uv, offset), offset, INV_PROJECTION_MATRIX);
			if (side == 0 && (depth < mix(lowest, highest, 0.7) || dot(facing.xyz, VIEW_MATRIX[1].xyz) < 0.4)) {
				DEPTH = mix(lowest, highest, 0.5);
			} else if (side == 0 && !is_further_one) {
				break;
			}
		}
		if (depth <= 1e-9) {
			discard;
		}
	}

	highp vec3 place = (INV_VIEW_MATRIX * vec4(seen, 1.0)).xyz;
	vec3 normal = mat3(INV_VIEW_MATRIX) * facing.xyz;
	float slant = pow(1.0 - clamp(dot(facing.xyz, VIEW), 0.0, 1.0), 3.0);
	Coat coat = coat_of(weather, place, normal, facing.w, slant, whiteness, TIME);
	if (coat.alpha < 0.004) {
		discard;
	}
	float jitter = fract(dot(FRAGCOORD.xy, vec2(0.7549, 0.5698)));
	vec3 under = vec3(0.0);
	if (coat.surface.snow > 0.0) {
		// White on white has no outline, so snow darkens beside what stands in front of it. Depths change
		// evenly across a plane, and the mean of two opposite ones is nearer only in a hollow.
		vec2 reach = clamp(0.55 / facing.w, 3.0, 0.03 * VIEWPORT_SIZE.y) * (0.35 + 0.65 * jitter) / VIEWPORT_SIZE;
		depths = DEPTHS_ROUND(uv, reach);
		vec2 nearer = (0.5 * (depths.xz + depths.yw) - depth) * metres_per_depth(seen, INV_PROJECTION_MATRIX) / (0.25 + 4.0 * facing.w);
		vec2 hollow = clamp(nearer, 0.0, 1.0) / (1.0 + 0.002 * nearer * nearer) * step(reach, min(uv, 1.0 - uv));
		under = light_on_screen(textureLod(screen_texture, uv, 0.0).rgb);
		coat.albedo *= 1.0 - vec3(0.17, 0.14, 0.1) * (hollow.x + hollow.y) - vec3(0.4, 0.38, 0.33) * darkness_under(under) * smoothstep(0.88, 0.96, normal.y);
	}
	// A puddle mirrors what is in the picture, in place of the sky.
	vec3 mirrored = vec3(0.0);
	if (coat.surface.puddle > 0.0 && !dnc_is_low_quality()) {
		highp vec3 way = reflect(-VIEW, mat3(VIEW_MATRIX) * mix(coat.normal, vec3(0.0, 1.0, 0.0), 0.7));
		for (int index = 0; index < MIRROR_STEPS; index++) {
			float metres = (0.3 + 3.0 * facing.w) * exp2(0.95 * (float(index) + 0.5 * jitter));
			highp vec3 point = seen + way * metres;
			vec2 met = screen_uv_of(point, PROJECTION_MATRIX);
			float behind = view_place(met, max(DEPTH_AT(met), 1e-9), INV_PROJECTION_MATRIX).z - point.z;
			if (behind > 0.0 && behind < 0.4 + 0.7 * metres) {
				vec2 inside = min(met, 1.0 - met);
				float share = coat.surface.puddle * smoothstep(0.0, 0.08, min(inside.x, inside.y));
				mirrored = light_on_screen(textureLod(screen_texture, met, 0.0).rgb) * mix(0.45, 0.8, slant) * share;
				coat.albedo *= 1.0 - 0.9 * share;
				break;
			}
		}
	}
	LIGHT_VERTEX = seen;
	NORMAL = mat3(VIEW_MATRIX) * coat.normal;
	ALBEDO = dnc_output(coat.albedo);
	ALPHA = coat.alpha;
	ROUGHNESS = coat.roughness;
	METALLIC = coat.metallic;
	SPECULAR = 0.1;
	shading = vec2(1.0, (0.6 * coat.surface.wetness + coat.surface.puddle) / coat.alpha);
	// Crystals are about a pixel wide at any distance, and keep their places.
	vec4 luck = dnc_random(ivec2(floor(place.xz * exp2(-ceil(log2(max(facing.w, 0.004)))))));
	crystal = mat3(VIEW_MATRIX) * normalize(vec3(luck.x - 0.5, 0.45, luck.y - 0.5));
	crystal *= step(0.9, coat.surface.snow) * step(luck.z, 0.12 * (1.0 - smoothstep(0.02, 0.07, facing.w)));
#if CURRENT_RENDERER != RENDERER_FORWARD_PLUS
	// These renderers give one mesh only 8 lamps. What the sky's light can't explain comes from others.
	float daylight = level_light.x + level_light.y;
	float unexplained = max(luminance(under) - 1.2 * daylight, 0.0) / max(luminance(under), 1e-4);
	mirrored += mix(under, vec3(luminance(under)), 0.4) * unexplained * coat.surface.snow;
#endif
	EMISSION = dnc_output(mirrored);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	if (level_light.x * level_light.w > 0.0) {
		float clear = beam_past_roofs(place + 0.1 * normal, toward_light, jitter);
		// Actors and thin things are not on that map, but they are in the picture.
		highp vec3 toward = mat3(VIEW_MATRIX) * toward_light;
		for (int index = 0; index < 8; index++) {
			float metres = 0.05 * pow(float(index) + jitter + 0.7, 2.0);
			highp vec3 point = seen + facing.xyz * (0.02 + 1.5 * facing.w) + toward * metres;
			uv = screen_uv_of(point, PROJECTION_MATRIX);
			float behind = view_place(uv, max(DEPTH_AT(uv), 1e-6), INV_PROJECTION_MATRIX).z - point.z;
			clear *= behind > 0.0 && behind < 0.6 + 0.15 * metres && uv == fract(uv) ? 0.15 : 1.0;
		}
		shading.x = 1.0 - level_light.w * (1.0 - clear);
	}
#endif
}

void light() {
	vec3 arriving = LIGHT_COLOR / PI * ATTENUATION * (LIGHT_IS_DIRECTIONAL ? shading.x : 1.0);
	float facing = max(dot(NORMAL, LIGHT), 0.0);
	DIFFUSE_LIGHT += arriving * facing;
	vec3 halfway = normalize(LIGHT + VIEW);
	// Trowbridge and Reitz's highlight, which draws a lamp out into a streak on wet ground.
	float width = pow(ROUGHNESS + 0.04, 4.0);
	float cosine = max(dot(NORMAL, halfway), 0.0);
	float spread = 1.0 + cosine * cosine * (width - 1.0);
	float across = clamp(dot(LIGHT, halfway), 0.1, 1.0);
	float fresnel = 0.025 + 0.975 * pow(1.0 - across, 5.0);
	float highlight = width / (spread * spread) * fresnel * facing / (4.0 * across * across);
	// Behind clouds, the beam comes from too wide a patch of sky to glint.
	float sharpness = LIGHT_IS_DIRECTIONAL ? 1.0 - 0.95 * DNC_CLOUD_SUN.w : 1.0;
	float glint = 2.5 * smoothstep(0.992, 0.999, dot(crystal, halfway));
	SPECULAR_LIGHT += arriving * sharpness * (highlight / (1.0 + highlight / 12.0) * shading.y + glint);
}
