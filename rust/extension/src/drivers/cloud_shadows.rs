//! Lays the shadows of the clouds on a 3D world's own materials.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use scenery::Scenery;

use super::own_material::OwnMaterial;
use super::renderer;
use super::shader_mesh::ScreenPass;

pub struct CloudShadows {
    pass: ScreenPass,
    /// How often it is still to be drawn whatever the light, so that sunrise compiles no shader.
    warm_up_count: u8,
}

impl CloudShadows {
    /// `None` without a window, and if an export has left the material out.
    pub fn new(scenario: Rid) -> Option<Self> {
        let material = (!renderer::is_headless()).then(|| OwnMaterial::load("cloud_shadows"))??;
        Some(Self { pass: ScreenPass::new(scenario, material), warm_up_count: 4 })
    }

    /// It needs the sky's data.
    pub fn material(&self) -> Gd<ShaderMaterial> {
        self.pass.material.resource().clone()
    }

    pub fn apply(&mut self, scenery: &Scenery, camera: Option<Vector3>) {
        self.warm_up_count = self.warm_up_count.saturating_sub(1);
        self.pass.mesh.set_visible(scenery.has_cloud_shadows() || self.warm_up_count > 0);
        self.pass.mesh.light_at(camera.unwrap_or_default());
    }
}
