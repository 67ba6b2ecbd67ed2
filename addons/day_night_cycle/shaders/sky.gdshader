// DayNightCycle's sky. It reads no TIME, POSITION or light, any of which would make Godot bake
// the reflections every frame.

shader_type sky;

#include "clouds.gdshaderinc"
#include "discs.gdshaderinc"
#include "stars.gdshaderinc"

// The discs and the stars, as they shine through the air. `air` scales the sky in front of them.
vec3 heavens(vec3 direction, vec4 sun, vec4 moon, float row, float pixel_radians, inout float air) {
	vec3 color = vec3(0.0);
	vec4 stars = DNC_STARS;
	if (stars.x + stars.y > 0.0) {
		color = dnc_night(direction, stars, pixel_radians) * sqrt(dnc_clarity(row));
	}
	vec3 sunlight = vec3(0.0);
	if (distance(direction, sun.xyz) < 5.0 * sun.w) {
		vec4 disc = dnc_sun_disc(direction, sun, pixel_radians);
		sunlight = disc.rgb * disc.a + dnc_corona(direction, sun) * DNC_ECLIPSE.w;
	}
	if (distance(direction, moon.xyz) < moon.w + 2.0 * pixel_radians) {
		vec4 disc = dnc_moon_disc(direction, moon, pixel_radians);
		color = mix(color, disc.rgb, disc.a);
		sunlight *= 1.0 - disc.a * DNC_MOON_NORTH.w;
		// Inside the corona, the eye takes the moon for darker than the sky.
		air *= 1.0 - 0.85 * disc.a * DNC_ECLIPSE.w;
	}
	return color + sunlight;
}

// Half a step of the screen's or the buffer's precision, whichever is coarser.
vec3 dithered(vec3 color, vec2 pixel) {
	float noise = fract(dot(floor(pixel), vec2(0.75487767, 0.56984029))) - 0.5;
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
		float to_moon = dot(direction, moon.xyz);
		color += DNC_MOONLIGHT.rgb * (0.0014 * dnc_phase(to_moon, 0.93) + 0.008 * dnc_phase(to_moon, 0.6)) * (1.0 - DNC_CLOUD_SUN.w);
		vec4 clouded = dnc_with_clouds(color, direction);
		color = clouded.rgb;
		// In a reflection the lights stand for the discs, and stars would flicker.
		if (!AT_CUBEMAP_PASS && clouded.a > 0.001) {
			float air = 1.0;
			beyond = heavens(direction, sun, moon, row, pixel_radians, air) * clouded.a * above;
			color *= mix(1.0, air, clouded.a);
		}
	}
	color = dnc_shoulder(color);
	if (direction.y < 0.0) {
		color = mix(DNC_GROUND.rgb, color, 1.0 / (1.0 + direction.y * (90.0 * direction.y - 4.0)));
	}
	// Against a bright sky a disc screens rather than adds, and a setting sun keeps its own red.
	color *= mix(vec3(1.0), min(beyond / max(beyond.r, 1e-3), 1.0), 0.75 * smoothstep(0.3, 1.2, beyond.r));
	color += beyond * (1.0 - 0.6 * color);

	if (AT_CUBEMAP_PASS) {
		vec4 indoors = DNC_INDOORS;
		color = mix(color, indoors.rgb, indoors.a);
	}
	COLOR = dnc_output(dithered(color, FRAGCOORD.xy));
}
