//! The weather's passes over a 3D picture: wetness and snow on the level, and banks of fog.

use std::sync::Arc;

use godot::prelude::*;
use scenery::weather_display::Drops3d;

use super::frame::DisplayFrame;
use super::observer::Observer;
use super::sky_feed::SkyFeed;
use crate::convert::geometry::vector3;
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::shader_mesh::ScreenPass;
use crate::runtime::Runtime;

/// Lays wetness, puddles and snow on all that is opaque.
pub struct Covering {
    feed: SkyFeed,
    pub pass: ScreenPass,
}

impl Covering {
    pub fn new(scenario: Rid, runtime: &Arc<Runtime>) -> Option<Self> {
        let material = OwnMaterial::load_with_stencil("covering")?;
        Some(Self {
            feed: SkyFeed::new(&material, runtime),
            pass: ScreenPass::new(scenario, material),
        })
    }

    #[inline]
    pub fn show(&mut self, frame: &DisplayFrame, observer: &mut Observer, runtime: &Runtime) {
        let is_shown = frame.covers_surfaces && frame.weather.is_ground_covered;
        self.pass.mesh.set_visible(is_shown || frame.covers_surfaces && frame.is_warming_up);
        self.feed.set_fed(self.pass.mesh.is_visible());
        if is_shown {
            observer.locate(runtime);
            self.pass.mesh.light_at(vector3(observer.position));
        }
    }
}

pub struct FogBanks {
    feed: SkyFeed,
    pass: ScreenPass,
    /// The wind carries them as it does the drops.
    motion: Drops3d,
    drift: Uniform<Vector3>,
    density: Uniform<f32>,
}

impl FogBanks {
    pub fn new(scenario: Rid, runtime: &Arc<Runtime>) -> Option<Self> {
        let material = OwnMaterial::load("fog_banks")?;
        Some(Self {
            feed: SkyFeed::new(&material, runtime),
            motion: Drops3d::default(),
            drift: material.uniform("drift"),
            density: material.uniform("density"),
            pass: ScreenPass::new(scenario, material),
        })
    }

    /// `open_share` is 0 for an observer who is indoors or underground.
    #[inline]
    pub fn show(&mut self, frame: &DisplayFrame, open_share: f32) {
        let density = if frame.is_low_quality { 0.0 } else { frame.weather.fog_banks * open_share };
        self.pass.mesh.set_visible(density > 0.0 || frame.is_warming_up);
        self.feed.set_fed(self.pass.mesh.is_visible());
        if density > 0.0 {
            self.motion.advance(&frame.weather, None, frame.delta_seconds);
            self.drift.set(vector3(self.motion.drift()));
            self.density.set(density);
        }
    }
}
