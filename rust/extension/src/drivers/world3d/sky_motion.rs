//! Draws the unseen box that tells TAA how the sky moves. `sky_motion.gdshader` says how.

use godot::classes::rendering_server::{InstanceFlags, ShadowCastingSetting};
use godot::classes::{Material, RenderingServer};
use godot::prelude::*;

use crate::addon;
use crate::drivers::renderer::OwnedRid;

pub struct SkyMotion {
    /// It is dropped before its material.
    _instance: Option<OwnedRid>,
    _material: Option<Gd<Material>>,
}

impl SkyMotion {
    pub fn new(scenario: Rid) -> Self {
        // The engine's own error names the file, if an export has left it out.
        let material = try_load::<Material>(&addon::path("materials/sky_motion.tres")).ok();
        let instance = material.as_ref().map(|material| {
            let mut server = RenderingServer::singleton();
            let cube = server.get_test_cube();
            let instance = server.instance_create2(cube, scenario);
            server.instance_geometry_set_material_override(instance, material.get_rid());
            server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
            server.instance_geometry_set_flag(instance, InstanceFlags::USE_BAKED_LIGHT, false);
            server.instance_set_ignore_culling(instance, true);
            OwnedRid::new(instance, &server)
        });
        Self { _instance: instance, _material: material }
    }
}
