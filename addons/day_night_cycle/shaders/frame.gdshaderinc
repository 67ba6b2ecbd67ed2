// What DayNightCycle tells a shader about this frame. Colours are linear, directions are in the
// world, and all is zero until a node feeds the material.
//
// It comes as a texture because writing a uniform makes Godot bake the sky's reflections again.
//
// In every include, parameters start with p_ and locals with l_. Forward+ and Mobile would put a
// game's uniform of the same name in their place.

#ifndef DNC_FRAME
#define DNC_FRAME

group_uniforms fed_by_day_night_cycle;
uniform highp sampler2D dnc_frame : hint_default_transparent, filter_nearest, repeat_disable;
group_uniforms;

const float DNC_FRAME_WIDTH = 73.0;

// An unfed texture is 4 texels wide. Sampling clamps to that, where texelFetch would be undefined.
vec4 dnc_frame_texel(float p_index) {
	float l_column = (p_index + 0.5) / DNC_FRAME_WIDTH;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// Many phones have only half floats here, so a second row holds what the first rounds off.
	return textureLod(dnc_frame, vec2(l_column, 0.25), 0.0) + textureLod(dnc_frame, vec2(l_column, 0.75), 0.0) / 2048.0;
#else
	return textureLod(dnc_frame, vec2(l_column, 0.5), 0.0);
#endif
}

#define DNC_READ(index) dnc_frame_texel(float(index))
// Half the work on Compatibility, for values that need only a half float's precision.
#define DNC_READ_HALF(index) textureLod(dnc_frame, vec2((float(index) + 0.5) / DNC_FRAME_WIDTH, 0.25), 0.0)

// The library is built from these lines. Their numbers may change, so read a texel by its name.

// The sun and the moon.
#define DNC_SUN DNC_READ(0) // Toward the drawn disc; its radius in radians.
#define DNC_SUN_DISC DNC_READ(1) // Its colour; its flattening.
#define DNC_MOON DNC_READ(2)
#define DNC_MOON_DISC DNC_READ(3)
#define DNC_MOON_NORTH DNC_READ(4) // Up on its face.
#define DNC_MOON_PHASE DNC_READ(5) // From it toward the sun; earthshine.
#define DNC_ECLIPSE DNC_READ(6) // The centre and the radius of the Earth's umbra, in moon radii.
#define DNC_SOLAR_ECLIPSE DNC_READ_HALF(7) // The corona; 1 if the moon can hide the sun.

// The light.
#define DNC_SUNLIGHT DNC_READ(8) // Above the clouds.
#define DNC_MOONLIGHT DNC_READ_HALF(9) // Above the clouds.
#define DNC_AMBIENT DNC_READ_HALF(10)
#define DNC_NIGHT_GLOW DNC_READ_HALF(11) // The ambient light that a moonless sky gives from high up.
#define DNC_INDOORS DNC_READ(12) // Its ambient light; indoor_blend.

// The night sky.
#define DNC_TO_GALAXY DNC_READ(13) // A quaternion.
#define DNC_STARS DNC_READ(14) // Stars; Milky Way; twinkle; its seconds, from 0 to 60.
#define DNC_FIRST_PLANET 15 // Five of: a galactic direction; 7 minus the magnitude.
#define DNC_NIGHT DNC_READ_HALF(20) // The brightness of the aurora; that of a shooting star.
#define DNC_AURORA DNC_READ_HALF(21) // Its colour; the angle from X toward Z of the pole.
#define DNC_SHOOTING_STAR DNC_READ(22) // Its head's and its tail's X and Z, over Y.

// The clouds.
#define DNC_CLOUD_DRIFT DNC_READ(23) // The field's offset; the billows'.
#define DNC_CLOUD_MIX DNC_READ(24) // The weights of the field's four maps.
#define DNC_CLOUD_SHAPE DNC_READ(25) // Threshold; density; repeats a kilometre; roughness.
#define DNC_CLOUD_SUN DNC_READ(26) // Toward what lights the clouds; how overcast it is.
#define DNC_CLOUD_LIGHT DNC_READ(27) // That light.
#define DNC_CLOUD_SHADE DNC_READ(28) // Their shaded colour.
#define DNC_CLOUD_SHADOW DNC_READ_HALF(29) // How far their shadows are replaced by a mean; that mean light; their scale, if the cycle draws them.
#define DNC_CIRRUS DNC_READ_HALF(30) // Its light; its amount.
#define DNC_CIRRUS_DRIFT DNC_READ(31) // Its offset along X and Z.

