// The discs and the rings of a calendar's moons.
//
// Places are in a moon's radii: right, up, and toward the eye.

#ifndef DNC_MOON_DISCS
#define DNC_MOON_DISCS

#include "discs.gdshaderinc"
#include "moons.gdshaderinc"

// One size of a picture in the atlas. The library's moon_atlas.rs has the same layout.
vec3 dnc_moon_atlas_level(float p_cell, vec2 p_in_picture, float p_level) {
	float l_side = 512.0 / exp2(p_level);
	vec2 l_corner = vec2(mod(p_cell, 2.0), floor(p_cell / 2.0)) * vec2(768.0, 512.0);
	l_corner += p_level > 0.0 ? vec2(512.0, 512.0 - 2.0 * l_side) : vec2(0.0);
	return textureLod(dnc_moon_map, (l_corner + 0.5 + p_in_picture * (l_side - 1.0)) / vec2(1536.0, 2048.0), 0.0).rgb;
}

// A picture's cell in the atlas, or the addon's craters, which have the whole map if there is none.
vec3 dnc_moon_picture(float p_cell, vec2 p_face, float p_pixel_radii) {
	vec2 l_in_picture = 0.5 + vec2(0.5, -0.5) * p_face;
	float l_level = clamp(log2(256.0 * p_pixel_radii), 0.0, 5.99);
	vec3 l_color;
	if (DNC_AUTHORS_TEXTURES.x > 0.0) {
		float l_cell = p_cell < 0.0 ? 7.0 : p_cell;
		vec3 l_finer = dnc_moon_atlas_level(l_cell, l_in_picture, floor(l_level));
		l_color = mix(l_finer, dnc_moon_atlas_level(l_cell, l_in_picture, floor(l_level) + 1.0), fract(l_level));
	} else {
		// The craters are half as wide as a cell's picture.
		l_color = textureLod(dnc_moon_map, l_in_picture, max(l_level - 1.0, 0.0)).rgb;
	}
	return p_cell < 0.0 ? l_color * (l_color * 0.75 + 0.25) : dnc_from_srgb(l_color);
}

// A wave that fades to its mean where a pixel is too large to show it.
float dnc_resolved_wave(float p_place, float p_frequency, float p_pixel) {
	return sin(p_place * p_frequency) * (1.0 - smoothstep(1.0, 2.5, p_frequency * p_pixel));
}

// `p_normal` has the planet's axis as Y.
vec3 dnc_cloud_bands(vec3 p_normal, float p_pixel_radii) {
	float l_longitude = atan(p_normal.x, p_normal.z + 1e-6);
	float l_eddies = sin(9.0 * l_longitude + 31.0 * p_normal.y + 2.0 * sin(17.0 * l_longitude - 13.0 * p_normal.y));
	vec2 l_from_storm = vec2(l_longitude - 0.45, p_normal.y + 0.36) * vec2(5.5, 12.0);
	float l_storm = exp(-dot(l_from_storm, l_from_storm));
	float l_latitude = p_normal.y + 0.006 * l_eddies + 0.06 * sin(5.0 * p_normal.y + 1.0) - 0.1 * l_storm * l_from_storm.y;
	float l_belts = 0.55 * sin(15.0 * l_latitude + 0.6) + 0.3 * dnc_resolved_wave(l_latitude, 37.0, p_pixel_radii)
		+ 0.16 * dnc_resolved_wave(l_latitude, 83.0, p_pixel_radii) + 0.09 * dnc_resolved_wave(l_latitude, 191.0, p_pixel_radii);
	vec3 l_color = mix(vec3(0.34, 0.25, 0.21), vec3(0.66, 0.63, 0.58), clamp(0.56 + 0.52 * l_belts, 0.0, 1.0));
	l_color = mix(l_color, vec3(0.42, 0.22, 0.16), 0.75 * l_storm * l_storm);
	return mix(l_color, vec3(0.27, 0.28, 0.33), 0.8 * smoothstep(0.6, 1.0, abs(p_normal.y)));
}

// The share of light that the rings stop at a distance from the centre.
float dnc_ring_cover(float p_radius, float p_width, float p_pixel_radii) {
	float l_across = (p_radius - 1.0 - 0.22 * p_width) / (0.78 * p_width);
	float l_pixel = max(p_pixel_radii / (0.78 * p_width), 0.004);
	float l_edges = clamp(0.5 + min(l_across, 1.0 - l_across) / l_pixel, 0.0, 1.0);
	float l_gap = 1.0 - 0.05 / max(l_pixel, 0.055) * (1.0 - smoothstep(0.0, 0.012 + l_pixel, abs(l_across - 0.68) - 0.014));
	float l_lanes = 0.76 + 0.1 * dnc_resolved_wave(l_across, 23.0, l_pixel) + 0.07 * dnc_resolved_wave(l_across, 61.0, l_pixel)
		+ 0.06 * dnc_resolved_wave(l_across, 149.0, l_pixel);
	return l_edges * l_gap * l_lanes * (0.25 + 0.75 * smoothstep(0.12, 0.34, l_across)) * (1.0 - 0.3 * smoothstep(0.66, 0.74, l_across));
}

