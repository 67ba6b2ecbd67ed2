// Lays wetness, puddles and snow over any material, as its next pass or a mesh's overlay.
shader_type spatial;
render_mode blend_mix, depth_draw_never;

#include "../weather/covering.gdshaderinc"
#include "../weather/screen.gdshaderinc"

varying vec3 place;
varying vec3 facing;
varying flat vec2 whiteness;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = MODEL_NORMAL_MATRIX * NORMAL;
	whiteness = snow_albedo();
	vec2 weather = DNC_GROUND_WEATHER.xy;
	// In dry weather it covers no pixels.
	VERTEX *= float(weather.x + weather.y > 0.0);
}

void fragment() {
	float pixel_metres = length(fwidth(VERTEX));
	// DayNightWeather covers what is opaque, and leaves glass to this.
	highp vec3 seen = view_place(SCREEN_UV, DEPTH_AT(SCREEN_UV), INV_PROJECTION_MATRIX);
	if (dnc_is_covered && distance(seen, VERTEX) < 0.01 + 1.5 * pixel_metres) {
		discard;
	}
	float slant = pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 3.0);
	Coat coat = coat_of(DNC_GROUND_WEATHER, place, normalize(facing), 0.5 * pixel_metres, slant, whiteness, TIME);
	ALPHA = coat.alpha;
	ALBEDO = dnc_output(coat.albedo);
	NORMAL = mat3(VIEW_MATRIX) * coat.normal;
	ROUGHNESS = coat.roughness;
	METALLIC = coat.metallic;
	SPECULAR = 0.1;
}