// The fog.
#define DNC_FOG DNC_READ(32) // The colour of an author's fog; how far it hides the sky.
#define DNC_FOG_LIGHT DNC_READ_HALF(33) // The fog's colour; the sine of the altitude up to which it hides the sky.
#define DNC_FOG_GLOW DNC_READ_HALF(34) // What it gains straight toward DNC_CLOUD_SUN.
#define DNC_FOG_DENSITY DNC_READ(35) // Its extinction a metre; the mist's top; the mist's extinction a metre of depth.

// The ground and the weather.
#define DNC_GROUND DNC_READ(36) // Its colour.
#define DNC_BELOW DNC_READ(37) // The shares of cloud sea and of sky below the horizon.
#define DNC_GROUND_WEATHER DNC_READ_HALF(38) // Wetness; the snow's depth in metres; how hard it rains; the snow's cover.
#define DNC_STORM DNC_READ_HALF(39) // Storm clouds; curtains of rain; a rainbow; a flash of lightning.
#define DNC_FLASH DNC_READ_HALF(40) // Toward that flash.
#define DNC_WIND DNC_READ_HALF(41) // Its metres a second along X and Z; how much of a gale it is.
#define DNC_SEASON DNC_READ(42) // Seasons since spring began; how strongly plants show them; how far water has frozen.

// How the picture is drawn.
#define DNC_LEVEL_LIGHT DNC_READ_HALF(43) // The luminance of the level's beam, of its ambient light, and of what shows as white; its shadows' opacity.
#define DNC_VIEW DNC_READ_HALF(44) // 1 under AgX; 1 at QUALITY_LOW.
#define DNC_EYE DNC_READ(45) // How far cloud_parallax has moved the eye, in km along X and Z; its exposure, or 0.
#define DNC_EFFECTS DNC_READ_HALF(46) // Glare; light shafts; 1 if stars show; 1 if the moon is up.
#define DNC_AUTHORS_TEXTURES DNC_READ_HALF(47) // 1 if an author's texture is bound for the moon; for the night sky.

// A calendar's moons. They come last, so that a sky without any skips them.
#define DNC_FIRST_MOON 48 // Six of four: its place; its look; ring width, tilt, picture, 1 if it hides the sun; ring colour.
#define DNC_MOONS DNC_READ_HALF(72) // Their north; how many are drawn.

// Games may use this to make their own shaders lighter too.
bool dnc_is_low_quality() {
	return DNC_VIEW.y > 0.0;
}

// For an author's texture, which takes the place of one that holds no sRGB.
vec3 dnc_from_srgb(vec3 p_color) {
	return pow(max(p_color, 1e-6), vec3(2.2));
}

// Compatibility reads a shader's colours as sRGB, through a cubic fit that this inverts.
vec3 dnc_output(vec3 p_color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	const vec3 L_FIT = vec3(0.305306011, 0.682171111, 0.012522878);
	// Solved as a quadratic, with a guess for the cubic term, and then one step of Newton's method.
	vec3 l_square = L_FIT.y + L_FIT.x * sqrt(p_color);
	vec3 l_x = 2.0 * p_color / (L_FIT.z + sqrt(L_FIT.z * L_FIT.z + 4.0 * l_square * p_color));
	l_x -= (l_x * (l_x * (l_x * L_FIT.x + L_FIT.y) + L_FIT.z) - p_color) / (l_x * (3.0 * l_x * L_FIT.x + 2.0 * L_FIT.y) + L_FIT.z);
	return max(l_x, vec3(0.0));
#else
	return p_color;
#endif
}

#endif
