// What a drop, a flake and a splash look like, in 3D and in 2D.
#include "../shaders/weather.gdshaderinc"

const float STREAK = 0.0;
const float FLAKE = 1.0;
const float CROWN = 2.0;
const float RING = 3.0;
const int DROPS_PER_BATCH = 256;

// Each instance of the mesh is one batch of quads.
int drop_number(int batch, float quad) {
	return batch * DROPS_PER_BATCH + int(quad);
}

// From -1 to 1 along each axis, for a corner from 0 to 3.
vec2 corner_place(float corner) {
	return vec2(mod(corner, 2.0), floor(corner / 2.0)) * 2.0 - 1.0;
}

// A streak's head is at a Y of -1. `age` is a splash's, from 0 to 1.
float coverage(float shape, vec2 place, float age) {
	if (shape < 0.5) {
		return (1.0 - place.x * place.x) * min(3.0 + 3.0 * place.y, 1.0) * min(0.7 - 0.7 * place.y, 1.0);
	}
	if (shape < 1.5) {
		return 1.0 - smoothstep(0.3, 1.0, length(place));
	}
	if (shape < 2.5) {
		// Droplets that fly up and out from the middle of the lower edge.
		vec2 away = vec2(abs(place.x), place.y + 1.0);
		float rise = age * (2.0 - 1.3 * age);
		float nearest = min(distance(away, vec2(0.75 * age, 1.1 * rise)), distance(away, vec2(0.28 * age, 1.9 * rise)));
		return (1.0 - smoothstep(0.04, 0.24, nearest)) * (1.0 - age * age);
	}
	return (1.0 - smoothstep(0.0, 0.2, abs(length(place) - 0.1 - 0.7 * sqrt(age)))) * (1.0 - age);
}
