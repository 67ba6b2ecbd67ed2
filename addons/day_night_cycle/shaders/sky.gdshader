// DayNightCycle's sky. It reads no TIME, POSITION or light, any of which would make Godot bake
// the reflections every frame.

shader_type sky;

#include "clouds.gdshaderinc"
#include "discs.gdshaderinc"
#include "stars.gdshaderinc"
#include "heavens.gdshaderinc"
#include "tonemapper.gdshaderinc"

// Half a step of the screen's or the buffer's precision, whichever is coarser.
vec3 dithered(vec3 color, vec2 pixel) {
	float noise = dnc_dither(pixel);
	vec3 step_size = sqrt(color) * (1.9 / 255.0);
#if CURRENT_RENDERER == RENDERER_MOBILE
	// Some drivers round down to a buffer's step, which dims a night by a tenth. A quarter over a
	// step is stored as that step either way.
	const float STEP = 2.0 / 1023.0;
	return (floor((color + noise * max(step_size, vec3(STEP))) / STEP + 0.5) + 0.25) * STEP;
#else
	return max(color + noise * step_size, vec3(0.0));
#endif
}

void sky() {
	vec3 direction = normalize(EYEDIR);
	float pixel_radians = max(sqrt(length(dFdx(direction)) * length(dFdy(direction))), 1e-6);
	vec4 sun = DNC_SUN;
	vec4 moon = DNC_MOON;
	float row = dnc_dome_row(direction);
	vec3 color = dnc_air(direction, sun.xyz, row) + dnc_halo(direction, sun.xyz, row);

	float above = clamp(0.5 + direction.y / pixel_radians, 0.0, 1.0);
	vec3 beyond = vec3(0.0);
	if (above > 0.0) {
		color += dnc_moon_halo(direction, moon.xyz);
		vec4 clouded = dnc_with_clouds(color, direction);
		color = clouded.rgb;
		// In a reflection the lights stand for the discs, and stars would flicker.
		if (!AT_CUBEMAP_PASS && clouded.a > 0.001) {
			vec4 sunlight = dnc_sunlight(direction, sun, moon, pixel_radians);
			vec3 night = dnc_with_moon(dnc_starlight(direction, row, pixel_radians), direction, moon, pixel_radians);
			beyond = (night + sunlight.rgb) * clouded.a * above;
			color *= mix(1.0, sunlight.a, clouded.a);
		}
	}
	color = dnc_shoulder(color);
	if (direction.y < 0.0) {
		// Objects are still lit by the ground from beneath.
		if (DNC_VIEW.w > 0.0 && !AT_CUBEMAP_PASS) {
			color = dnc_hazy_depths(color, direction, direction);
		} else {
			color = mix(DNC_GROUND.rgb, color, 1.0 / (1.0 + direction.y * (90.0 * direction.y - 4.0)));
		}
	}
	color = dnc_screened(color, beyond);

	if (AT_CUBEMAP_PASS) {
		vec4 indoors = DNC_INDOORS;
		color = mix(color, indoors.rgb, indoors.a);
	}
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It tonemaps the reflections too.
	color = dnc_before_tonemapper(color);
#else
	if (!AT_CUBEMAP_PASS) {
		color = dnc_before_tonemapper(color);
	}
#endif
	COLOR = dnc_output(dithered(color, FRAGCOORD.xy));
}
