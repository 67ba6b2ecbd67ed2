// The clock's small pictures. `shape` is an EmblemShape of emblem.gd.
shader_type canvas_item;

#include "shapes.gdshaderinc"

uniform int shape = 0;
// Not `color`: outside Compatibility, a uniform replaces a parameter of its name in the include.
uniform vec4 main_color : source_color = vec4(1.0);
uniform vec4 accent_color : source_color = vec4(1.0);
uniform vec4 water_color : source_color = vec4(1.0);
// The moon's phase, the season on the year's wheel, or the kind of weather.
uniform float value = 0.0;
uniform float season_count = 4.0;
uniform bool mirrored = false;
uniform bool is_night = false;

vec4 blossom(vec2 point, float pixel) {
	vec2 petal = folded(point, 5.0);
	float edge = max(disc(petal, vec2(0.0, 0.57), 0.37), -disc(petal, vec2(0.0, 1.02), 0.15));
	vec4 canvas = painted(vec4(0.0), main_color, coverage(min(edge, length(point) - 0.4), pixel));
	vec4 vein = vec4(main_color.rgb * vec3(0.86, 0.62, 0.7), main_color.a);
	canvas = painted(canvas, vein, coverage(stroke(petal, vec2(0.0), vec2(0.0, 0.5), 0.05), pixel));
	return painted(canvas, accent_color, coverage(length(point) - 0.21, pixel));
}

vec4 sunflower(vec2 point, float pixel) {
	vec2 petal = folded(point, 10.0);
	float edge = disc(petal, vec2(-0.28, 0.6), 0.46);
	vec4 canvas = painted(vec4(0.0), main_color, coverage(edge, pixel));
	return painted(canvas, accent_color, coverage(length(point) - 0.37, pixel));
}

vec4 leaf(vec2 point, float pixel) {
	vec2 upright = turned(point, 0.65);
	vec2 side = vec2(abs(upright.x), upright.y);
	float blade = disc(side, vec2(-0.5, 0.16), 1.02 - 0.06 * upright.y);
	float stem = stroke(side, vec2(0.0, -1.02), vec2(0.0, 0.55), 0.055);
	float veins = min(
		stroke(side, vec2(0.0, -0.35), vec2(0.28, -0.03), 0.04),
		stroke(side, vec2(0.0, 0.08), vec2(0.22, 0.36), 0.04));
	vec4 canvas = painted(vec4(0.0), main_color, coverage(min(blade, stem), pixel));
	return painted(canvas, accent_color, coverage(max(min(stem, veins), blade), pixel));
}

vec4 snowflake(vec2 point, float pixel) {
	vec2 arm = folded(point, 6.0);
	float edge = min(
		stroke(arm, vec2(0.0), vec2(0.0, 0.88), 0.075),
		stroke(arm, vec2(0.0, 0.5), vec2(0.23, 0.72), 0.065));
	vec4 canvas = painted(vec4(0.0), main_color, coverage(edge, pixel));
	return painted(canvas, accent_color, coverage(length(point) - 0.2, pixel));
}

vec4 year_wheel(vec2 point, float pixel) {
	float place = fract(atan(point.x, point.y + 1e-6) / TAU) * season_count;
	float to_border = (0.5 - abs(fract(place) - 0.5)) * TAU / season_count * length(point);
	float gap = min(0.07, 0.5 / season_count) - to_border;
	float edge = max(abs(length(point) - 0.65) - 0.23, gap);
	return painted(vec4(0.0), abs(floor(place) - value) < 0.5 ? main_color : accent_color, coverage(edge, pixel));
}

float sun_or_moon(vec2 point) {
	if (is_night) {
		return max(length(point) - 0.74, -disc(point, vec2(0.42, 0.3), 0.62));
	}
	return min(length(point) - 0.44, stroke(folded(point, 8.0), vec2(0.0, 0.69), vec2(0.0, 0.87), 0.08));
}

float cloud(vec2 point) {
	float heaps = min(disc(point, vec2(-0.2, 0.14), 0.44), disc(point, vec2(0.32, 0.04), 0.32));
	return min(heaps, stroke(point, vec2(-0.6, -0.15), vec2(0.6, -0.15), 0.28));
}

