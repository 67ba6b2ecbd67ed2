// A lighthouse's beam, on a cone whose top is at the lamp.

shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, fog_disabled;

uniform vec3 color : source_color = vec3(1.0, 0.88, 0.62);

void fragment() {
	// The side of a CylinderMesh takes the upper half of the UVs.
	float strength = pow(clamp(1.0 - 2.0 * UV.y, 0.0, 1.0) * abs(dot(NORMAL, VIEW)), 2.0);
	// With MSAA, a face seen edge-on gets a normal from far outside itself, and would sparkle.
	vec3 face_normal = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	strength *= smoothstep(0.1, 0.35, abs(dot(face_normal, VIEW)));
	ALBEDO = color;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALPHA = 0.4 * strength;
#else
	ALPHA = 0.25 * pow(strength, 1.5);
#endif
}
