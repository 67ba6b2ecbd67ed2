// Leaves and grass that sway in the wind, turn with the seasons, and get wet and snowy.
// The mesh's origin is the plant's foot. What is green counts as leaf, so bark may share a texture.

shader_type spatial;
render_mode cull_disabled, world_vertex_coords;

#include "weather.gdshaderinc"
#include "wind.gdshaderinc"

const int BROADLEAF = 0;
const int EVERGREEN = 1;
const int GRASS = 2;
const vec3 PLAIN_GREEN = vec3(0.09, 0.22, 0.035);
const vec3 SNOW = vec3(0.86, 0.88, 0.9);
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

/** A broadleaf turns and sheds its leaves. An evergreen keeps them. Grass bends far, and dries in winter. */
uniform int plant : hint_enum("Broadleaf", "Evergreen", "Grass") = 0;
/** The plant in summer. Its alpha cuts the leaves out. */
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
/** Multiplies the texture. A plant with no texture and no colour at all is plain green. */
uniform vec3 color : source_color = vec3(1.0);
/** Turn it off for a mesh whose vertex colours hold something else. */
uniform bool uses_vertex_color = true;
uniform float alpha_scissor : hint_range(0.01, 1.0) = 0.5;
/** How far the wind bends it. */
uniform float flexibility : hint_range(0.0, 4.0) = 1.0;

group_uniforms seasons;
uniform vec3 spring_color : source_color = vec3(0.55, 0.72, 0.22);
/** Each plant's autumn lies somewhere between these two. */
uniform vec3 autumn_color : source_color = vec3(0.9, 0.66, 0.14);
uniform vec3 other_autumn_color : source_color = vec3(0.76, 0.24, 0.09);
/** Of dry leaves and grass. */
uniform vec3 winter_color : source_color = vec3(0.62, 0.52, 0.32);
/** The share of a broadleaf's leaves that fall. At 0, a solid crown stays whole. */
uniform float leaf_fall : hint_range(0.0, 1.0) = 1.0;
group_uniforms;

// Where a point is in still air, so that colours and snow move with it.
varying vec3 rest_place;
varying vec3 facing;
varying float height_metres;
// How early this plant turns, and which autumn colour it takes.
varying vec2 character;

// Compatibility gives a shader its textures and its colours as sRGB.
vec3 linear(vec3 source) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return source * (source * (source * 0.305306011 + 0.682171111) + 0.012522878);
#else
	return source;
#endif
}

// How far the wind moves a point.
vec3 sway(vec3 place, vec3 foot) {
	bool is_grass = plant == GRASS;
	float height = max(place.y - foot.y, 0.0);
	vec2 push = dnc_wind(place) * (1.0 + 0.7 * DNC_WIND.z) / 12.0;
	push *= flexibility * inversesqrt(1.0 + 0.3 * dot(push, push));
	// It springs back and forth round its lean, and a little to each side.
	float phase = is_grass ? dot(place.xz, vec2(2.3, 1.7)) : dot(foot.xz, vec2(1.3, 0.9)) - 0.25 * height;
	vec2 rocking = sin(vec2(dnc_beat(is_grass ? 71.0 : 29.0), dnc_beat(is_grass ? 53.0 : 19.0)) + phase * vec2(1.0, 1.6));
	vec2 lean = push * (1.0 + 0.35 * rocking.x) + 0.22 * rocking.y * vec2(-push.y, push.x);
	lean *= is_grass ? 1.2 * height / (height + 0.25) : 0.27 * height / (height + 5.0);
	// It bends without growing longer.
	vec3 bent = height * (normalize(vec3(lean.x, 1.0, lean.y)) - vec3(0.0, 1.0, 0.0));
	// Leaves flutter, and the trunk among them does not.
	float reach = is_grass ? 0.3 * height : min(distance(place.xz, foot.xz), height);
	vec3 beats = vec3(dnc_beat(131.0), dnc_beat(173.0), dnc_beat(109.0));
	return bent + 0.07 * min(reach, 1.5) * length(push) * sin(beats + 3.1 * place.yzx + 2.3 * place.zxy);
}

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	rest_place = VERTEX;
	facing = NORMAL;
	height_metres = VERTEX.y - foot.y;
	character = dnc_noise(0.83 * foot.xz).xy;
	VERTEX += sway(VERTEX, foot);
}

