// Lays wetness, puddles and snow over any material, as its next pass or a mesh's overlay.
shader_type spatial;
render_mode blend_mix, depth_draw_never;

#include "weather.gdshaderinc"

const vec3 SNOW = vec3(0.86, 0.88, 0.9);

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = MODEL_NORMAL_MATRIX * NORMAL;
	vec2 weather = DNC_GROUND_WEATHER.xy;
	// In dry weather it covers no pixels.
	VERTEX *= float(weather.x + weather.y > 0.0);
}

void fragment() {
	DncSurface surface = dnc_surface(place, normalize(facing));
	vec2 slope = vec2(0.0);
	if (surface.puddle > 0.0) {
		slope = 0.3 * surface.puddle * dnc_ripples(place.xz, TIME);
	}
	if (surface.snow > 0.0) {
		slope += 0.22 * surface.snow * (dnc_noise(place.xz * 1.1).xy - 0.5);
	}
	// Water mirrors more at a slant, and hides more of what is under it.
	float slant = pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 3.0);
	float water = 0.42 * surface.wetness + surface.puddle * (0.2 + 0.36 * slant);
	ALPHA = mix(water, 1.0, surface.snow);
	ALBEDO = dnc_output(SNOW * surface.snow / max(ALPHA, 1e-3));
	NORMAL = normalize(NORMAL - mat3(VIEW_MATRIX) * vec3(slope.x, 0.0, slope.y));
	ROUGHNESS = mix(mix(0.28, 0.03, surface.puddle), 0.9, surface.snow);
	SPECULAR = mix(mix(0.7, 1.0, surface.puddle), 0.2, surface.snow);
}
