//! Has materials with a depth pre-pass drawn before the pass that wets and whitens a level.
//!
//! They are solid to the eye, but Godot draws them among the transparent ones, and so over the snow.
//! Their new priority goes straight to the renderer, and the resources keep the author's.

use std::collections::{HashMap, HashSet};

use godot::classes::base_material_3d::{AlphaAntiAliasing, Transparency};
use godot::classes::{BaseMaterial3D, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use scenery::weather_display::ShaderTraits;

use crate::drivers::material_search::materials_on;

const STEPS_PER_MATERIAL: usize = 3;

#[derive(Default)]
pub struct DrawOrder {
    /// The nodes and the materials that have been looked at since [`Self::look_again`].
    seen: HashSet<InstanceId>,
    early: HashMap<InstanceId, Gd<Material>>,
}

impl DrawOrder {
    /// Returns the steps that it took.
    pub fn note(&mut self, node: &Gd<Node>) -> usize {
        if !self.seen.insert(node.instance_id_unchecked()) {
            return 0;
        }
        let materials = materials_on(node);
        let steps = STEPS_PER_MATERIAL * materials.len();
        for material in materials {
            let id = material.instance_id_unchecked();
            if !self.seen.insert(id) {
                continue;
            }
            if has_depth_prepass(&material) {
                set_priority(&material, Material::RENDER_PRIORITY_MIN);
                self.early.insert(id, material);
            } else if self.early.remove(&id).is_some() {
                set_priority(&material, material.get_render_priority());
            }
        }
        steps
    }

    /// Nothing reports a material that is edited or assigned later.
    pub fn look_again(&mut self) {
        self.seen.clear();
        self.early.retain(|_, material| material.get_reference_count() > 1);
    }
}

impl Drop for DrawOrder {
    fn drop(&mut self) {
        for material in self.early.values() {
            set_priority(material, material.get_render_priority());
        }
    }
}

fn set_priority(material: &Gd<Material>, priority: i32) {
    RenderingServer::singleton().material_set_render_priority(material.get_rid(), priority);
}

/// The traits of a material's shader, if it is a game's own.
pub fn traits_of(material: &Gd<Material>) -> Option<ShaderTraits> {
    let shader = material.clone().try_cast::<ShaderMaterial>().ok()?.get_shader()?;
    Some(ShaderTraits::of(&shader.get_code().to_string()))
}

fn has_depth_prepass(material: &Gd<Material>) -> bool {
    let Ok(standard) = material.clone().try_cast::<BaseMaterial3D>() else {
        return traits_of(material).is_some_and(|it| it.has_depth_prepass);
    };
    match standard.get_transparency() {
        Transparency::ALPHA_DEPTH_PRE_PASS => true,
        Transparency::ALPHA_SCISSOR | Transparency::ALPHA_HASH => {
            standard.get_alpha_antialiasing() != AlphaAntiAliasing::OFF
        }
        _ => false,
    }
}
