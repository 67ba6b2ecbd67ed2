//! A node's own copy of one of the addon's materials.

use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

/// `None` in a dedicated server's export that has only a placeholder for the file.
pub fn copy_of(material: &Gd<Material>) -> Option<Gd<ShaderMaterial>> {
    let shader = material.clone().try_cast::<ShaderMaterial>().ok()?.get_shader();
    let mut copy = ShaderMaterial::new_gd();
    copy.set_shader(shader.as_ref());
    Some(copy)
}

/// A uniform that is written only when its value changes, since a write makes the editor redraw.
pub struct Uniform<T> {
    name: StringName,
    written: Option<T>,
}

impl<T: Copy + PartialEq + ToGodot> Uniform<T> {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), written: None }
    }

    /// `materials` must be the same in each call.
    #[inline]
    pub fn set(&mut self, materials: &mut [Gd<ShaderMaterial>], value: T) {
        if self.written.replace(value) != Some(value) {
            for material in materials {
                material.set_shader_parameter(&self.name, &value.to_variant());
            }
        }
    }
}
