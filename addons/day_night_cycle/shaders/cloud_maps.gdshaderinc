// The maps that clouds are made from. They are apart from the cumulus, because Godot expands an
// include again for each file that names it, and several need only these.

#ifndef DNC_CLOUD_MAPS
#define DNC_CLOUD_MAPS

#include "frame.gdshaderinc"

group_uniforms fed_by_day_night_cycle;
uniform sampler2D dnc_cloud_field : hint_default_black, filter_linear, repeat_enable;
uniform sampler2D dnc_cloud_billows : hint_default_black, filter_linear, repeat_enable;
group_uniforms;

float dnc_field(vec2 p_place, vec4 p_weights) {
	return dot(textureLod(dnc_cloud_field, p_place, 0.0) - 0.5, p_weights);
}

#endif
