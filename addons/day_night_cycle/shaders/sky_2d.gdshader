// DayNightSky2D's picture.
//
// The air, the sun and the moon are in a stereographic view, which holds the sun's whole path.
// That would bend the clouds, so those and the stars are seen through a plain lens.

shader_type canvas_item;
render_mode unshaded;

#include "clouds.gdshaderinc"
#include "discs.gdshaderinc"
#include "stars.gdshaderinc"
#include "heavens.gdshaderinc"
#include "moons.gdshaderinc"
#include "moon_discs.gdshaderinc"
#include "below.gdshaderinc"
#include "effects.gdshaderinc"
#include "storm.gdshaderinc"

uniform vec2 size_pixels = vec2(1152.0, 648.0);
uniform float horizon_pixels = 450.0;
uniform float pixel_size = 1.0;
/** The level unit vector along which the view looks, as X and Z. */
uniform vec2 facing = vec2(0.0, 1.0);
uniform float field_of_view_radians = 3.8;
uniform float disc_scale = 4.0;
/** How far the camera has moved the nearest clouds. */
uniform float cloud_shift_pixels = 0.0;
uniform bool is_linear = false;

// Both are in heights of the picture.
const float FOCAL_LENGTH = 1.05;
const float ZENITH_HEIGHT = 0.85;
// Halos are enlarged so many times less than discs.
const float HALO_SHRINK = 2.5;
// Clouds this far away shift by cloud_shift_pixels.
const float NEAR_CLOUD_KM = 3.0;

// From right, up and ahead to the world.
vec3 in_world(vec3 seen) {
	vec2 level = vec2(-facing.y, facing.x) * seen.x + facing * seen.z;
	return vec3(level.x, seen.y, level.y);
}

// Places are in pixels from the middle of the horizon, with Y up.
vec3 wide_direction(vec2 place, vec2 pixels_per_unit) {
	vec2 unit = place / pixels_per_unit;
	return in_world(vec3(2.0 * unit, 1.0 - dot(unit, unit)) / (1.0 + dot(unit, unit)));
}

vec2 wide_place(vec3 direction, vec2 pixels_per_unit) {
	vec2 across = vec2(dot(direction.xz, vec2(-facing.y, facing.x)), direction.y);
	return across * pixels_per_unit / max(1.0 + dot(direction.xz, facing), 1e-3);
}

vec3 lens_direction(vec2 place) {
	return in_world(normalize(vec3(place, FOCAL_LENGTH * size_pixels.y)));
}

// The direction in which a pixel meets a disc that is round, and of one size, wherever it is drawn.
vec3 toward_disc(vec2 place, vec3 disc, vec2 pixels_per_unit, float radians_per_pixel) {
	vec2 centre = wide_place(disc, pixels_per_unit);
	vec3 beside = wide_direction(centre + (place - centre) * pixels_per_unit / pixels_per_unit.x, pixels_per_unit);
	vec3 away = beside - disc * dot(beside, disc);
	return normalize(disc + away * (distance(place, centre) * radians_per_pixel / max(length(away), 1e-6)));
}

// A level direction as far round from the sun's as the pixel is from the sun. True bearings would
// draw the glow as an upright curtain.
vec3 bearing(vec2 place, vec3 sun, vec2 pixels_per_unit) {
	vec2 centre = clamp(wide_place(sun, pixels_per_unit) / size_pixels, vec2(-0.8, 0.0), vec2(0.8, 1.2)) * size_pixels;
	float turn = min(0.75 * field_of_view_radians * distance(place, centre) / size_pixels.x, PI);
	return vec3(sun.x * cos(turn) - sun.z * sin(turn), 0.0, sun.x * sin(turn) + sun.z * cos(turn));
}

