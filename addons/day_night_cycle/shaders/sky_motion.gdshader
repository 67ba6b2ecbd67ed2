// Tells TAA how the sky moves on the screen. Godot takes the sky for still, so a turn of the camera
// would wipe out the stars and smear the clouds.
//
// This is a box round the camera, at the depth of the sky. The sky is drawn over it, and leaves
// only its motion vectors.

shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled, shadows_disabled;

void vertex() {
	POSITION = PROJECTION_MATRIX * vec4(mat3(VIEW_MATRIX) * VERTEX, 1.0);
	POSITION.z = 0.0;
	// Only TAA shakes the lens. Other cameras and probes of the world may draw no sky over the box.
	if (PROJECTION_MATRIX[2].xy == vec2(0.0)) {
		POSITION = vec4(2.0, 2.0, 0.0, 1.0);
	}
}

void fragment() {
	ALBEDO = vec3(0.0);
}
