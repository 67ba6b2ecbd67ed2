//! Darkens one room with a reflection probe that gives a flat colour. It exists only in the renderer.

use godot::classes::RenderingServer;
use godot::classes::rendering_server::ReflectionProbeAmbientMode;
use godot::prelude::*;
use scenery::plan::{Precision, RoomProbePlan, RoomShape};

use crate::convert::plain::color;

pub struct RoomProbe {
    probe: Rid,
    instance: Rid,
    shape: Option<RoomShape>,
    light: Option<RoomProbePlan>,
}

impl RoomProbe {
    pub fn new(scenario: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let probe = server.reflection_probe_create();
        server.reflection_probe_set_as_interior(probe, true);
        server.reflection_probe_set_ambient_mode(probe, ReflectionProbeAmbientMode::COLOR);
        // With nothing to draw, the capture is quick, and never goes out of date.
        server.reflection_probe_set_cull_mask(probe, 0);
        let instance = server.instance_create2(probe, scenario);
        Self { probe, instance, shape: None, light: None }
    }

    pub fn fit(&mut self, shape: RoomShape, is_compatibility: bool) {
        if self.shape.replace(shape) == Some(shape) {
            return;
        }
        let (mut server, bounds) = (RenderingServer::singleton(), shape.bounds);
        let (size, edge) = shape.probe_box(is_compatibility);
        server.reflection_probe_set_size(self.probe, Vector3::from_array(size.into()));
        server.reflection_probe_set_blend_distance(self.probe, edge);
        let [x, y, z, w] = bounds.rotation.to_array();
        let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w));
        let origin = Vector3::from_array(bounds.centre.into());
        server.instance_set_transform(self.instance, Transform3D::new(basis, origin));
    }

    pub fn shine(&mut self, plan: RoomProbePlan, precision: Precision) {
        if precision.update(&mut self.light, plan) {
            let mut server = RenderingServer::singleton();
            server.reflection_probe_set_ambient_color(self.probe, color(plan.color()));
            server.reflection_probe_set_intensity(self.probe, plan.intensity);
        }
    }
}

impl Drop for RoomProbe {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.free_rid(self.instance);
        server.free_rid(self.probe);
    }
}
