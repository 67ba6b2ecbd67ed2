// The shelters near the screen of a 2D game.

uniform int shelter_count = 0;
/** Two for each, which give a place's X and Y in a square from -0.5 to 0.5. */
uniform vec3 shelter_rows[32];

// 0 in a shelter, and 1 from `edge` pixels outside it.
float openness(vec2 place, float edge) {
	float open = 1.0;
	for (int index = 0; index < shelter_count; index++) {
		vec3 x = shelter_rows[2 * index];
		vec3 y = shelter_rows[2 * index + 1];
		vec2 local = vec2(dot(x, vec3(place, 1.0)), dot(y, vec3(place, 1.0)));
		vec2 outside = max(abs(local) - 0.5, 0.0) / vec2(length(x.xy), length(y.xy));
		open = min(open, smoothstep(0.0, edge, length(outside)));
	}
	return open;
}
