// Rain and snow on a canvas. Each drop repeats at even steps, so it keeps its place in the world.
// From the side, drops fall until a roof stops them. From above, each has its own spot to land on.
shader_type canvas_item;

#include "drops.gdshaderinc"
#include "cover_2d.gdshaderinc"

/** How many fall. A fraction is one faint drop. */
uniform float drop_count;
uniform float snow_share;
uniform float pixels_per_metre;
/** From 0 to 600. */
uniform float seconds;
/** The corner and the size of the part of the canvas that has drops. */
uniform vec4 box;
/** How far the rain has moved; how far the snow has. */
uniform vec4 travel;
uniform vec2 rain_direction;
uniform bool is_side_view;
/** They fall behind the world, and so past its roofs. */
uniform bool is_far = false;
uniform float roof_heights[256];

const float FALLS_A_SECOND = 1.5;
// From above, a drop falls for this share of its life, and then splashes.
const float FALLING_SHARE = 0.62;

varying vec4 look;
varying vec2 place;

vec2 in_box(vec2 point) {
	return box.xy + mod(point - box.xy, box.zw);
}

float roof_at(float x) {
	return roof_heights[min(int(fract(x / box.z) * 256.0), 255)];
}

void vertex() {
	int number = drop_number(INSTANCE_ID, VERTEX.x);
	vec2 corner = corner_place(VERTEX.y);
	vec4 luck = dnc_random(ivec2(number, is_far ? -1 : 1));
	vec4 character = dnc_random(ivec2(number, 2));
	float metre = pixels_per_metre;
	float alpha = clamp(drop_count - float(number), 0.0, 1.0);
	float shape = luck.w < snow_share ? FLAKE : STREAK;
	// Nearer ones are larger and faster.
	float nearness = is_far ? 0.0 : floor(character.x * character.x * 3.0);
	float age = 0.0;
	vec2 centre;
	if (shape == FLAKE) {
		float sway = sin(TAU * (floor(70.0 + 90.0 * character.y) / 600.0 * seconds + character.z));
		centre = in_box(luck.xy * box.zw + travel.zw * (0.75 + 0.25 * nearness) + vec2(0.25 * metre * sway, 0.0));
	} else if (is_far || is_side_view && number % 8 != 7) {
		centre = in_box(luck.xy * box.zw + travel.xy * (0.875 + 0.1875 * nearness));
	} else {
		float time = seconds * FALLS_A_SECOND * (is_side_view ? 2.0 : 1.0) + character.y;
		centre = in_box(dnc_random(ivec2(number, 3 + int(time))).xy * box.zw);
		age = is_side_view ? fract(time) : (fract(time) - FALLING_SHARE) / (1.0 - FALLING_SHARE);
		if (is_side_view) {
			centre.y = roof_at(centre.x) - 1.0;
			shape = CROWN;
		} else if (age < 0.0) {
			centre += rain_direction * age * 3.2 * metre;
			alpha *= smoothstep(0.0, 0.2, fract(time));
		} else {
			shape = character.z < 0.4 ? CROWN : RING;
			alpha *= step(character.w, 0.7);
		}
	}
	if (is_side_view && !is_far) {
		alpha *= step(centre.y, min(roof_at(centre.x), box.y + box.w));
	}
	if (shape == STREAK) {
		float half_length = metre * (0.2 + 0.09 * nearness + 0.1 * character.w);
		float radius = max(metre * (0.013 + 0.005 * nearness), 0.7);
		place = centre - rain_direction * half_length * (corner.y + 1.0) + vec2(-rain_direction.y, rain_direction.x) * radius * corner.x;
		alpha *= (is_side_view ? 0.36 : 0.5) + 0.15 * nearness;
	} else if (shape == FLAKE) {
		place = centre + corner * max(metre * (0.035 + 0.022 * nearness + 0.02 * character.w), 1.0);
	} else {
		place = centre + (shape == RING ? corner * vec2(1.3, 0.65) : vec2(corner.x, -1.0 - corner.y)) * metre * 0.11;
		alpha *= 0.7;
	}
	VERTEX = alpha > 0.0 ? place : box.xy;
	COLOR = vec4(shape == FLAKE ? vec3(1.0) : vec3(0.88, 0.94, 1.0), alpha);
	look = vec4(corner, shape, age);
}

void fragment() {
	COLOR.a *= coverage(look.z, look.xy, look.w) * openness(place, 0.1 * pixels_per_metre);
}
