// A round window on a landscape, behind which a wheel carries the sun, the moon and the stars.
// The window's outer radius is 1, and +y is up.
shader_type canvas_item;

#include "shapes.gdshaderinc"

// Clockwise, from midnight.
uniform float turn_degrees = 180.0;
// The turn at which the sun is highest.
uniform float noon_degrees = 180.0;
// The cosine of the turn from noon to sunset. Beyond 1 and -1 lie polar night and midnight sun.
uniform float sunset_cosine = 0.0;
uniform float moon_phase = 0.5;
uniform bool moon_mirrored = false;
// The land turns gold in 2, autumn, and white in 3, winter.
uniform int earth_season = 0;

uniform vec4 rim_color : source_color;
uniform vec4 outline_color : source_color;
uniform vec4 day_sky_color : source_color;
uniform vec4 night_sky_color : source_color;
uniform vec4 dawn_color : source_color;
uniform vec4 dusk_color : source_color;
uniform vec4 sun_color : source_color;
uniform vec4 moon_color : source_color;
uniform vec4 land_color : source_color;
uniform vec4 autumn_color : source_color;
uniform vec4 winter_color : source_color;

// A theme's pictures, in place of the wheel and of all that stands before it.
uniform bool has_wheel = false;
uniform bool has_frame = false;
uniform sampler2D wheel : source_color, repeat_disable;
uniform sampler2D frame : source_color, repeat_disable;

const float WINDOW = 0.86;
const float HORIZON = -0.2;
const float ORBIT = 0.56;
const float SUN_RADIUS = 0.155;
const float MOON_RADIUS = 0.17;

float falloff(float full, float none, float value) {
	return 1.0 - smoothstep(full, none, value);
}

float scattered(vec2 cell) {
	return fract(sin(dot(cell, vec2(41.7, 17.3))) * 913.51);
}

float starlight(vec2 point, float pixel) {
	const float SPACING = 0.25;
	vec2 cell = floor(point / SPACING);
	vec2 star = (cell + 0.2 + 0.6 * vec2(scattered(cell + 3.0), scattered(cell + 7.0))) * SPACING;
	vec2 offset = abs(point - star);
	float rank = scattered(cell + 11.0);
	float edge = length(offset) - 0.008 - 0.009 * rank;
	if (rank > 0.8) {
		edge = min(spike(offset, 0.014, 0.048), spike(offset.yx, 0.014, 0.048));
	}
	return coverage(edge, pixel) * (0.45 + 0.55 * rank);
}

float cloud(vec2 point) {
	float puffs = min(disc(point, vec2(-0.05, 0.035), 0.075), disc(point, vec2(0.055, 0.015), 0.055));
	return min(puffs, stroke(point, vec2(-0.14, 0.0), vec2(0.14, 0.0), 0.04));
}

float fir(vec2 point, float height) {
	float crown = spike(point - vec2(0.0, 0.42 * height), 0.22 * height, 0.58 * height);
	float skirt = spike(point - vec2(0.0, 0.12 * height), 0.3 * height, 0.62 * height);
	return min(min(crown, skirt), stroke(point, vec2(0.0, -0.05), vec2(0.0, 0.2 * height), 0.012));
}

