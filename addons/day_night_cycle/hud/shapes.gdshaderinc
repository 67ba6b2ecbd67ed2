// Shapes as signed distances, negative inside, and painting that is smooth at any size.

vec2 turned(vec2 point, float angle) {
	return vec2(point.x * cos(angle) - point.y * sin(angle), point.x * sin(angle) + point.y * cos(angle));
}

// Folds the plane into the one of `count` sectors that points along +y, and mirrors that.
vec2 folded(vec2 point, float count) {
	float sector = TAU / count;
	float angle = mod(atan(point.x, point.y + 1e-6) + sector * 0.5, sector) - sector * 0.5;
	return length(point) * vec2(abs(sin(angle)), cos(angle));
}

float disc(vec2 point, vec2 center, float radius) {
	return length(point - center) - radius;
}

float stroke(vec2 point, vec2 from, vec2 to, float radius) {
	vec2 along = to - from;
	float share = clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
	return length(point - from - along * share) - radius;
}

// Stands on the origin with its tip along +y.
float spike(vec2 point, float half_width, float height) {
	vec2 outward = normalize(vec2(height, half_width));
	return max(dot(vec2(abs(point.x), point.y - height), outward), -point.y);
}

// The lit part of a moon of radius 1. `phase` runs from new at 0 through full at 0.5.
float lit_moon(vec2 point, float phase) {
	float x = phase < 0.5 ? point.x : -point.x;
	float half_chord = sqrt(max(1.0 - point.y * point.y, 1e-4));
	float bulge = cos(phase * TAU);
	float slope = bulge * point.y / half_chord;
	return (bulge * half_chord - x) / sqrt(1.0 + slope * slope);
}

float craters(vec2 point) {
	float sea = min(disc(point, vec2(-0.34, 0.3), 0.3), disc(point, vec2(-0.02, 0.46), 0.2));
	float small = min(disc(point, vec2(0.46, 0.0), 0.17), disc(point, vec2(0.08, -0.54), 0.11));
	return min(sea, small);
}

float coverage(float edge, float pixel) {
	return clamp(0.5 - edge / pixel, 0.0, 1.0);
}

// `canvas` has premultiplied alpha, so that soft edges get no dark fringe.
vec4 painted(vec4 canvas, vec4 color, float amount) {
	return mix(canvas, vec4(color.rgb, 1.0), color.a * amount);
}

vec4 straight_alpha(vec4 canvas) {
	return vec4(canvas.rgb / max(canvas.a, 1e-4), canvas.a);
}

vec4 with_moon(vec4 canvas, vec2 point, float pixel, float phase, vec4 lit, vec4 dark) {
	vec4 face = vec4(lit.rgb * mix(vec3(1.0), vec3(0.85, 0.85, 0.9), coverage(craters(point), pixel)), lit.a);
	// The shadow's edge meets the limb at new and at full, and would draw a rim there.
	float bulge = cos(phase * TAU);
	float shift = sign(bulge) * smoothstep(0.96, 1.0, abs(bulge)) * pixel;
	float light = coverage(lit_moon(point, phase) + shift, pixel);
	float body = coverage(length(point) - 1.0, pixel);
	return mix(canvas, painted(painted(canvas, dark, 1.0), face, light), body);
}
