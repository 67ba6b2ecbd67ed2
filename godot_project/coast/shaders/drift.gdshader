// What the wind carries: petals in spring, and leaves in autumn.

shader_type spatial;
render_mode specular_disabled, cull_disabled;

#include "lighting.gdshaderinc"
#include "seasons.gdshaderinc"

varying vec3 color;

void vertex() {
	vec4 shares = season_shares();
	color = by_season(vec3(1.0, 0.8, 0.84), vec3(0.9, 0.7, 0.5), vec3(0.92, 0.5, 0.16), vec3(1.0));
	float number = float(INSTANCE_ID);
	float amount = dot(shares, vec4(0.25, 0.0, 0.25, 0.0));
	float flutter = sin(TIME * 3.0 + number);
	vec2 corner = VERTEX.xy * vec2(flutter, 1.0);
	corner *= step(fract(number * 0.618) + 0.001, amount);
	// Nothing comes from above the trees.
	corner *= smoothstep(4.0, 3.0, MODEL_MATRIX[3].y);
	VERTEX = mat3(INV_VIEW_MATRIX) * vec3(corner.x - corner.y, corner.x + corner.y, 0.0);
}

void fragment() {
	ALBEDO = to_albedo(color);
	NORMAL = VIEW_MATRIX[1].xyz;
	ROUGHNESS = 1.0;
}
