//! Draws rain, snow and bolts in a 3D world.

use std::sync::{Arc, Weak};

use godot::classes::RenderingServer;
use godot::prelude::*;
use scenery::weather_display::{Bolt, Drops3d};

use super::frame::DisplayFrame;
use super::observer::Observer;
use super::rendering::{self, BoltMesh, DROPS_PER_BATCH};
use super::roofs_3d::{Need, Roofs3d};
use crate::convert::geometry::vector3;
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::renderer::{self, OwnedRid};
use crate::drivers::shader_mesh::{self, ShaderMesh};
use crate::runtime::Runtime;

/// Lamps further from the camera light no drop that is large enough to show it.
const LAMP_REACH_METRES: f32 = 16.0;

pub struct Picture3d {
    /// `None` without a window, where nothing can be drawn or read back.
    roofs: Option<Roofs3d>,
    drops: Drops,
    bolt: BoltPicture,
}

impl Picture3d {
    pub fn new(node: &Node, observer: &Observer, runtime: &Arc<Runtime>) -> Option<Self> {
        let drops = Drops::new(OwnMaterial::load("drops_3d")?, observer.space, runtime);
        let bolt = BoltPicture::new(OwnMaterial::load("bolt_3d")?, observer.space);
        let roofs = match renderer::is_headless() {
            true => None,
            false => Some(Roofs3d::new(node, observer, drops.material.id(), runtime)?),
        };
        Some(Self { roofs, drops, bolt })
    }

    #[inline]
    pub fn has_roofs(&self) -> bool {
        self.roofs.is_some()
    }

    pub fn is_observer_under_roof(&self) -> bool {
        self.roofs.as_ref().is_some_and(Roofs3d::covers_observer)
    }

    #[inline]
    pub fn show(&mut self, frame: &DisplayFrame, observer: &mut Observer, runtime: &Runtime) {
        self.bolt.show(frame);
        self.drops.show(frame, observer, runtime);
        if frame.is_heard {
            observer.locate(runtime);
        }
        if let Some(roofs) = &mut self.roofs {
            let need = match frame.weather.density > 0.0 || frame.weather.is_ground_covered {
                true => Some(Need::Shown),
                false if frame.expects_drops => Some(Need::ShownSoon),
                false => frame.is_heard.then_some(Need::OnlyHeard),
            };
            if need.is_some() {
                observer.locate(runtime);
            }
            roofs.follow(need, frame, observer.position, runtime);
        }
    }
}

/// The fields are dropped in order, so that the renderer never holds what has been freed.
struct Drops {
    instance: ShaderMesh,
    batches: OwnedRid,
    _mesh: OwnedRid,
    material: OwnMaterial,
    runtime: Weak<Runtime>,
    is_fed: bool,
    batch_count: u32,
    motion: Drops3d,
    amount: Uniform<Vector2>,
    drift: Uniform<Vector3>,
    air_velocity: Uniform<Vector3>,
}

impl Drops {
    fn new(material: OwnMaterial, scenario: Rid, runtime: &Arc<Runtime>) -> Self {
        let (mesh, batch_count) =
            (shader_mesh::quads(DROPS_PER_BATCH), Drops3d::MOST.div_ceil(DROPS_PER_BATCH));
        let batches =
            rendering::multimesh(mesh.rid(), &vec![Transform3D::IDENTITY; batch_count as usize]);
        Self {
            instance: ShaderMesh::new(scenario, batches.rid(), &material, LAMP_REACH_METRES),
            batches,
            _mesh: mesh,
            runtime: Arc::downgrade(runtime),
            is_fed: false,
            batch_count,
            motion: Drops3d::default(),
            amount: material.uniform("amount"),
            drift: material.uniform("drift"),
            air_velocity: material.uniform("air_velocity"),
            material,
        }
    }

    #[inline]
    fn show(&mut self, frame: &DisplayFrame, observer: &mut Observer, runtime: &Runtime) {
        let count = Drops3d::count(&frame.weather, frame.drop_amount, frame.is_low_quality);
        self.set_fed(count > 0.0, runtime);
        self.instance.set_visible(count > 0.0 || frame.is_warming_up);
        if !self.instance.is_visible() {
            return self.motion.stop();
        }
        let batch_count = rendering::batches_for(count);
        if std::mem::replace(&mut self.batch_count, batch_count) != batch_count {
            RenderingServer::singleton()
                .multimesh_set_visible_instances(self.batches.rid(), batch_count as i32);
        }
        observer.locate(runtime);
        self.motion.advance(&frame.weather, observer.camera_position, frame.delta_seconds);
        self.instance.light_at(vector3(observer.camera_position.unwrap_or_default()));
        self.amount.set(Vector2::new(count, frame.weather.snow_share));
        self.drift.set(vector3(self.motion.drift()));
        self.air_velocity.set(vector3(self.motion.air_velocity()));
    }

    /// The cycle gives the material the sky's light only while drops fall, since that slows its tick.
    #[inline]
    fn set_fed(&mut self, is_fed: bool, runtime: &Runtime) {
        if std::mem::replace(&mut self.is_fed, is_fed) != is_fed {
            runtime.scene.attach_material(self.material.id(), is_fed);
        }
    }
}

impl Drop for Drops {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.upgrade() {
            self.set_fed(false, &runtime);
        }
    }
}

struct BoltPicture {
    instance: ShaderMesh,
    mesh: BoltMesh,
    _material: OwnMaterial,
    foot: Uniform<Vector3>,
    brightness: Uniform<f32>,
}

impl BoltPicture {
    fn new(material: OwnMaterial, scenario: Rid) -> Self {
        let mesh = BoltMesh::new();
        material.set("height_metres", Bolt::HEIGHT_METRES);
        Self {
            instance: ShaderMesh::new(scenario, mesh.mesh.rid(), &material, 1.0),
            mesh,
            foot: material.uniform("foot"),
            brightness: material.uniform("brightness"),
            _material: material,
        }
    }

    #[inline]
    fn show(&mut self, frame: &DisplayFrame) {
        let shown = frame.bolt.or(frame.is_warming_up.then_some(BoltMesh::UNSEEN));
        if let Some((bolt, brightness)) = shown {
            self.mesh.shape(bolt);
            self.foot.set(vector3(bolt.position));
            self.brightness.set(brightness);
        }
        self.instance.set_visible(shown.is_some());
    }
}