// A season's colour, as light or as dark as the leaf is in summer.
vec3 turned(vec3 summer, vec3 season) {
	return min(linear(season) * sqrt(dot(summer, LUMINANCE) / 0.26), 0.9);
}

// `seasons` is 0 as spring begins, and is negative in late winter.
vec3 leaf_color(vec3 summer, float seasons, float hue) {
	float is_fresh = 1.0 - smoothstep(0.6, 1.2, seasons);
	float is_dry = max(smoothstep(2.7, 3.15, seasons), 1.0 - smoothstep(-0.2, 0.15, seasons));
	if (plant == EVERGREEN) {
		return summer * mix(vec3(1.0), vec3(0.8, 0.8, 0.95), is_dry);
	}
	vec3 autumn = plant == GRASS ? mix(autumn_color, winter_color, 0.6) : mix(autumn_color, other_autumn_color, hue);
	vec3 leaf = mix(summer, turned(summer, spring_color), 0.7 * is_fresh);
	leaf = mix(leaf, turned(summer, autumn), smoothstep(2.0, 2.45, seasons) * (plant == GRASS ? 0.4 : 1.0));
	return mix(leaf, turned(summer, winter_color), is_dry);
}

void fragment() {
	vec4 texel = texture(albedo_texture, UV);
	vec3 summer = linear(texel.rgb) * linear(color) * (uses_vertex_color ? COLOR.rgb : vec3(1.0));
	// An empty slot holds a white texture that is 4 texels wide.
	vec2 texture_size = vec2(textureSize(albedo_texture, 0));
	if (texture_size.x <= 4.0 && all(greaterThan(summer, vec3(0.99)))) {
		summer = PLAIN_GREEN;
	}
	// Smaller mipmaps are more transparent, which would thin a distant crown.
	vec2 texels = fwidth(UV) * texture_size;
	ALPHA = texel.a * (1.0 + 0.12 * log2(clamp(max(texels.x, texels.y), 1.0, 64.0)));
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor;

	float leafiness = smoothstep(0.9, 1.1, summer.g / max(max(summer.r, summer.b), 1e-4)) * smoothstep(1.1, 1.3, summer.g / max(min(summer.r, summer.b), 1e-4));
	vec2 year = DNC_SEASON.xy;
	vec4 luck = dnc_noise(rest_place.xz * 4.0 + rest_place.y * vec2(2.9, -3.3));
	float seasons = mod(year.x + 0.5 + 0.2 * (character.x - 0.5) + 0.16 * (luck.x - 0.5), 4.0) - 0.5;
	float hue = smoothstep(0.2, 0.9, character.y + 0.3 * (luck.y - 0.5));
	vec3 albedo = mix(summer, leaf_color(summer, seasons, hue), leafiness * year.y);
	float fallen = max(smoothstep(2.6, 3.1, seasons), 1.0 - smoothstep(-0.15, 0.25, seasons));
	if (plant == BROADLEAF && leafiness > 0.5 && fallen * leaf_fall * year.y > luck.z) {
		ALPHA = 0.0;
	}

	// Grass shades its own roots, and its tips stick out of the snow.
	float tip = plant == GRASS ? clamp(height_metres / 0.5, 0.0, 1.0) : 0.0;
	albedo *= plant == GRASS ? mix(0.5, 1.25, tip) * (0.8 + 0.4 * character.y) : mix(1.0, 0.85 + 0.3 * luck.w, leafiness);

	// Light and snow come from above onto either side of a thin leaf.
	vec3 normal = normalize(facing);
	normal = normalize(vec3(normal.x, abs(normal.y) * 0.5 + normal.y * 0.5, normal.z) + vec3(0.0, plant == GRASS ? 1.5 : 0.35 * leafiness + 1e-3, 0.0));
	DncSurface surface = dnc_surface(rest_place, normal);
	float snow = smoothstep(0.0, 0.3, surface.snow - (plant == GRASS ? 1.2 * tip + 0.4 * luck.w - 0.3 : 0.9 * luck.w * (1.25 - normal.y)));
	snow *= min(4.0 * surface.snow, 1.0);
	albedo = mix(albedo * (1.0 - 0.25 * surface.wetness), SNOW, snow);
	ALBEDO = dnc_output(albedo);
	NORMAL = mat3(VIEW_MATRIX) * normal;
	BACKLIGHT = vec3(0.35) * leafiness * (1.0 - snow);
	ROUGHNESS = mix(0.85, 0.4, surface.wetness);
	SPECULAR = mix(0.15, 0.45, surface.wetness);
}
