//! Darkens one room with a reflection probe that gives a flat colour. It exists only in the renderer.

use glam::DVec3;
use godot::classes::RenderingServer;
use godot::classes::rendering_server::ReflectionProbeAmbientMode;
use godot::prelude::*;

use crate::convert::{linear, srgb};
use crate::drivers::rooms::RoomShape;

/// Compatibility doesn't fade a probe's light, so a wide edge would darken the ground outside.
const WIDEST_HARD_EDGE_METRES: f32 = 0.1;
/// At 0, the sky would be reflected.
const REFLECTION_INTENSITIES: [f64; 2] = [1e-4, 4.0];

pub struct RoomProbe {
    probe: Rid,
    instance: Rid,
    is_compatibility: bool,
    shape: Option<RoomShape>,
    light: Option<[DVec3; 2]>,
}

impl RoomProbe {
    pub fn new(scenario: Rid, is_compatibility: bool) -> Self {
        let mut server = RenderingServer::singleton();
        let probe = server.reflection_probe_create();
        server.reflection_probe_set_as_interior(probe, true);
        server.reflection_probe_set_ambient_mode(probe, ReflectionProbeAmbientMode::COLOR);
        // With nothing to draw, the capture is quick, and never goes out of date.
        server.reflection_probe_set_cull_mask(probe, 0);
        let instance = server.instance_create2(probe, scenario);
        Self { probe, instance, is_compatibility, shape: None, light: None }
    }

    pub fn fit(&mut self, shape: RoomShape) {
        if self.shape.replace(shape) == Some(shape) {
            return;
        }
        let (mut server, bounds) = (RenderingServer::singleton(), shape.bounds);
        let widest = if self.is_compatibility { WIDEST_HARD_EDGE_METRES } else { f32::INFINITY };
        let edge = shape.edge.min(widest);
        let size = (bounds.size + 2.0 * edge).max(glam::Vec3::splat(0.01));
        server.reflection_probe_set_size(self.probe, Vector3::from_array(size.into()));
        server.reflection_probe_set_blend_distance(self.probe, edge);
        let [x, y, z, w] = bounds.rotation.to_array();
        let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w));
        let origin = Vector3::from_array(bounds.centre.into());
        server.instance_set_transform(self.instance, Transform3D::new(basis, origin));
    }

    /// `ambient` is what the probe must give for the room to have `light`. Both are linear.
    pub fn shine(&mut self, light: DVec3, ambient: DVec3) {
        if self.light.replace([light, ambient]) == Some([light, ambient]) {
            return;
        }
        let (mut server, [r, g, b]) = (RenderingServer::singleton(), ambient.as_vec3().to_array());
        let color = if self.is_compatibility { Color::from_rgb(r, g, b) } else { srgb(ambient) };
        server.reflection_probe_set_ambient_color(self.probe, color);
        // The capture shows only the project's clear colour.
        let captured = f64::from(linear(server.get_default_clear_color()).max_element());
        let [least, most] = REFLECTION_INTENSITIES;
        let intensity = (light.element_sum() / 3.0 / captured.max(least)).clamp(least, most);
        server.reflection_probe_set_intensity(self.probe, intensity as f32);
    }
}

impl Drop for RoomProbe {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.free_rid(self.instance);
        server.free_rid(self.probe);
    }
}