vec3 encoded(vec3 color) {
	return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

void fragment() {
	vec2 pixel = UV * size_pixels;
	// Finer than a canvas's pixel if the window is stretched.
	float pixel_width = max(pixel_size > 1.0 ? pixel_size : length(dFdx(pixel)), 1e-3);
	vec2 cell = pixel_size > 1.0 ? floor(pixel / pixel_size) : FRAGCOORD.xy;
	pixel = pixel_size > 1.0 ? (cell + 0.5) * pixel_size : pixel;
	vec2 place = vec2(pixel.x - 0.5 * size_pixels.x, horizon_pixels - pixel.y);
	vec2 pixels_per_unit = size_pixels * vec2(0.5 / tan(0.25 * field_of_view_radians), ZENITH_HEIGHT);
	float disc_radians = 2.0 / (pixels_per_unit.x * disc_scale);

	vec4 sun = DNC_SUN;
	vec4 moon = DNC_MOON;
	vec3 through_lens = lens_direction(place);
	// The wide view shrinks the bands of a sunset, so the air takes its height from the lens.
	float row = dnc_dome_row(vec3(through_lens.x, abs(through_lens.y), through_lens.z));
	vec3 color = dnc_air(bearing(place, sun.xyz, pixels_per_unit), sun.xyz, row);
	color += dnc_halo(toward_disc(place, sun.xyz, pixels_per_unit, HALO_SHRINK * disc_radians), sun.xyz, row);
	int moon_count = dnc_moon_count();
	if (moon_count == 0) {
		color += dnc_moon_halo(toward_disc(place, moon.xyz, pixels_per_unit, HALO_SHRINK * disc_radians), moon.xyz);
	} else {
		for (int i = 0; i < moon_count; i++) {
			vec4 disc = dnc_moon_place(i);
			color += dnc_halo_of_moon(i, disc, toward_disc(place, disc.xyz, pixels_per_unit, HALO_SHRINK * disc_radians));
		}
	}
	vec4 light = DNC_CLOUD_SUN;
	light.xyz = lens_direction(wide_place(light.xyz, pixels_per_unit));
	vec4 effects = DNC_EFFECTS;
	float lens_radians = 1.0 / (FOCAL_LENGTH * size_pixels.y);

	vec4 storm = DNC_STORM;
	float above = clamp(0.5 + place.y / pixel_width, 0.0, 1.0);
	// The share of what lies behind the clouds that shows.
	float open = DNC_BELOW.y;
	if (above > 0.0) {
		vec2 from_km = vec2(-facing.y, facing.x) * cloud_shift_pixels * lens_radians * NEAR_CLOUD_KM;
		vec4 clouded = dnc_with_clouds_from(color, through_lens, from_km, light);
		if (storm != vec4(0.0)) {
			clouded = dnc_with_storm(clouded, through_lens, light, storm, lens_radians * pixel_width);
			if (storm.z > 0.0) {
				clouded.rgb = dnc_with_rainbow(clouded.rgb, wide_direction(place, pixels_per_unit), sun.xyz, storm.z);
			}
			if (storm.w > 0.0) {
				// The bolt is drawn ahead, whichever side it is on.
				vec3 flash = DNC_FLASH.xyz;
				vec2 at = vec2(0.4 * flash.x / max(length(flash.xz), 1e-3), 0.6) * size_pixels;
				clouded.rgb += dnc_flash(clouded.rgb, through_lens, lens_direction(at), storm.w);
			}
		}
		color = clouded.rgb * dnc_light_shafts(through_lens, light.xyz, effects.y * (0.4 + 0.6 * clouded.a));
		open = mix(open, clouded.a, above);
	}
	vec3 beyond = vec3(0.0);
	vec3 at_sun = toward_disc(place, sun.xyz, pixels_per_unit, disc_radians);
	if (open > 0.001) {
		vec3 at_moon = toward_disc(place, moon.xyz, pixels_per_unit, disc_radians);
		vec4 sunlight = dnc_sunlight(at_sun, sun, moon, disc_radians * pixel_width);
		// A square of pixel art is large enough for a star.
		float star_radians = lens_radians * pixel_width * (pixel_size > 1.0 ? 0.55 : 1.0);
		vec3 night = dnc_starlight(through_lens, row, star_radians);
		vec3 discs = dnc_with_moon(night, at_moon, moon, disc_radians * pixel_width);
		if (moon_count > 0) {
			for (int i = 0; i < moon_count; i++) {
				vec4 disc = dnc_moon_place(i);
				// A large moon is enlarged less, or it would fill the picture.
				float scaled_radians = disc_radians * mix(1.0, disc_scale, disc.w / (disc.w + 0.1));
				dnc_lay_moon(i, disc, toward_disc(place, disc.xyz, pixels_per_unit, scaled_radians), scaled_radians * pixel_width, discs, sunlight);
			}
		}
		discs += sunlight.rgb;
		float risen = smoothstep(-0.03, 0.0, through_lens.y);
		// The view has its back to the pole, so it is turned round to show the aurora.
		night = mix(night, discs, risen) + dnc_night_effects(through_lens * vec3(-1.0, 1.0, -1.0), star_radians);
		beyond = night * open;
		color *= mix(1.0, sunlight.a, open * risen);
	}
	color = dnc_shoulder(color);
	float fog_top = dnc_fog_top_beside_curtains(storm, light.w);
	float through = dnc_through_fog(through_lens.y, fog_top);
	if (place.y < 0.0) {
		vec4 below = dnc_below(color, through_lens, light, DNC_BELOW, fog_top);
		color = below.rgb;
		through = below.a;
	}
	color = dnc_screened(dnc_with_glare(color, at_sun, sun, 0.5 * effects.x * open * smoothstep(0.0, 0.03, through_lens.y)), beyond);
	if (through < 1.0) {
		color = mix(dnc_fog_color(through_lens, light.xyz), color, through);
	}
	color = clamp(color, 0.0, 1.0);
	color = max(color + dnc_dither(cell) * sqrt(color) * (1.9 / 255.0), vec3(0.0));
	COLOR = vec4(is_linear ? color : encoded(color), COLOR.a);
}