// `light` is how much day and how much twilight there is.
vec4 with_sky(vec2 point, float pixel, float angle, vec2 light, vec3 glow) {
	float height = clamp((point.y - HORIZON) / (WINDOW - HORIZON), 0.0, 1.0);
	vec3 day = mix(mix(day_sky_color.rgb, vec3(0.9, 1.0, 1.0), 0.68), day_sky_color.rgb, sqrt(height));
	vec3 night = night_sky_color.rgb * mix(vec3(2.6, 2.9, 1.9), vec3(0.8), sqrt(height));
	vec3 sky = mix(night, day, light.x);

	// The hub rides higher in summer, so that the sun meets the horizon at sunrise and sunset.
	vec2 arm = ORBIT * vec2(sin(angle), cos(angle));
	float lift = -ORBIT * sunset_cosine;
	vec2 sun = arm + vec2(0.0, HORIZON - 0.02 + min(lift, 0.16));
	// Twilight is brief beside the sun's own size, so it sinks faster once it has set.
	sun.y += 0.6 * min(arm.y + lift, 0.0);
	vec2 moon = -arm + vec2(0.0, HORIZON + min(-lift, 0.16));

	float to_sun = length((point - vec2(sun.x, HORIZON)) * vec2(0.5, 1.15));
	sky = mix(sky, glow * vec3(0.8, 0.62, 1.25), light.y * 0.8 * falloff(0.2, 1.35, to_sun));
	sky = mix(sky, glow, light.y * falloff(0.15, 0.9, to_sun));
	sky = mix(sky, mix(sun_color.rgb, vec3(1.0), 0.25), light.y * 0.8 * falloff(0.0, 0.48, to_sun));
	vec4 canvas = vec4(sky, 1.0);

	float dark = (1.0 - light.x) * (1.0 - light.y * falloff(0.6, 1.4, to_sun));
	float stars = starlight(turned(point - vec2(0.0, HORIZON), angle), pixel);
	float to_moon = length(point - moon);
	canvas = painted(canvas, moon_color, stars * dark * smoothstep(0.22, 0.3, to_moon));

	float moonlight = 0.5 - 0.5 * cos(moon_phase * TAU);
	float moon_shows = falloff(0.05, 0.5, light.x);
	canvas = painted(canvas, moon_color, 0.22 * moonlight * moon_shows * falloff(0.1, 0.45, to_moon));
	vec2 on_moon = (point - moon) * vec2(moon_mirrored ? -1.0 : 1.0, 1.0) / MOON_RADIUS;
	vec4 unlit = vec4(moon_color.rgb * vec3(0.7, 0.8, 1.1), 0.16);
	canvas = mix(canvas, with_moon(canvas, on_moon, pixel / MOON_RADIUS, moon_phase, moon_color, unlit), moon_shows);

	float drift = 0.1 * sin(angle);
	float clouds = min(cloud(point - vec2(-0.48 - drift, 0.16)), cloud((point - vec2(0.5 - drift, 0.3)) * vec2(-1.3, 1.3)) / 1.3);
	vec4 cloud_color = vec4(mix(vec3(1.0), mix(glow, vec3(1.0), 0.5), light.y), 0.92);
	// They thin out near the sun, whose outline they would muddle.
	float clear = smoothstep(0.2, 0.5, length(sun - vec2(sign(point.x) * 0.5 - drift, 0.23)));
	canvas = painted(canvas, cloud_color, coverage(clouds, pixel) * clear * smoothstep(0.15, 0.55, light.x));

	vec2 on_sun = turned(point - sun, angle);
	float rays = stroke(folded(on_sun, 12.0), vec2(0.0, 0.21), vec2(0.0, 0.255), 0.017);
	vec4 core = vec4(mix(sun_color.rgb, vec3(1.0), 0.3 + 0.45 * light.y), sun_color.a);
	canvas = painted(canvas, core, 0.45 * falloff(0.1, 0.48, length(on_sun)));
	canvas = painted(canvas, core, coverage(rays, pixel) * smoothstep(0.4, 0.9, light.x));
	canvas = painted(canvas, mix(sun_color, core, light.y), coverage(length(on_sun) - SUN_RADIUS, pixel));
	return painted(canvas, core, coverage(length(on_sun) - SUN_RADIUS * 0.76, pixel));
}

