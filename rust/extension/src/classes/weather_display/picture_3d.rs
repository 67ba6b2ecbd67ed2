//! Draws the weather in a 3D world.

use std::sync::Arc;

use glam::Affine3A;

use godot::classes::RenderingServer;
use godot::prelude::*;
use scenery::weather_display::{Bolt, Drops3d};

use super::frame::DisplayFrame;
use super::observer::Observer;
use super::passes_3d::{Covering, FogBanks};
use super::rendering::{self, BoltMesh, DROPS_PER_BATCH};
use super::roofs_3d::{Need, Roofs3d};
use super::sky_feed::SkyFeed;
use crate::convert::geometry::{transform_3d, vector3};
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::renderer::{self, OwnedRid};
use crate::drivers::shader_mesh::{self, ScreenPass, ShaderMesh};
use crate::runtime::Runtime;

/// Lamps further from the camera light no drop that is large enough to show it.
const LAMP_REACH_METRES: f32 = 16.0;

/// It puts every place outside the cube.
const NO_CABIN: Affine3A = Affine3A { translation: glam::Vec3A::splat(2.0), ..Affine3A::ZERO };

pub struct Picture3d {
    /// It is drawn once, so that the driver compiles the mark for exempt meshes.
    warming_mark: Option<ScreenPass>,
    /// `None` without a window, where nothing can be drawn or read back.
    roofs: Option<Roofs3d>,
    passes: Option<(Covering, FogBanks)>,
    drops: Drops,
    bolt: BoltPicture,
}

impl Picture3d {
    pub fn new(node: &Node, observer: &Observer, runtime: &Arc<Runtime>) -> Option<Self> {
        let scenario = observer.space;
        let drops = Drops::new(OwnMaterial::load("drops_3d")?, scenario, runtime);
        let bolt = BoltPicture::new(OwnMaterial::load("bolt_3d")?, scenario);
        if renderer::is_headless() {
            return Some(Self { warming_mark: None, roofs: None, passes: None, drops, bolt });
        }
        let (covering, fog) =
            (Covering::new(scenario, runtime)?, FogBanks::new(scenario, runtime)?);
        let materials =
            [&drops.material, &bolt.material, &covering.pass.material].map(OwnMaterial::id);
        let roofs = Roofs3d::new(node, observer, materials.into(), runtime)?;
        Some(Self {
            warming_mark: None,
            roofs: Some(roofs),
            passes: Some((covering, fog)),
            drops,
            bolt,
        })
    }

    /// See [`Roofs3d::exposure`].
    #[inline]
    pub fn exposure(&self) -> f32 {
        self.roofs.as_ref().map_or(1.0, Roofs3d::exposure)
    }

    pub fn refresh_roofs(&mut self) {
        if let Some(roofs) = &mut self.roofs {
            roofs.refresh();
        }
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
        let open_share = self.exposure() * (1.0 - frame.indoor_share);
        if let Some((covering, fog)) = &mut self.passes {
            covering.show(frame, observer, runtime);
            fog.show(frame, open_share);
        }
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
            self.warming_mark = roofs.mark().filter(|_| frame.is_warming_up).and_then(|mark| {
                let material = OwnMaterial::copy_of(&mark.resource().clone().upcast())?;
                let mut pass = ScreenPass::new(observer.space, material);
                pass.mesh.set_visible(true);
                Some(pass)
            });
        }
        self.drops.show(frame, observer, self.roofs.as_ref(), runtime);
    }
}

/// The fields are dropped in order, so that the renderer never holds what has been freed.
struct Drops {
    feed: SkyFeed,
    instance: ShaderMesh,
    batches: OwnedRid,
    _mesh: OwnedRid,
    material: OwnMaterial,
    batch_count: u32,
    motion: Drops3d,
    amount: Uniform<Vector2>,
    drift: Uniform<Vector3>,
    air_velocity: Uniform<Vector3>,
    world_to_cabin: Uniform<Transform3D>,
    is_blurred: Uniform<bool>,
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
            feed: SkyFeed::new(&material, runtime),
            batch_count,
            motion: Drops3d::default(),
            amount: material.uniform("amount"),
            drift: material.uniform("drift"),
            air_velocity: material.uniform("air_velocity"),
            world_to_cabin: material.uniform("world_to_cabin"),
            is_blurred: material.uniform("is_blurred_over_frames"),
            material,
        }
    }

    #[inline]
    fn show(
        &mut self,
        frame: &DisplayFrame,
        observer: &mut Observer,
        roofs: Option<&Roofs3d>,
        runtime: &Runtime,
    ) {
        let count = Drops3d::count(&frame.weather, frame.drop_amount, frame.is_low_quality);
        let is_new = !self.instance.is_visible();
        self.instance.set_visible(count > 0.0 || frame.is_warming_up);
        self.feed.set_fed(self.instance.is_visible());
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
        let cabin = roofs.and_then(Roofs3d::world_to_cabin).unwrap_or(NO_CABIN);
        self.world_to_cabin.set(transform_3d(&cabin));
        if frame.count.is_poll() || is_new {
            self.is_blurred.set(observer.is_blurred_over_frames());
        }
    }
}

struct BoltPicture {
    instance: ShaderMesh,
    mesh: BoltMesh,
    material: OwnMaterial,
    foot: Uniform<Vector3>,
    brightness: Uniform<f32>,
    is_natural: Uniform<bool>,
    flashes: Uniform<bool>,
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
            is_natural: material.uniform("finds_ground"),
            flashes: material.uniform("flashes"),
            material,
        }
    }

    #[inline]
    fn show(&mut self, frame: &DisplayFrame) {
        let shown = frame.bolt.or(frame.is_warming_up.then_some(BoltMesh::UNSEEN));
        if let Some((bolt, brightness)) = shown {
            self.mesh.shape(bolt);
            self.foot.set(vector3(bolt.position));
            self.brightness.set(brightness);
            self.is_natural.set(bolt.is_natural);
            self.flashes.set(frame.flashes);
        }
        self.instance.set_visible(shown.is_some());
    }
}