// `kind` is one of DayNightWeather's.
vec4 weather(vec2 point, float pixel, int kind) {
	vec4 canvas = vec4(0.0);
	vec4 grey = vec4(main_color.rgb * vec3(0.62, 0.66, 0.76), main_color.a);
	vec2 slanted = vec2(point.x - 0.35 * point.y - 0.2, point.y);
	vec2 column = vec2(slanted.x - 0.5 * clamp(round(slanted.x / 0.5), -1.0, 1.0), point.y);
	if (kind == 0) {
		return painted(canvas, accent_color, coverage(sun_or_moon(point), pixel));
	} else if (kind == 1) {
		canvas = painted(canvas, accent_color, coverage(0.68 * sun_or_moon((point - 0.3) / 0.68), pixel));
		return painted(canvas, main_color, coverage(0.88 * cloud((point + vec2(0.14, 0.34)) / 0.88), pixel));
	} else if (kind == 2) {
		canvas = painted(canvas, grey, coverage(0.8 * cloud((point - vec2(0.26, 0.26)) / 0.8), pixel));
		return painted(canvas, main_color, coverage(0.88 * cloud((point + vec2(0.16, 0.28)) / 0.88), pixel));
	} else if (kind == 3) {
		float row = clamp(floor(point.y / 0.42), -2.0, 1.0);
		vec2 bar = vec2(point.x - 0.24 * mod(row, 2.0) + 0.12, point.y - 0.42 * row - 0.21);
		return painted(canvas, mod(row, 2.0) > 0.5 ? main_color : grey, coverage(stroke(bar, vec2(-0.62, 0.0), vec2(0.62, 0.0), 0.11), pixel));
	} else if (kind == 4) {
		canvas = painted(canvas, water_color, coverage(stroke(column, vec2(0.0, -0.42), vec2(0.0, -0.82), 0.1), pixel));
	} else if (kind == 6) {
		canvas = painted(canvas, main_color, coverage(disc(column, vec2(0.0, abs(slanted.x) < 0.25 ? -0.76 : -0.48), 0.16), pixel));
	}
	canvas = painted(canvas, kind == 5 ? grey : main_color, coverage(cloud(point - vec2(0.0, 0.34)), pixel));
	if (kind == 5) {
		vec2 about = point - vec2(0.0, -0.3);
		about = turned(about * sign(about.y + 0.3 * about.x), 0.4);
		canvas = painted(canvas, accent_color, coverage(spike(about + vec2(0.1, 0.1), 0.24, 0.8), pixel));
	}
	return canvas;
}

float control_sign(vec2 point) {
	if (shape == 6) {
		return stroke(vec2(abs(point.x), point.y), vec2(0.42, -0.58), vec2(0.42, 0.58), 0.22);
	}
	if (shape == 7) {
		return spike(vec2(point.y, point.x + 0.45), 0.72, 1.2) - 0.08;
	}
	return min(spike(vec2(point.y, point.x + 0.85), 0.62, 0.85), spike(vec2(point.y, point.x - 0.02), 0.62, 0.85)) - 0.04;
}

void fragment() {
	vec2 point = (UV * 2.0 - 1.0) * vec2(mirrored ? -1.0 : 1.0, -1.0);
	float pixel = length(dFdx(point));
	vec4 canvas = vec4(0.0);
	if (shape == 0) {
		canvas = blossom(point, pixel);
	} else if (shape == 1) {
		canvas = sunflower(point, pixel);
	} else if (shape == 2) {
		canvas = leaf(point, pixel);
	} else if (shape == 3) {
		canvas = snowflake(point, pixel);
	} else if (shape == 4) {
		canvas = year_wheel(point, pixel);
	} else if (shape == 5) {
		canvas = with_moon(canvas, point / 0.84, pixel / 0.84, value, main_color, accent_color);
	} else if (shape == 9) {
		canvas = weather(point, pixel, int(value));
	} else {
		canvas = painted(canvas, main_color, coverage(control_sign(point), pixel));
	}
	COLOR *= straight_alpha(canvas);
}
