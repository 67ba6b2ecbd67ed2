// Rain and snow. Each drop repeats through the world at even steps, and a camera is shown the copy
// that is nearest to it. So drops keep their places, and are there at once wherever it goes.
// Its material has a high render priority, since water and glass are sorted by their middles.
shader_type spatial;
render_mode shadows_disabled, specular_disabled, blend_mix, depth_draw_never, cull_disabled, skip_vertex_transform;

#include "drops.gdshaderinc"

/** How many fall; the share that is snow. */
uniform vec2 amount;
/** How far the wind has carried them along X and Z, up to 768 m; seconds, up to 1280. */
uniform vec3 drift;
/** Relative to the camera. */
uniform vec3 air_velocity;
/** Into a cube from -1 to 1, which is the room in the observer's vehicle. */
uniform mat4 world_to_cabin = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(2.0));
/** Whether the picture goes through TAA. */
uniform bool is_blurred_over_frames = false;

// At these speeds, each drop is back in its place when the seconds start again.
const float RAIN_METRES_PER_SECOND = 9.0;
const float SNOW_METRES_PER_SECOND = 1.2;
const float EXPOSURE_SECONDS = 0.036;
const float SPLASHES_A_SECOND = 3.5;

// The map doesn't hold the height of a tree's crown.
const float CANOPY_METRES = 6.0;
// TAA keeps a sixteenth of a new pixel, unless all the pixels round it are new too.
const float LEAST_PIXELS_UNDER_TAA = 2.4;
// An orthographic camera of this size shows drops at their true size.
const float TRUE_SIZE_METRES = 5.0;

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// It blends in sRGB, where a thin streak adds far less light to the dark.
const float LAMP_GAIN = 3.0;
#else
const float LAMP_GAIN = 0.8;
#endif

varying flat vec4 color;
// The shape; its age.
varying flat vec2 look;
varying vec2 quad_place;

// From the camera to the nearest copy, in a box that reaches further ahead than behind.
vec3 nearest_copy(vec3 place, vec3 camera, vec3 lead, float box) {
	return (fract((place - lead) / box - fract(camera / box) + 0.5) - 0.5) * box + lead;
}

// No drop falls where the roofs are not known yet, which the map marks in green.
float landing_height(vec2 place) {
	vec3 texel = dnc_roof_texel(place);
	return texel.g - texel.r > 0.9 ? -DNC_NO_ROOF : dnc_height_of(texel) + CANOPY_METRES * dnc_leaves_of(texel);
}

// An orthographic camera has no near or far, so its drops are spread evenly over its picture. They
// lie just in front of it, and repeat in its own plane.
vec3 across_picture(vec3 luck, vec2 moved, mat4 to_world, vec2 extent, float near_metres) {
	vec2 camera = (to_world[3].xyz * mat3(to_world)).xy;
	vec2 place = (fract(luck.xy + (moved - camera) / extent) - 0.5) * extent;
	return mat3(to_world) * vec3(place, -near_metres - 0.4 - 6.0 * luck.z * luck.z);
}

