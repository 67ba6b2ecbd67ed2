// Rain and snow. Each drop repeats through the world at even steps, and a camera is shown the copy
// that is nearest to it. So drops keep their places, and are there at once wherever it goes.
// Its material has a high render priority, since water and glass are sorted by their middles.
shader_type spatial;
render_mode unshaded, blend_mix, depth_draw_never, cull_disabled, skip_vertex_transform;

#include "drops.gdshaderinc"

/** How many fall; the share that is snow. */
uniform vec2 amount;
/** How far the wind has carried them along X and Z, up to 768 m; seconds, up to 1280. */
uniform vec3 drift;
/** Relative to the camera. */
uniform vec3 air_velocity;

// At these speeds, each drop is back in its place when the seconds start again.
const float RAIN_METRES_PER_SECOND = 9.0;
const float SNOW_METRES_PER_SECOND = 1.2;
const float EXPOSURE_SECONDS = 0.036;
const float SPLASHES_A_SECOND = 3.5;

varying vec4 color;
// The place in the quad; the shape; its age.
varying vec4 look;

// From the camera to the nearest copy, in a box that reaches further ahead than behind.
vec3 nearest_copy(vec3 place, vec3 camera, vec3 lead, float box) {
	return (fract((place - lead) / box - fract(camera / box) + 0.5) - 0.5) * box + lead;
}

// No drop falls where the roofs are not known yet, which the map marks in green.
float landing_height(vec2 place) {
	vec3 texel = dnc_roof_texel(place);
	return texel.g - texel.r > 0.9 ? -DNC_NO_ROOF : dnc_height_of(texel);
}

void vertex() {
	int number = drop_number(INSTANCE_ID, VERTEX.x);
	vec2 corner = corner_place(VERTEX.y);
	vec4 luck = dnc_random(ivec2(number, 1));
	vec4 character = dnc_random(ivec2(number, 2));
	bool is_snow = luck.w < amount.y;
	bool is_splash = !is_snow && number % 8 == 7;
	vec3 camera = INV_VIEW_MATRIX[3].xyz;
	vec3 ahead = -INV_VIEW_MATRIX[2].xyz;
	float box = number % 8 == 0 ? 6.0 : (number % 8 < 4 || is_splash ? 16.0 : 48.0);
	vec3 lead = 0.35 * box * ahead;
	float alpha = clamp(amount.x - float(number), 0.0, 1.0);
	float fall_speed = is_snow ? SNOW_METRES_PER_SECOND : RAIN_METRES_PER_SECOND;
	float age = 0.0;
	vec3 relative;
	if (is_splash) {
		float time = drift.z * SPLASHES_A_SECOND + character.x;
		age = fract(time);
		lead = 0.4 * box * vec3(ahead.x, 0.0, ahead.z);
		relative = nearest_copy(dnc_random(ivec2(number, 3 + int(time))).xyz * box, camera, lead, box);
		relative.y = dnc_roof_height(camera.xz + relative.xz) + 0.025 - camera.y;
		lead.y = relative.y;
		alpha *= step(-200.0, relative.y);
	} else {
		vec3 travel = vec3(drift.x, -mod(fall_speed * drift.z, 768.0), drift.y);
		// In sixteenths, so that it is back in its place when the travel starts again.
		travel.y *= 1.0 + floor(character.x * 3.0 - 1.0) * (is_snow ? 0.25 : 0.0625);
		if (is_snow) {
			vec2 turns = floor(75.0 + 96.0 * character.yz) / 640.0;
			travel.xz += 0.22 * sin(TAU * (turns * drift.z + character.zw));
		}
		relative = nearest_copy(luck.xyz * box + travel, camera, lead, box);
		alpha *= step(landing_height(camera.xz + relative.xz), camera.y + relative.y);
	}
	vec3 to_edge = 0.5 - abs(relative - lead) / box;
	alpha *= smoothstep(0.0, 0.1, min(to_edge.x, min(to_edge.y, to_edge.z)));

	mat3 to_view = mat3(VIEW_MATRIX);
	vec3 centre = to_view * relative;
	bool is_flat = PROJECTION_MATRIX[3][3] == 1.0;
	vec3 sight = is_flat ? vec3(0.0, 0.0, -1.0) : normalize(centre);
	float pixel = (is_flat ? 2.0 : -2.0 * centre.z) / (abs(PROJECTION_MATRIX[1][1]) * min(VIEWPORT_SIZE.y, 900.0));
	alpha *= smoothstep(0.3, 1.0, -centre.z);
	float shape = is_splash ? (character.y < 0.6 ? CROWN : RING) : (is_snow ? FLAKE : STREAK);
	if (shape == RING) {
		centre += to_view * vec3(corner.x, 0.0, corner.y) * 0.09;
		alpha *= 0.32;
	} else if (shape == CROWN) {
		centre += (vec3(corner.x, 0.0, 0.0) + to_view[1] * (corner.y + 1.0)) * (0.03 + 0.03 * character.z);
		alpha *= 0.75;
	} else {
		vec3 trail = to_view * (air_velocity - vec3(0.0, fall_speed, 0.0)) * (is_snow ? 0.2 : 1.0) * -EXPOSURE_SECONDS;
		trail *= (0.6 + 0.8 * character.y) * pow(box / 16.0, 0.4);
		trail -= sight * dot(trail, sight);
		// Far ones stand for several, and none is thinner than a pixel.
		float radius = (is_snow ? 0.014 : 0.002) * (0.6 + 0.8 * character.w) * sqrt(box / 8.0);
		float shown = max(radius, (is_snow ? 1.2 : 0.9) * pixel);
		vec3 along = normalize(trail + vec3(0.0, 1e-6, 0.0));
		centre += cross(along, sight) * corner.x * shown + along * corner.y * shown + trail * (0.5 + 0.5 * corner.y);
		alpha *= (is_snow ? 0.95 : 0.35 + 0.5 * character.z) * pow(radius / shown, 0.45);
	}
	VERTEX = alpha > 0.004 ? centre : vec3(0.0, 0.0, 1.0);

	// Drops gather the light of the whole sky, and shine when the sun is behind them.
	vec4 light = DNC_CLOUD_SUN;
	float behind = pow(max(dot(normalize(relative), light.xyz), 0.0), 4.0);
	vec3 beam = (DNC_SUNLIGHT.rgb + DNC_MOONLIGHT.rgb) * (1.0 - 0.9 * light.w);
	vec3 lit = DNC_AMBIENT.rgb * (is_snow ? 2.1 : 2.0) + beam * (0.3 + 0.7 * behind) + vec3(0.4, 0.45, 0.6) * DNC_STORM.w;
	color = vec4(dnc_output(min(lit, vec3(1.0))), alpha * (1.0 - DNC_INDOORS.w));
	look = vec4(corner, shape, age);
}

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a * coverage(look.z, look.xy, look.w);
}
