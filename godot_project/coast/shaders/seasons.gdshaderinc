// The year's turn, for anything that grows. DayNightCycle writes the day_night_* uniforms.

uniform int day_night_season = 1;
uniform float day_night_season_progress = 0.5;
/** 1 where it is summer all year. */
uniform float tropical : hint_range(0.0, 1.0) = 0.0;

// The shares of spring, summer, autumn and winter. They cross over in about three weeks.
vec4 season_shares() {
	float seasons = float(day_night_season) + day_night_season_progress;
	vec4 from_middle = abs(mod(seasons - vec4(0.5, 1.5, 2.5, 3.5) + 2.0, 4.0) - 2.0);
	return mix(1.0 - smoothstep(0.38, 0.62, from_middle), vec4(0.0, 1.0, 0.0, 0.0), tropical);
}

vec3 by_season(vec3 spring, vec3 summer, vec3 autumn, vec3 winter) {
	vec4 shares = season_shares();
	return spring * shares.x + summer * shares.y + autumn * shares.z + winter * shares.w;
}
