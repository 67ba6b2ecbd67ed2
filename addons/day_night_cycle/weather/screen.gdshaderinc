// For a quad that fills the picture, and finds what is drawn at each pixel from its depth.
// On Compatibility, Godot 4.4 lets only fragment() itself read the depth, so some of this is macros.

#ifndef DNC_SCREEN
#define DNC_SCREEN

uniform highp sampler2D depth_texture : hint_depth_texture, filter_nearest, repeat_disable;

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Its projection gives depths from -1 to 1, and its texture holds them from 0 to 1.
const float DEPTH_SPAN = 2.0;
#else
const float DEPTH_SPAN = 1.0;
#endif

// `corner` is from 0 to 3.
vec4 screen_corner(float corner) {
	return vec4(vec2(mod(corner, 2.0), floor(corner / 2.0)) * 2.0 - 1.0, 0.5, 1.0);
}

// A depth of 0 is the sky's.
highp vec3 view_place(vec2 uv, highp float depth, highp mat4 from_screen) {
	highp vec4 place = from_screen * vec4(2.0 * uv - 1.0, DEPTH_SPAN * depth + (1.0 - DEPTH_SPAN), 1.0);
	return place.xyz / place.w;
}

vec2 screen_uv_of(highp vec3 place, highp mat4 to_screen) {
	highp vec4 on_screen = to_screen * vec4(place, 1.0);
	return 0.5 + 0.5 * on_screen.xy / max(on_screen.w, 1e-4);
}

#define DEPTH_AT(uv) textureLod(depth_texture, uv, 0.0).r
#define DEPTHS_ROUND(uv, offset) vec4(DEPTH_AT(uv - vec2(offset.x, 0.0)), DEPTH_AT(uv + vec2(offset.x, 0.0)), DEPTH_AT(uv - vec2(0.0, offset.y)), DEPTH_AT(uv + vec2(0.0, offset.y)))

// How far apart to take DEPTHS_ROUND. Compatibility's depth is too coarse in the distance for one pixel.
vec2 neighbour_offset(highp float depth, vec2 viewport_size) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return min(ceil(4e-4 / max(depth, 1e-9)), 6.0) / viewport_size;
#else
	return 1.0 / viewport_size;
#endif
}

// The normal in the view, and in W the width of a pixel in metres. Of two neighbours it leaves out one
// whose depth is far off, since that lies on something else.
vec4 view_normal(highp vec3 place, vec2 uv, highp float depth, highp vec4 depths, vec2 offset, highp mat4 from_screen) {
	highp vec4 steps = abs(depths - depth);
	// A neighbour beyond the picture's edge is the pixel itself.
	steps += vec4(step(uv.x, offset.x), step(1.0 - offset.x, uv.x), step(uv.y, offset.y), step(1.0 - offset.y, uv.y));
	vec4 used = step(steps, 3.0 * steps.yxwz + 1e-9);
	highp vec4 ends = mix(vec4(depth), depths, used);
	highp vec3 across = view_place(uv + vec2(used.y * offset.x, 0.0), ends.y, from_screen) - view_place(uv - vec2(used.x * offset.x, 0.0), ends.x, from_screen);
	highp vec3 down = view_place(uv + vec2(0.0, used.w * offset.y), ends.w, from_screen) - view_place(uv - vec2(0.0, used.z * offset.y), ends.z, from_screen);
	highp vec3 normal = cross(across, down);
	highp float area = length(normal);
	vec3 to_eye = from_screen[2][3] == 0.0 ? vec3(0.0, 0.0, 1.0) : -place;
	return vec4(normal * sign(dot(normal, to_eye)) / max(area, 1e-20), sqrt(area / ((used.x + used.y) * (used.z + used.w))));
}

// How many metres nearer a place would be for each unit of depth.
highp float metres_per_depth(highp vec3 place, highp mat4 from_screen) {
	return from_screen[2][3] == 0.0 ? abs(from_screen[2][2]) * DEPTH_SPAN : abs(from_screen[2][3]) * DEPTH_SPAN * place.z * place.z;
}

float luminance(vec3 color) {
	return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// About the light that Compatibility's copy of the screen stands for. The others' copies are linear.
vec3 light_on_screen(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return color * color * (0.75 + 0.25 * color);
#else
	return color;
#endif
}

#endif
