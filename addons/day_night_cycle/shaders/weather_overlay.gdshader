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
	vec3 snow = SNOW;
	if (surface.snow > 0.0) {
		vec4 drifts = dnc_noise(mat2(vec2(0.5, 0.3), vec2(-0.55, 0.9)) * place.xz);
		vec4 crust = dnc_noise(place.xz * 3.1 + drifts.xy) - 0.5;
		slope += surface.snow * (0.22 * (drifts.xy - 0.5) + 0.06 * crust.xy);
		// Its hollows are bluish, which gives it form under a grey sky too.
		snow *= mix(vec3(0.84, 0.88, 0.95), vec3(1.04), drifts.z + 0.35 * crust.z);
	}
	// Water mirrors more at a slant, and hides more of what is under it.
	float slant = pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 3.0);
	float water = 0.42 * surface.wetness + surface.puddle * (0.2 + 0.36 * slant);
	ALPHA = mix(water, 1.0, surface.snow);
	ALBEDO = dnc_output(snow * surface.snow / max(ALPHA, 1e-3));
	NORMAL = normalize(NORMAL - mat3(VIEW_MATRIX) * vec3(slope.x, 0.0, slope.y));
	ROUGHNESS = mix(mix(0.28, 0.03, surface.puddle), 0.9, surface.snow);
	SPECULAR = mix(mix(0.7, 1.0, surface.puddle), 0.2, surface.snow);
}
