// The light across one of a bolt's ribbons. `across` is the side and the strength, as in its UV.
vec4 bolt_color(vec2 across, float height, float brightness) {
	// With MSAA, a pixel's middle may lie outside the ribbon.
	across = clamp(across, vec2(-1.0, 0.0), vec2(1.0));
	float away = abs(across.x);
	float core = 1.0 - smoothstep(0.02, 0.07 + 0.07 * across.y, away);
	float glow = 0.4 * pow(max(1.0 - away, 1e-4), 3.0) * across.y;
	float alpha = min(core * (0.35 + across.y) + glow, 1.0) * (1.0 - smoothstep(0.72, 1.0, height));
	return vec4(mix(vec3(0.6, 0.62, 1.0), vec3(1.0), core), alpha * min(1.6 * brightness, 1.0));
}
