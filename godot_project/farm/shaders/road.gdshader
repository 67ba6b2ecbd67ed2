// A dirt track with a ragged edge, for a Line2D whose texture mode is Stretch.
shader_type canvas_item;

#include "ground.gdshaderinc"

const vec3 DIRT = vec3(0.90, 0.80, 0.62);
const vec3 TRODDEN_SNOW = vec3(0.84, 0.84, 0.89);

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	vec3 ragged = noise(place / 17.0);
	vec3 broad = noise(place / vec2(90.0, 44.0));
	vec3 color = day_night_season == WINTER ? TRODDEN_SNOW : DIRT;
	color *= 1.0 - 0.045 * smoothstep(0.55, 0.58, broad.x + 0.15 * ragged.y);

	vec3 pebble = scatter(place, 38.0, 9.0);
	float edge = length(pebble.xy * vec2(1.0, 1.5)) - 3.0 - 14.0 * pebble.z;
	color *= 1.0 - 0.15 * inside(edge) * step(pebble.z, 0.25) * smoothstep(-6.0, 1.0, pebble.y);

	float from_middle = abs(UV.y * 2.0 - 1.0) + 0.14 * ragged.x + 0.16 * broad.y;
	COLOR = vec4(fade_at_night(weathered(color, place, 1.0)), smoothstep(1.0, 0.96, from_middle));
}
