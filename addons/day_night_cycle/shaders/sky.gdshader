// DayNightCycle's sky. It reads no TIME, POSITION or light, any of which would make Godot bake
// the reflections every frame.

shader_type sky;

#include "clouds.gdshaderinc"
#include "discs.gdshaderinc"
#include "stars.gdshaderinc"
#include "heavens.gdshaderinc"
#include "moons.gdshaderinc"
#include "moon_discs.gdshaderinc"
#include "below.gdshaderinc"
#include "effects.gdshaderinc"
#include "storm.gdshaderinc"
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

// The light of a moonless night, as one broad patch. It leans, so that each wall of a box differs.
vec3 night_glow(vec3 direction) {
	float facing = max(dot(direction, vec3(0.42, 0.866, 0.27)), 0.0);
	return DNC_NIGHT_GLOW.rgb * 3.5 * facing;
}

void sky() {
	vec3 direction = normalize(EYEDIR);
	float pixel_radians = max(sqrt(length(dFdx(direction)) * length(dFdy(direction))), 1e-6);
	vec4 sun = DNC_SUN;
	vec4 light = DNC_CLOUD_SUN;
	vec3 mirrored = vec3(direction.x, abs(direction.y), direction.z);
	float row = dnc_dome_row(mirrored);
	vec3 color = dnc_air(direction, sun.xyz, row) + dnc_halo(direction, sun.xyz, row);
	vec4 effects = DNC_EFFECTS;
	vec4 moon = vec4(0.0);
	if (effects.w > 0.0) {
		moon = DNC_MOON;
		color += dnc_moon_halo(direction, moon.xyz);
	}
	int moon_count = dnc_moon_count();
	// Some drivers run a loop once even if it has no turns, and only mask its result.
	if (moon_count > 0) {
		for (int i = 0; i < moon_count; i++) {
			color += dnc_halo_of_moon(i, dnc_moon_place(i), direction);
		}
	}

	// The share of what lies behind the clouds that shows.
	float open = 0.0;
	vec4 below = vec4(0.0);
	if (direction.y < 0.0) {
		below = DNC_BELOW;
		open = below.y;
	}
	vec4 storm = DNC_STORM;
	float above = clamp(0.5 + direction.y / pixel_radians, 0.0, 1.0);
	if (above > 0.0) {
		vec4 clouded = dnc_with_clouds_at(color, direction, vec2(0.0), light, pixel_radians);
		if (storm != vec4(0.0)) {
			clouded = dnc_with_storm(clouded, direction, light, storm, pixel_radians);
			if (storm.z > 0.0 && !AT_CUBEMAP_PASS) {
				clouded.rgb = dnc_with_rainbow(clouded.rgb, direction, sun.xyz, storm.z);
			}
			if (storm.w > 0.0 && !AT_CUBEMAP_PASS) {
				clouded.rgb += dnc_flash(clouded.rgb, direction, DNC_FLASH.xyz, storm.w);
			}
		}
		color = clouded.rgb;
		open = mix(open, clouded.a, above);
	}

	vec3 beyond = vec3(0.0);
	// In a reflection the lights stand for the discs, and stars would flicker.
	if (!AT_CUBEMAP_PASS) {
		color *= dnc_light_shafts(direction, sun.xyz, effects.y * (0.4 + 0.6 * open));
		vec3 in_air = vec3(0.0);
		if (effects.z * open > 0.001) {
			beyond = dnc_starlight(direction, row, pixel_radians);
			in_air = dnc_night_effects(direction, pixel_radians);
		}
		if (moon_count > 0 || distance(direction, sun.xyz) < 5.0 * sun.w || distance(direction, moon.xyz) < moon.w + 2.0 * pixel_radians) {
			// Under an open sky too, the sun and the moon have set when they are well below the horizon.
			float risen = smoothstep(-0.03, 0.0, direction.y);
			vec4 sunlight = dnc_sunlight(direction, sun, moon, pixel_radians);
			vec3 night = dnc_with_moon(beyond, direction, moon, pixel_radians);
			if (moon_count > 0) {
				for (int i = 0; i < moon_count; i++) {
					dnc_lay_moon(i, dnc_moon_place(i), direction, pixel_radians, night, sunlight);
				}
			}
			beyond = mix(beyond, night + sunlight.rgb, risen);
			color *= mix(1.0, sunlight.a, open * risen);
		}
		beyond = (beyond + in_air) * open;
	}
	color = dnc_shoulder(color);

	float fog_top = dnc_fog_top_beside_curtains(storm, light.w);
	float through = dnc_through_fog(direction.y, fog_top);
	if (direction.y < 0.0) {
		if (AT_CUBEMAP_PASS) {
			// Objects are lit by the ground from beneath.
			float nearness = 1.0 - 1.0 / (1.0 + direction.y * (90.0 * direction.y - 4.0));
			color = mix(color, DNC_GROUND.rgb, nearness);
			through = mix(through, 1.0, nearness);
		} else {
			vec4 seen = dnc_below(color, direction, light, below, fog_top);
			color = seen.rgb;
			through = seen.a;
		}
	}

	if (!AT_CUBEMAP_PASS) {
		color = dnc_with_glare(color, direction, sun, effects.x * open * smoothstep(0.0, 0.03, direction.y));
		color = dnc_before_tonemapper(dnc_screened(color, beyond));
	}
	// Fogged objects go through the tonemapper as they are, so the sky's fog must too.
	if (through < 1.0) {
		color = mix(dnc_fog_color(direction, light.xyz), color, through);
	}
	if (AT_CUBEMAP_PASS) {
		vec4 indoors = DNC_INDOORS;
		color = mix(color + night_glow(direction), indoors.rgb, indoors.a);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
		// It tonemaps the reflections too.
		color = dnc_before_tonemapper(color);
#endif
	}
	COLOR = dnc_output(dithered(color, FRAGCOORD.xy));
}
