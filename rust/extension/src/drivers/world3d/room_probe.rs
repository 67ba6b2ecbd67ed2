//! Darkens one room with a reflection probe that gives a flat colour. It exists only in the renderer.

use godot::classes::RenderingServer;
use godot::classes::rendering_server::ReflectionProbeAmbientMode;
use godot::prelude::*;
use scenery::plan::{Precision, RoomProbePlan, RoomShape};

use crate::convert::geometry::vector3;
use crate::convert::plain::color;
use crate::drivers::renderer::OwnedRid;

pub struct RoomProbe {
    /// It is dropped before the probe that it shows.
    instance: OwnedRid,
    probe: OwnedRid,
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
        let [instance, probe] = [instance, probe].map(|it| OwnedRid::new(it, &server));
        Self { instance, probe, shape: None, light: None }
    }

    pub fn fit(&mut self, shape: RoomShape, is_compatibility: bool) {
        if self.shape.replace(shape) == Some(shape) {
            return;
        }
        let (mut server, bounds) = (RenderingServer::singleton(), shape.bounds);
        let (size, edge) = shape.probe_box(is_compatibility);
        server.reflection_probe_set_size(self.probe.rid(), vector3(size));
        server.reflection_probe_set_blend_distance(self.probe.rid(), edge);
        let [x, y, z, w] = bounds.rotation.to_array();
        let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w));
        let origin = vector3(bounds.centre);
        server.instance_set_transform(self.instance.rid(), Transform3D::new(basis, origin));
    }

    pub fn shine(&mut self, plan: RoomProbePlan, precision: Precision) {
        if precision.update(&mut self.light, plan) {
            let mut server = RenderingServer::singleton();
            server.reflection_probe_set_ambient_color(self.probe.rid(), color(plan.color()));
            server.reflection_probe_set_intensity(self.probe.rid(), plan.intensity);
        }
    }
}
