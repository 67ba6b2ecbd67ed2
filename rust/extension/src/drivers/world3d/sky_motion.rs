//! Draws the unseen box that tells TAA how the sky moves. `sky_motion.gdshader` says how.

use godot::classes::{Material, RenderingServer};
use godot::prelude::*;

use crate::addon;
use crate::drivers::own_material::OwnMaterial;
use crate::drivers::shader_mesh::ShaderMesh;

pub struct SkyMotion {
    /// The box is dropped before its material.
    _drawn: Option<(ShaderMesh, OwnMaterial)>,
}

impl SkyMotion {
    pub fn new(scenario: Rid) -> Self {
        // The engine's own error names the file, if an export has left it out.
        let file = try_load::<Material>(&addon::path("materials/sky_motion.tres")).ok();
        let drawn = file.as_ref().and_then(OwnMaterial::copy_of).map(|material| {
            let cube = RenderingServer::singleton().get_test_cube();
            let mut mesh = ShaderMesh::new(scenario, cube, &material, 1.0);
            mesh.set_visible(true);
            (mesh, material)
        });
        Self { _drawn: drawn }
    }
}
