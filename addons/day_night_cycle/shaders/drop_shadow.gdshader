// Lays a sprite's outline on the ground, for DayNightShadows2D.
//
// A quad's origin is on the ground, and its -Y is up. It paints a darkened copy of the ground as it
// was before any shadow, so that two shadows in one place give the same colour as one.
shader_type canvas_item;
render_mode unshaded, skip_vertex_transform;

// The unit vector along which shadows fall.
uniform vec2 direction = vec2(0.0, -1.0);
uniform float length_per_height = 1.0;
uniform float max_length_pixels = 128.0;
// Its alpha is the strength.
uniform vec4 shade : source_color = vec4(0.0);
// A card seen from its edge has no shadow, so a lone one turns to the light.
uniform bool turns_to_light = true;
uniform sampler2D ground : hint_screen_texture, filter_nearest;

void vertex() {
	vec2 along_ground = MODEL_MATRIX[0].xy * VERTEX.x;
	float height = -VERTEX.y * length(MODEL_MATRIX[1].xy);
	if (turns_to_light) {
		vec2 upright = along_ground + MODEL_MATRIX[1].xy * VERTEX.y;
		// Of the two ways across, the one that keeps the sprite's right on the right.
		vec2 across = vec2(-direction.y, direction.x) * (direction.y > 0.0 ? -1.0 : 1.0);
		along_ground = across * upright.x;
		height = -upright.y;
	}
	float reach = min(abs(height) * length_per_height, max_length_pixels);
	// Without light there is no area left to paint.
	VERTEX = MODEL_MATRIX[3].xy + (along_ground + direction * reach) * sign(shade.a);
}

void fragment() {
	COLOR.rgb = textureLod(ground, SCREEN_UV, 0.0).rgb * mix(vec3(1.0), shade.rgb, shade.a);
}