vec3 dnc_lit_globe(int p_moon, float p_picture, vec3 p_normal, vec3 p_axis, vec3 p_sun, float p_pixel_radii) {
	float l_sunward = dot(p_normal, p_sun);
	// The planet lights its night side.
	vec3 l_night = vec3(0.004, 0.005, 0.008) * (1.0 - 0.6 * p_sun.z) * smoothstep(0.001, 0.02, 1.0 + p_sun.z);
	if (p_picture < -1.5) {
		vec3 l_upright = vec3(p_normal.x, dot(p_normal, p_axis), dot(p_normal, vec3(0.0, -p_axis.z, p_axis.y)));
		float l_lit = smoothstep(-0.06, 0.3, l_sunward) * (0.2 + 0.8 * max(l_sunward, 0.0)) * (0.55 + 0.45 * sqrt(p_normal.z));
		return dnc_cloud_bands(l_upright, p_pixel_radii) * (1.15 * l_lit + 4.0 * l_night);
	}
	// Each moon shows the craters turned or mirrored, so that no two look alike.
	float l_turn = p_picture < 0.0 ? 2.1 * float(p_moon) : 0.0;
	vec2 l_face = mat2(vec2(cos(l_turn), sin(l_turn)), vec2(-sin(l_turn), cos(l_turn))) * p_normal.xy;
	l_face.x *= p_picture < 0.0 && p_moon % 2 == 0 ? -1.0 : 1.0;
	l_sunward = max(l_sunward, 0.0);
	float l_lit = min(2.0 * l_sunward / (l_sunward + p_normal.z + 0.02), 1.15);
	return dnc_moon_picture(p_picture, l_face, p_pixel_radii) * (l_lit + 2.0 * l_night);
}

// Lays one moon over the night sky and over the sun's light, which are kept apart.
void dnc_lay_moon(int p_moon, vec4 p_place, vec3 p_direction, float p_pixel_radians, inout vec3 p_night, inout vec4 p_sunlight) {
	vec4 l_shape = DNC_READ_HALF(DNC_FIRST_MOON + 4 * p_moon + 2);
	float l_reach = p_place.w * (1.0 + l_shape.x) + 2.0 * p_pixel_radians;
	if (p_place.w <= 0.0 || distance(p_direction, p_place.xyz) >= l_reach) {
		return;
	}
	vec3 l_right = normalize(cross(p_place.xyz, DNC_MOONS.xyz) + 1e-6);
	mat3 l_frame = mat3(l_right, cross(l_right, p_place.xyz), -p_place.xyz);
	vec2 l_face = (p_direction * l_frame).xy;
	float l_radius = distance(p_direction, p_place.xyz) / p_place.w;
	l_face *= l_radius / max(length(l_face), 1e-7);
	vec3 l_sun = DNC_MOON_PHASE.xyz * l_frame;
	float l_pixel_radii = p_pixel_radians / p_place.w;
	vec3 l_axis = vec3(0.0, cos(l_shape.y), abs(l_shape.y) < 0.01 ? 0.01 : sin(l_shape.y));
	vec4 l_rings = DNC_READ_HALF(DNC_FIRST_MOON + 4 * p_moon + 3);

	vec4 l_seen = vec4(0.0, 0.0, 0.0, dnc_inside(l_radius, l_pixel_radii));
	if (l_seen.a > 0.0) {
		vec2 l_inside = l_face / max(l_radius * (1.0 + 0.5 * l_pixel_radii), 1.0);
		vec3 l_normal = vec3(l_inside, sqrt(max(1.0 - dot(l_inside, l_inside), 0.0)));
		l_seen.rgb = dnc_lit_globe(p_moon, l_shape.z, l_normal, l_axis, l_sun, l_pixel_radii) * dnc_moon_look(p_moon).rgb * l_seen.a;
		float l_sun_height = dot(l_sun, l_axis);
		if (l_shape.x > 0.0 && dot(l_normal, l_axis) * l_sun_height < -1e-4) {
			float l_crossing = length(l_normal - l_sun * dot(l_normal, l_axis) / l_sun_height);
			l_seen.rgb *= 1.0 - 0.8 * l_rings.a * dnc_ring_cover(l_crossing, l_shape.x, l_pixel_radii / abs(l_sun_height));
		}
	}
	if (l_shape.x > 0.0) {
		vec3 l_point = vec3(l_face, -l_face.y * l_axis.y / l_axis.z);
		float l_distance = max(length(l_point), 1e-3);
		float l_pixel_across = l_pixel_radii * length(vec2(l_face.x, l_face.y / (l_axis.z * l_axis.z))) / l_distance;
		float l_cover = dnc_ring_cover(l_distance, l_shape.x, l_pixel_across) * l_rings.a * (l_point.z > 0.0 ? 1.0 : 1.0 - l_seen.a);
		float l_shadow = dot(l_point, l_sun) < 0.0 ? 1.0 - smoothstep(0.96, 1.04, length(cross(l_point, l_sun))) : 0.0;
		vec3 l_color = l_rings.rgb * (0.3 + 0.14 * l_sun.z) * (1.0 - 0.97 * l_shadow);
		l_seen = vec4(l_color, 1.0) * l_cover + l_seen * (l_point.z > 0.0 ? 1.0 - l_cover : 1.0);
	}
	p_night = p_night * (1.0 - l_seen.a) + l_seen.rgb * dnc_moon_through_air(p_direction);
	p_sunlight.rgb *= 1.0 - l_seen.a * l_shape.w;
	// Inside the corona, the eye takes the moon for darker than the sky.
	p_sunlight.a *= 1.0 - 0.7 * l_seen.a * l_shape.w * DNC_SOLAR_ECLIPSE.x;
}

#endif
