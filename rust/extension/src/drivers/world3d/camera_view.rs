//! The sky, fog and ambient light of one more camera, which may be in a place of its own.

use cycle::Cycle;
use godot::classes::Camera3D;
use godot::prelude::*;
use scenery::baked_light::{self, Fill};
use scenery::{FlashGuard, Scenery, SceneryKey, SkyView, Timing, indoors};

use super::cameras::{self, position_of};
use super::environment::{Conditions, EnvironmentDriver, Holder};
use super::eye::Eye;
use super::fog::FogScene;
use crate::drivers::Claimant;
use crate::drivers::camera_layers::CameraLayers;
use crate::drivers::feed::{Feed, View};
use crate::drivers::nodes;

/// What the world's drive has decided for all cameras.
#[derive(Clone, Copy)]
pub struct SharedLight {
    pub fog_scene: FogScene,
    pub has_rooms: bool,
    pub fill: Option<Fill>,
}

pub struct CameraView {
    pub camera: Gd<Camera3D>,
    pub environment: Option<EnvironmentDriver>,
    layers: CameraLayers,
    eye: Eye,
    feed: Feed,
    flash_guard: FlashGuard,
    scenery: Option<Scenery>,
}

impl CameraView {
    /// `index` tells it from the cycle's other cameras.
    pub fn new(camera: Gd<Camera3D>, index: u8) -> Self {
        let (eye, feed, flash_guard) = Default::default();
        let layers = CameraLayers::new(index);
        Self { camera, environment: None, layers, eye, feed, flash_guard, scenery: None }
    }

    pub fn retarget(&mut self, holder: Holder, host: Claimant, replaces_sky: bool) {
        EnvironmentDriver::retarget(&mut self.environment, Some(holder), host, replaces_sky, false);
        // An author's sky shader has one material for all cameras, which the main feed sets.
        let own_sky = self.environment.iter().filter_map(EnvironmentDriver::sky_shader);
        self.feed.choose(own_sky.filter(|it| it.is_own), std::iter::empty());
    }

    pub fn observe(
        &mut self,
        scenario: Rid,
        (cycle, now): (&Cycle, Timing),
        view: &mut SkyView,
        has_changed: bool,
    ) {
        let position = || nodes::is_present(&self.camera).then(|| position_of(&self.camera));
        let viewpoint = self.layers.show(scenario, position, view);
        self.eye = Eye::new(view, || Some(self.camera.clone()));
        self.feed.move_eye(self.eye.position_km());
        let mut scenery = self.feed.observe(cycle, view, viewpoint, has_changed);
        self.flash_guard.smooth(&mut scenery, now);
        self.scenery = Some(scenery);
    }

    pub fn drive(&mut self, shared: SharedLight, main_feed: &Feed) {
        let (Some(driver), Some(scenery)) = (&mut self.environment, &self.scenery) else { return };
        let mut lighting = scenery.lighting;
        if shared.has_rooms {
            indoors::add_scattered_light(scenery, &mut lighting);
        }
        driver.lift_night_for_tonemapper(&mut lighting);
        shared.fill.inspect(|fill| _ = baked_light::move_ambient_to_fills(&mut lighting, *fill));
        let is_orthographic = cameras::is_orthographic(&self.camera);
        let fog_scene = shared.fog_scene.seen_by(|| Some(self.camera.clone()), &lighting);
        let mut view = View::new(&lighting);
        view.fog = driver.drive(&lighting, Conditions { is_orthographic, fog_scene }, main_feed);
        view.uses_agx = driver.uses_agx();
        driver.bake(self.feed.upload(scenery, view, false));
    }

    /// Only moves the sky. Returns false if a full update is needed.
    pub fn interpolate(&mut self, scenario: Rid, key: SceneryKey) -> bool {
        let position = || nodes::is_present(&self.camera).then(|| position_of(&self.camera));
        self.feed.move_eye(self.eye.position_km());
        let scenery =
            self.layers.are_current(scenario, position).then(|| self.feed.interpolate(key));
        scenery.flatten().inspect(|scenery| self.feed.write(scenery, false)).is_some()
    }

    pub fn restore(&mut self) {
        self.environment.iter_mut().for_each(EnvironmentDriver::restore);
        self.feed.release();
    }
}