// Follows an orthographic camera's line of sight on to the ground.
vec3 on_ground(vec3 place, vec3 ahead) {
	float height = dnc_roof_height(place.xz);
	for (int turn = 0; turn < 2; turn++) {
		place += ahead * (max(height, place.y - 200.0) - place.y) / min(ahead.y, -0.05);
		height = dnc_roof_height(place.xz);
	}
	return place;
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
	mat3 to_view = mat3(VIEW_MATRIX);
	bool is_flat = PROJECTION_MATRIX[3][3] == 1.0;
	vec2 extent = 2.3 / abs(vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1]));
	float near_metres = -INV_PROJECTION_MATRIX[3][2] - INV_PROJECTION_MATRIX[2][2];
	float zoom = is_flat ? max(extent.y / TRUE_SIZE_METRES, 1.0) : 1.0;
	float box = number % 8 == 0 ? 6.0 : (number % 8 < 4 || is_splash ? 16.0 : 48.0);
	// A long lens has few drops near it in sight, and those would be huge.
	vec3 lead = (0.35 + clamp(0.3 * (abs(PROJECTION_MATRIX[1][1]) - 1.8), 0.0, 1.3)) * box * ahead;
	// A perspective camera sees about a quarter of them.
	float alpha = clamp(amount.x * (is_flat ? 0.3 : 1.0) - float(number), 0.0, 1.0);
	float fall_speed = is_snow ? SNOW_METRES_PER_SECOND : RAIN_METRES_PER_SECOND;
	vec3 velocity = to_view * (air_velocity - vec3(0.0, fall_speed, 0.0));
	float age = 0.0;
	vec3 relative;
	if (is_splash) {
		float time = drift.z * SPLASHES_A_SECOND + character.x;
		vec3 spot = dnc_random(ivec2(number, 3 + int(time))).xyz;
		age = fract(time);
		lead *= vec3(1.15, 0.0, 1.15);
		relative = is_flat
			? on_ground(camera + across_picture(spot, vec2(0.0), INV_VIEW_MATRIX, extent, near_metres), ahead) - camera
			: nearest_copy(spot * box, camera, lead, box);
		relative.y = dnc_roof_height(camera.xz + relative.xz) + 0.025 * zoom - camera.y;
		lead.y = relative.y;
		alpha *= step(-200.0, relative.y) * (1.0 - dnc_leaves_of(dnc_roof_texel(camera.xz + relative.xz)));
	} else {
		if (is_flat) {
			// From straight above they would stand still, so they always fall down the picture too.
			velocity.y = min(velocity.y, -0.6 * fall_speed);
			// Each lives briefly, so that none races when the camera turns.
			float lives_a_second = is_snow ? 0.25 : 2.5;
			float time = drift.z * lives_a_second + character.x;
			vec2 moved = velocity.xy * sqrt(zoom) * fract(time) / lives_a_second;
			moved.x += is_snow ? 0.15 * zoom * sin(TAU * (fract(time) + character.z)) : 0.0;
			relative = across_picture(dnc_random(ivec2(number, 3 + int(time))).xyz, moved, INV_VIEW_MATRIX, extent, near_metres);
			alpha *= smoothstep(0.5, 0.4, abs(fract(time) - 0.5));
		} else {
			vec3 travel = vec3(drift.x, -mod(fall_speed * drift.z, 768.0), drift.y);
			// In sixteenths, so that it is back in its place when the travel starts again.
			travel.y *= 1.0 + floor(character.x * 3.0 - 1.0) * (is_snow ? 0.25 : 0.0625);
			if (is_snow) {
				vec2 turns = floor(75.0 + 96.0 * character.yz) / 640.0;
				travel.xz += 0.22 * sin(TAU * (turns * drift.z + character.zw));
			}
			relative = nearest_copy(luck.xyz * box + travel, camera, lead, box);
		}
		alpha *= step(landing_height(camera.xz + relative.xz), camera.y + relative.y);
	}
	vec3 in_cabin = abs((world_to_cabin * vec4(camera + relative, 1.0)).xyz);
	alpha *= step(1.0, max(in_cabin.x, max(in_cabin.y, in_cabin.z)));

	vec3 centre = to_view * relative;
	if (!is_flat) {
		vec3 to_edge = 0.5 - abs(relative - lead) / box;
		alpha *= smoothstep(0.0, 0.1, min(to_edge.x, min(to_edge.y, to_edge.z))) * smoothstep(0.3, 1.0, -centre.z);
	}
	vec3 sight = is_flat ? vec3(0.0, 0.0, -1.0) : normalize(centre);
	float pixel = (is_flat ? 2.0 : -2.0 * centre.z) / (abs(PROJECTION_MATRIX[1][1]) * min(VIEWPORT_SIZE.y, 900.0));
	float shape = is_splash ? (character.y < 0.6 ? CROWN : RING) : (is_snow ? FLAKE : STREAK);
	if (shape == RING) {
		centre += to_view * vec3(corner.x, 0.0, corner.y) * 0.09 * sqrt(zoom);
		alpha *= 0.32;
	} else if (shape == CROWN) {
		centre += (vec3(corner.x, 0.0, 0.0) + to_view[1] * (corner.y + 1.0)) * (0.03 + 0.03 * character.z) * sqrt(zoom);
		alpha *= 0.75;
	} else {
		float spread = is_flat ? 12.0 : box;
		vec3 trail = velocity * (is_snow ? 0.2 : 1.0) * -EXPOSURE_SECONDS;
		trail *= (0.6 + 0.8 * character.y) * pow(spread / 16.0, 0.4) * pow(zoom, 0.7);
		trail -= sight * dot(trail, sight);
		// Far ones stand for several, and none is thinner than a pixel.
		float radius = (is_snow ? 0.014 : 0.002) * (0.6 + 0.8 * character.w) * sqrt(spread / 8.0) * pow(zoom, 0.85);
		float shown = max(radius, (is_snow ? 1.2 : 0.9) * pixel);
		alpha *= (is_snow ? 0.95 : 0.35 + 0.5 * character.z) * pow(radius / shown, 0.45);
		if (is_blurred_over_frames) {
			float widened = max(shown, LEAST_PIXELS_UNDER_TAA * pixel);
			alpha *= is_snow ? 1.0 : pow(shown / widened, 0.6);
			shown = widened;
		}
		vec3 along = normalize(trail + vec3(0.0, 1e-6, 0.0));
		centre += cross(along, sight) * corner.x * shown + along * corner.y * shown + trail * (0.5 + 0.5 * corner.y);
	}
	VERTEX = alpha > 0.004 ? centre : vec3(0.0, 0.0, 1.0);
	NORMAL = -sight;

	// Drops gather the light of the whole sky, and shine when the sun is behind them.
	vec4 light = DNC_CLOUD_SUN;
	float behind = pow(max(dot(sight, to_view * light.xyz), 0.0), 4.0);
	vec3 beam = (DNC_SUNLIGHT.rgb + DNC_MOONLIGHT.rgb) * (1.0 - 0.9 * light.w);
	vec3 lit = DNC_AMBIENT.rgb * (is_snow ? 2.1 : 2.0) + beam * (0.3 + 0.7 * behind) + vec3(0.4, 0.45, 0.6) * DNC_STORM.w;
	// They must stand out from a level that is lit for a tonemapper with a higher white.
	lit = min(lit, vec3(1.0)) * sqrt(max(DNC_LEVEL_LIGHT.z / 0.82, 1.0));
	color = vec4(lit, alpha * (1.0 - DNC_INDOORS.w));
	look = vec2(shape, age);
	quad_place = corner;
}

void fragment() {
	ALBEDO = vec3(1.0);
	IRRADIANCE = vec4(color.rgb, 1.0);
	// With MSAA, a pixel's middle may lie outside the quad.
	ALPHA = min(color.a * coverage(look.x, clamp(quad_place, -1.0, 1.0), look.y), 1.0);
}

// A drop sends a lamp's light every way, and most of it onward.
void light() {
	float onward = max(-dot(LIGHT, VIEW), 0.0);
	DIFFUSE_LIGHT += LIGHT_IS_DIRECTIONAL ? vec3(0.0) : LIGHT_COLOR / PI * ATTENUATION * LAMP_GAIN * (1.0 + 2.0 * onward * onward);
}
