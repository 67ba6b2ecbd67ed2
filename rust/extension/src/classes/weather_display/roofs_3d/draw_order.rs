//! Has materials with a depth pre-pass drawn before the pass that wets and whitens a level.
//!
//! They are solid to the eye, but Godot draws them among the transparent ones, and so over the snow.
//! Their new priority goes straight to the renderer, and the resources keep the author's.

use std::collections::{HashMap, HashSet};

use godot::classes::base_material_3d::{AlphaAntiAliasing, Transparency};
use godot::classes::{BaseMaterial3D, Material, RenderingServer};
use godot::prelude::*;

use super::materials::{restore_next_pass, shader_of, traits_of};
use crate::drivers::material_search::{materials_on, passes_from};
use crate::drivers::renderer;

const STEPS_PER_MATERIAL: usize = 3;
const STEPS_PER_SHADER: usize = 100;

#[derive(Default)]
pub struct DrawOrder {
    /// The nodes and the materials that have been looked at since [`Self::look_again`].
    seen: HashSet<InstanceId>,
    early: HashMap<InstanceId, EarlyMaterial>,
    /// Whether each of the shaders among those has a pre-pass, which takes a while to read.
    shaders: HashMap<InstanceId, bool>,
}

impl DrawOrder {
    /// Returns the steps that it took.
    pub fn note(&mut self, node: &Gd<Node>) -> usize {
        if !self.seen.insert(node.instance_id_unchecked()) {
            return 0;
        }
        let materials = materials_on(node);
        let (steps, shader_count) = (STEPS_PER_MATERIAL * materials.len(), self.shaders.len());
        for material in materials {
            let id = material.instance_id_unchecked();
            if !self.seen.insert(id) {
                continue;
            }
            if !self.has_depth_prepass(&material) {
                self.early.remove(&id);
            } else {
                self.early.entry(id).or_insert_with(|| EarlyMaterial::new(material)).send();
            }
        }
        steps + STEPS_PER_SHADER * (self.shaders.len() - shader_count)
    }

    fn has_depth_prepass(&mut self, material: &Gd<Material>) -> bool {
        if let Some(shader) = shader_of(material) {
            let read = || traits_of(&shader).has_depth_prepass;
            return *self.shaders.entry(shader.instance_id_unchecked()).or_insert_with(read);
        }
        material.clone().try_cast::<BaseMaterial3D>().is_ok_and(|it| match it.get_transparency() {
            Transparency::ALPHA_DEPTH_PRE_PASS => true,
            Transparency::ALPHA_SCISSOR | Transparency::ALPHA_HASH => {
                it.get_alpha_antialiasing() != AlphaAntiAliasing::OFF
            }
            _ => false,
        })
    }

    /// Nothing reports a material that is edited or assigned later.
    pub fn look_again(&mut self) {
        self.seen.clear();
        self.shaders.clear();
        // A material that only this holds belongs to a part of the level that is gone.
        self.early.retain(|_, it| {
            let is_own_last = it.solid_copy.as_ref().is_some_and(|(last, _)| *last == it.material);
            it.material.get_reference_count() > 1 + i32::from(is_own_last)
        });
    }
}

struct EarlyMaterial {
    material: Gd<Material>,
    /// Mobile has no pre-pass. There a copy with hard cut-outs follows the last pass, to leave the depth.
    solid_copy: Option<(Gd<Material>, Gd<BaseMaterial3D>)>,
}

impl EarlyMaterial {
    fn new(material: Gd<Material>) -> Self {
        let is_mobile = !renderer::is_forward_plus() && !renderer::is_compatibility();
        let standard = material.clone().try_cast::<BaseMaterial3D>().ok().filter(|_| is_mobile);
        let copy = standard.map(|it| {
            let mut copy = it.duplicate_resource();
            copy.set_next_pass(Gd::<Material>::null_arg());
            copy.set_transparency(Transparency::ALPHA_SCISSOR);
            copy.set_alpha_antialiasing(AlphaAntiAliasing::OFF);
            copy.set_alpha_scissor_threshold(0.99);
            copy
        });
        Self { solid_copy: passes_from(material.clone()).last().zip(copy), material }
    }

    fn send(&self) {
        let mut server = RenderingServer::singleton();
        server.material_set_render_priority(self.material.get_rid(), Material::RENDER_PRIORITY_MIN);
        if let Some((last, copy)) =
            self.solid_copy.as_ref().filter(|(last, _)| last.get_next_pass().is_none())
        {
            server.material_set_next_pass(last.get_rid(), copy.get_rid());
        }
    }
}

impl Drop for EarlyMaterial {
    fn drop(&mut self) {
        let priority = self.material.get_render_priority();
        RenderingServer::singleton()
            .material_set_render_priority(self.material.get_rid(), priority);
        if let Some((last, _)) = &self.solid_copy {
            restore_next_pass(last);
        }
    }
}
