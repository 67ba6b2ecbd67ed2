// A tree through the year. UV.x is 0 on wood, and a leaf's own number up to 1. UV.y is its shade.

shader_type spatial;
render_mode specular_disabled, cull_disabled;

#include "lighting.gdshaderinc"
#include "res://addons/day_night_cycle/shaders/wind.gdshaderinc"
#include "seasons.gdshaderinc"

uniform vec3 bark_color : source_color = vec3(0.38, 0.28, 0.22);
uniform vec3 spring_color : source_color = vec3(0.56, 0.72, 0.3);
uniform vec3 summer_color : source_color = vec3(0.3, 0.52, 0.22);
uniform vec3 autumn_color : source_color = vec3(0.9, 0.55, 0.15);

varying vec3 color;
varying vec3 rounded_normal;

void vertex() {
	vec3 place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	rounded_normal = mat3(MODELVIEW_MATRIX) * NORMAL;
	if (UV.x > 0.0) {
		float variety = fract(UV.x * 37.0);
		vec3 autumn = from_source_color(autumn_color) * vec3(1.0, 0.75 + 0.45 * variety, 1.0);
		color = by_season(from_source_color(spring_color), from_source_color(summer_color), autumn, autumn * 0.7);
		color *= (0.78 + 0.26 * UV.y) * (0.94 + 0.1 * variety);
		vec2 push = 0.02 * dnc_wind(place) * (1.0 + 0.6 * sin(TIME * vec2(2.3, 3.1) + place.yx * 1.5));
		VERTEX += vec3(push.x, 0.0, push.y) * mat3(MODEL_MATRIX);
		// Leaves fall, and come back, one by one.
		VERTEX *= step(UV.x, dot(season_shares(), vec4(0.92, 1.0, 0.8, 0.0)));
	} else {
		color = from_source_color(bark_color);
	}
}

void fragment() {
	ALBEDO = to_albedo(color);
	NORMAL = normalize(rounded_normal);
	ROUGHNESS = 1.0;
}
