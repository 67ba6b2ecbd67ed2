// Grass and flowers in the wind. UV.x rises from root to tip, and UV.y is 1 on a petal.

shader_type spatial;
render_mode specular_disabled, cull_disabled;

#include "lighting.gdshaderinc"
#include "res://addons/day_night_cycle/shaders/weather.gdshaderinc"
#include "res://addons/day_night_cycle/shaders/wind.gdshaderinc"
#include "turf.gdshaderinc"

varying vec3 color;
varying vec3 up;

void vertex() {
	vec3 root = MODEL_MATRIX[3].xyz;
	vec4 shares = season_shares();
	float luck = scramble(root.xz * 31.0);

	vec3 petal = blotches(root.xz * 0.3) + 0.3 * luck > 0.65
		? by_season(vec3(0.98, 0.82, 0.3), vec3(0.9, 0.3, 0.22), vec3(0.66, 0.42, 0.7), vec3(0.5))
		: by_season(vec3(0.98, 0.96, 0.92), vec3(0.62, 0.62, 0.95), vec3(0.9, 0.6, 0.2), vec3(0.5));
	vec3 blade = turf_srgb(root.xz) * (0.95 + UV.x * (0.1 + 0.22 * luck));
	// Snow buries most tufts, and the rest stick out as straw.
	float snow = dnc_ground(root.xz).snow;
	color = mix(mix(blade, vec3(0.72, 0.66, 0.52), snow), petal, UV.y);

	float blooming = dot(shares, vec4(1.0, 0.8, 0.25, 0.0));
	float standing = UV.y > 0.5 ? blooming * (1.0 - snow) : 1.0 - 0.85 * snow;
	vec2 push = 0.014 * UV.x * dnc_wind(root) * (1.0 + 0.6 * sin(TIME * 3.6 + root.x * 0.5 + root.z * 0.8));
	VERTEX += vec3(push.x, 0.0, push.y) * mat3(MODEL_MATRIX);
	VERTEX *= step(luck + 0.001, standing);
	up = VIEW_MATRIX[1].xyz;
}

void fragment() {
	ALBEDO = to_albedo(color);
	NORMAL = up;
	ROUGHNESS = 1.0;
}