vec4 with_land(vec4 canvas, vec2 point, float pixel, vec2 light, vec3 glow) {
	float sunlit = light.x * (1.0 - 0.65 * light.y);
	vec3 ground = land_color.rgb;
	if (earth_season == 2) {
		ground = mix(ground, autumn_color.rgb, 0.68);
	} else if (earth_season == 3) {
		ground = mix(winter_color.rgb, vec3(1.0), 0.6);
	}
	vec3 shade = night_sky_color.rgb * 0.8 + ground * vec3(0.1, 0.13, 0.16) + glow * 0.12 * light.y;
	vec3 land = mix(shade, ground, sunlit);
	vec3 haze = mix(mix(night_sky_color.rgb * vec3(1.3, 1.4, 1.15), day_sky_color.rgb * 0.95, light.x), glow * vec3(0.62, 0.5, 0.95), light.y);
	float x = point.x;

	float peaks = max(0.12 - 0.62 * abs(x + 0.12), max(0.05 - 0.55 * abs(x - 0.2), -0.035 + 0.02 * sin(x * 9.0)));
	vec4 far = vec4(mix(land, haze, 0.68), land_color.a);
	canvas = painted(canvas, far, coverage((point.y - HORIZON - peaks) * 0.88, pixel));

	float hill = point.y - HORIZON + 0.15 - 0.065 * sin(x * 3.4 + 0.2);
	vec4 middle = vec4(mix(land * 1.12, haze, 0.14), land_color.a);
	canvas = painted(canvas, middle, coverage(hill, pixel));

	// A cottage, whose window is lit after dark.
	vec2 home = point - vec2(0.27, -0.43);
	float walls = max(abs(home.x) - 0.11, abs(home.y - 0.05) - 0.08);
	float pane = max(abs(home.x) - 0.034, abs(home.y - 0.06) - 0.036);
	float lamp = falloff(0.3, 0.6, sunlit);
	vec3 roof = mix(shade * 0.55, dusk_color.rgb * vec3(0.8, 0.7, 0.8), sunlit);
	canvas = painted(canvas, vec4(mix(shade + moon_color.rgb * 0.14, moon_color.rgb, sqrt(sunlit)), land_color.a), coverage(walls, pixel));
	canvas = painted(canvas, vec4(roof, land_color.a), coverage(spike(home - vec2(0.0, 0.125), 0.155, 0.125), pixel));
	canvas = painted(canvas, sun_color, land_color.a * 0.3 * lamp * falloff(0.0, 0.17, length(home - vec2(0.0, 0.06))));
	canvas = painted(canvas, vec4(mix(shade * 1.6, sun_color.rgb, lamp), land_color.a), coverage(pane, pixel));

	float meadow = point.y + 0.47 + 0.06 * sin(x * 2.8 + 0.3);
	float firs = min(fir(point - vec2(-0.42, -0.42), 0.3), fir(point - vec2(-0.25, -0.45), 0.21));
	canvas = painted(canvas, vec4(mix(shade * 0.6, land_color.rgb * vec3(0.36, 0.56, 0.8), sunlit), land_color.a), coverage(firs, pixel));
	vec3 near = land * vec3(0.78, 0.84, 0.9) * (1.0 + 0.45 * meadow);
	canvas = painted(canvas, vec4(near, land_color.a), coverage(meadow, pixel));

	// A path winds up to it, and narrows with distance.
	float nearness = max(-0.48 - point.y, 0.0);
	float path = abs(x - 0.25 + 0.62 * nearness + 0.075 * sin(nearness * 17.0)) - 0.03 - 0.3 * nearness;
	vec3 sand = mix(near * 1.35 + sun_color.rgb * 0.06, mix(near, moon_color.rgb * vec3(1.0, 0.92, 0.78), 0.75), sunlit);
	return painted(canvas, vec4(sand, land_color.a), coverage(max(path * 0.65, meadow), pixel));
}

vec4 with_rim(vec4 canvas, vec2 point, float pixel) {
	float radius = length(point);
	canvas = painted(canvas, outline_color, 0.3 * smoothstep(WINDOW - 0.1, WINDOW, radius) * coverage(radius - WINDOW, pixel));
	canvas = painted(canvas, outline_color, coverage(abs(radius - 0.915) - 0.07, pixel));
	float shine = dot(point, vec2(-0.45, 0.9)) * mix(-0.35, 1.0, smoothstep(0.875, 0.915, radius));
	vec3 metal = mix(rim_color.rgb * vec3(0.72, 0.6, 0.48), mix(rim_color.rgb, vec3(1.0), 0.35), 0.5 + 0.5 * shine);
	canvas = painted(canvas, vec4(metal, rim_color.a), coverage(abs(radius - 0.912) - 0.045, pixel));
	float studs = disc(folded(point, 12.0), vec2(0.0, 0.914), 0.016);
	return painted(canvas, outline_color, 0.55 * rim_color.a * coverage(studs, pixel));
}

void fragment() {
	vec2 point = (UV * 2.0 - 1.0) * vec2(1.0, -1.0);
	float pixel = length(dFdx(point));
	float angle = radians(turn_degrees - noon_degrees);
	float sun_height = cos(angle) - sunset_cosine;
	vec2 light = vec2(smoothstep(-0.24, 0.26, sun_height), falloff(0.04, 0.4, abs(sun_height)));
	vec3 glow = mix(dawn_color.rgb, dusk_color.rgb, smoothstep(-0.2, 0.2, sin(angle)));

	vec4 canvas;
	if (has_wheel) {
		vec2 on_wheel = turned(point, radians(turn_degrees - 180.0)) / WINDOW;
		canvas = painted(vec4(0.0), texture(wheel, on_wheel * vec2(0.5, -0.5) + 0.5), 1.0);
	} else {
		canvas = with_sky(point, pixel, angle, light, glow);
	}
	if (!has_frame) {
		canvas = with_land(canvas, point, pixel, light, glow);
	}
	canvas *= coverage(length(point) - WINDOW - 0.01, pixel);
	canvas = has_frame ? painted(canvas, texture(frame, UV), 1.0) : with_rim(canvas, point, pixel);
	COLOR *= straight_alpha(canvas);
}
