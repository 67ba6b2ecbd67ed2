//! Small tools for a game's own materials.

use godot::classes::{Material, RenderingServer, Shader, ShaderMaterial};
use godot::prelude::*;
use scenery::weather_display::ShaderTraits;

/// `None` for one of the engine's own kinds of material.
pub fn shader_of(material: &Gd<Material>) -> Option<Gd<Shader>> {
    material.clone().try_cast::<ShaderMaterial>().ok()?.get_shader()
}

pub fn traits_of(shader: &Gd<Shader>) -> ShaderTraits {
    ShaderTraits::of(&shader.get_code().to_string())
}

/// Gives the renderer the material's own next pass again.
pub fn restore_next_pass(material: &Gd<Material>) {
    let next = material.get_next_pass().map_or(Rid::Invalid, |it| it.get_rid());
    RenderingServer::singleton().material_set_next_pass(material.get_rid(), next);
}
