// The wind at a place, for your own 3D or 2D shader. Places are in metres.
//
// Gusts run on real time, so they go on while the clock is paused. They keep to eight fixed tracks,
// and a turning wind fades from one to the next. Turning a track itself would sweep the gusts
// across distant places.
#ifndef DNC_WIND_GUSTS
#define DNC_WIND_GUSTS

#include "frame.gdshaderinc"

const float DNC_GUST_TRACKS = 8.0;

// An angle that goes round a whole number of times a minute, so it doesn't jump when TIME wraps.
float dnc_beat(float p_turns_a_minute) {
	return TAU * fract(fract(TIME / 60.0) * p_turns_a_minute);
}

// From -1 in a lull to 1 in a gust. They travel along the track at about 6 metres a second.
float dnc_gust_on(float p_track, vec2 p_place) {
	float l_angle = TAU * p_track / DNC_GUST_TRACKS;
	float l_along = dot(p_place, vec2(cos(l_angle), sin(l_angle)));
	float l_across = dot(p_place, vec2(-sin(l_angle), cos(l_angle)));
	// Their fronts are bent, so that a field shows patches and not stripes.
	vec3 l_bends = 1.6 * sin(l_across * vec3(0.11, 0.23, 0.43) + l_along * vec3(0.03, -0.05, 0.09) + vec3(0.0, 2.0, 4.0));
	vec3 l_beats = vec3(dnc_beat(7.0), dnc_beat(17.0), dnc_beat(38.0));
	return dot(sin(TAU * l_along / vec3(53.0, 21.0, 9.0) - l_beats + l_bends), vec3(0.42, 0.36, 0.22));
}

// The wind's metres a second on a canvas, or along X and Z. Indoors it is still.
vec2 dnc_wind_2d(vec2 p_place) {
	vec2 l_wind = DNC_WIND.xy * (1.0 - DNC_INDOORS.w);
	if (l_wind == vec2(0.0)) {
		return l_wind;
	}
	float l_track = atan(l_wind.y, l_wind.x) * DNC_GUST_TRACKS / TAU;
	float l_share = smoothstep(0.0, 1.0, fract(l_track));
	float l_gust = mix(dnc_gust_on(floor(l_track), p_place), dnc_gust_on(floor(l_track) + 1.0, p_place), l_share);
	// Two patterns that are mixed are weaker than either, which this makes up for.
	return l_wind * (1.0 + 0.65 * l_gust / length(vec2(l_share, 1.0 - l_share)));
}

// The wind's metres a second along X and Z, at a place in a 3D world.
vec2 dnc_wind(vec3 p_place) {
	return dnc_wind_2d(p_place.xz);
}

#endif
