// A bolt of lightning, which turns to face the camera.
shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, cull_disabled, fog_disabled;

#include "../shaders/weather.gdshaderinc"
#include "bolt.gdshaderinc"

uniform vec3 foot;
uniform float height_metres;
uniform float brightness;
/** Whether the foot's height is only the observer's. */
uniform bool finds_ground = false;
uniform bool flashes = true;

const float GLOW_METRES = 7.0;

varying float height;
// The place in the glow at its foot, whose quad has a negative strength.
varying vec2 in_glow;

void vertex() {
	float ground = finds_ground ? dnc_roof_height(foot.xz) : DNC_NO_ROOF;
	vec3 away = vec3(foot.x, ground > DNC_NO_ROOF ? ground : foot.y, foot.z) - INV_VIEW_MATRIX[3].xyz;
	vec3 aside = normalize(vec3(-away.z, 0.0, away.x) + vec3(1e-4, 0.0, 0.0));
	vec3 place;
	height = VERTEX.y;
	in_glow = VERTEX.xy;
	if (UV.y < 0.0) {
		// It stands in front of the foot, or the ground would cut it off.
		float nearer = min(GLOW_METRES / max(length(away), 1e-3), 0.6);
		place = (away + mat3(INV_VIEW_MATRIX) * vec3(VERTEX.xy, 0.0) * GLOW_METRES * float(flashes)) * (1.0 - nearer);
	} else {
		// Its steps are even in the angle at which they are seen, so a near bolt forks in sight too.
		float range = 0.8 * length(away) + 2.0;
		float top_radians = atan(height_metres / range);
		float rise = tan(height * top_radians);
		// The foot of a distant bolt goes on below the land, whose height there isn't known.
		float below = 0.04 * max(length(away) - 200.0, 0.0);
		place = away + aside * VERTEX.x * range * top_radians * sqrt(1.0 + rise * rise) * 1.2;
		place.y += range * rise - below * (1.0 - height);
		place += aside * UV.x * (0.25 + 0.011 * length(place));
	}
	POSITION = PROJECTION_MATRIX * vec4(mat3(VIEW_MATRIX) * place, 1.0);
	// It shows beyond the camera's far plane too.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	POSITION.z = max(POSITION.z, -0.9999995 * POSITION.w);
#else
	POSITION.z = max(POSITION.z, 1e-7 * POSITION.w);
#endif
}

void fragment() {
	vec4 color = bolt_color(UV, height, brightness);
	if (UV.y < -0.5) {
		float squared = dot(in_glow, in_glow);
		color = vec4(0.8, 0.82, 1.0, min(brightness * 1.3 * max(1.0 - squared, 0.0) / (1.0 + 150.0 * squared + 12.0 * sqrt(squared)), 1.0));
	}
	ALBEDO = 1.3 * color.rgb;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It adds in sRGB, where a faint glow would be lost.
	ALPHA = UV.y < -0.5 ? pow(max(color.a, 1e-6), 0.6) : color.a;
#else
	ALPHA = color.a;
#endif
}
