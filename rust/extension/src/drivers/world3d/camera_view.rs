//! The sky, fog and ambient light of one more camera, which may be in a place of its own.

use cycle::Cycle;
use godot::classes::Camera3D;
use godot::prelude::*;
use scenery::plan::{FogView, Ground, WorldFacts};
use scenery::{FlashGuard, Scenery, SceneryKey, SkyView, Timing};

use super::cameras;
use super::environment::EnvironmentDriver;
use super::eye::Eye;
use super::holder::EnvironmentHolder;
use crate::drivers::Claimant;
use crate::drivers::camera_layers::CameraLayers;
use crate::drivers::feed::{Feed, ShaderView};
use crate::drivers::writer::Writer;

pub struct CameraView {
    pub camera: Gd<Camera3D>,
    pub environment: Option<EnvironmentDriver>,
    layers: CameraLayers,
    eye: Eye,
    ground: Ground,
    feed: Feed,
    flash_guard: FlashGuard,
    scenery: Option<Scenery>,
}

impl CameraView {
    /// `index` tells it from the cycle's other cameras.
    pub fn new(camera: Gd<Camera3D>, index: u8) -> Self {
        let (eye, ground, feed, flash_guard) = Default::default();
        let layers = CameraLayers::new(index);
        Self { camera, environment: None, layers, eye, ground, feed, flash_guard, scenery: None }
    }

    pub fn retarget(&mut self, holder: EnvironmentHolder, claimant: Claimant, replaces_sky: bool) {
        EnvironmentDriver::retarget(
            &mut self.environment,
            Some(holder),
            claimant,
            replaces_sky,
            false,
        );
        // An author's sky shader has one material for all cameras, which the main feed sets.
        let own_sky = self.environment.iter().filter_map(EnvironmentDriver::sky_shader);
        self.feed.choose(own_sky.filter(|it| it.is_own), &[], std::iter::empty());
    }

    pub fn observe(
        &mut self,
        scenario: Rid,
        (cycle, now): (&Cycle, Timing),
        view: &mut SkyView,
        has_changed: bool,
    ) {
        let viewpoint =
            self.layers.show(scenario, || cameras::present_position(&self.camera), view);
        self.eye = Eye::new(view, || Some(self.camera.clone()));
        self.feed.move_eye(self.eye.position_km());
        let scenery = self.scenery.insert(self.feed.observe(cycle, view, viewpoint, has_changed));
        self.flash_guard.smooth(scenery, now);
    }

    /// `fog_view` has what holds for all cameras of the world.
    pub fn apply(
        &mut self,
        world: &WorldFacts,
        fog_view: FogView,
        main_feed: &Feed,
        writer: &mut Writer,
    ) {
        let (Some(driver), Some(scenery)) = (&mut self.environment, &self.scenery) else { return };
        if writer.has_new_facts() {
            driver.show(cameras::is_orthographic(&self.camera));
        }
        let lighting = world.view_light(scenery, &driver.facts).lighting;
        let fog_view = cameras::fog_view(fog_view, Some(&self.camera), &mut self.ground, &lighting);
        let plan = driver.apply(&lighting, fog_view, main_feed, writer);
        let view = ShaderView::new(&lighting, plan.fog.shown, driver.facts.tonemapper);
        driver.bake(self.feed.upload(scenery, view, false));
    }

    /// Only moves the sky. Returns false if the scenery must be worked out again.
    pub fn interpolate(&mut self, scenario: Rid, key: SceneryKey) -> bool {
        self.feed.move_eye(self.eye.position_km());
        if !self.layers.are_current(scenario, || cameras::present_position(&self.camera)) {
            return false;
        }
        let Some(scenery) = self.scenery.as_mut().filter(|_| self.feed.move_to(key)) else {
            return false;
        };
        self.feed.place_lights(scenery);
        self.feed.write_motion(scenery, false);
        true
    }

    pub fn restore(&mut self) {
        if let Some(mut driver) = self.environment.take() {
            driver.restore();
        }
        self.feed.release();
    }
}
