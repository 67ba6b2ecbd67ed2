//! Darkens the rooms of a 3D world that are nearest to its cameras.

use glam::DVec3;
use godot::classes::environment::AmbientSource;
use godot::classes::rendering_server::{EnvironmentAmbientSource, EnvironmentReflectionSource};
use godot::classes::{Camera3D, Environment, RenderingServer};
use godot::prelude::*;
use scenery::{SkyView, indoors};
use sky::Lighting;

use super::cameras::position_of;
use super::room_probe::RoomProbe;
use crate::convert::linear;
use crate::drivers::renderer;
use crate::drivers::rooms::Rooms;

/// The engine has room for 64 probes, which a level's own must share.
const ROOMS_PER_CAMERA: usize = 16;
/// At a share of 0, Compatibility would ignore every probe's ambient light.
const LEAST_SKY_SHARE: f32 = 0.004;

pub struct Indoors {
    scenario: Rid,
    rooms: Rooms,
    probes: Vec<(u64, RoomProbe)>,
    is_compatibility: bool,
    draws: bool,
}

impl Indoors {
    pub fn new(scenario: Rid) -> Self {
        Self {
            scenario,
            rooms: Rooms::default(),
            probes: Vec::new(),
            is_compatibility: renderer::is_compatibility(),
            draws: !renderer::is_headless(),
        }
    }

    /// Whether the world has a room, whose roof no light may pass.
    #[inline]
    pub fn exist(&self) -> bool {
        self.rooms.exist()
    }

    #[inline]
    pub fn are_current(&self) -> bool {
        self.rooms.are_current(self.scenario)
    }

    pub fn find(&mut self, view: &SkyView, cameras: impl FnOnce() -> Vec<Gd<Camera3D>>) {
        let eye = |camera: Gd<Camera3D>| (position_of(&camera), camera.get_far());
        self.rooms.find(self.scenario, ROOMS_PER_CAMERA, view, || cameras().into_iter().map(eye));
    }

    /// `environment` must have been driven already.
    pub fn drive(&mut self, lighting: &Lighting, environment: Option<&Environment>) {
        let Some(environment) = environment.filter(|_| self.draws && self.exist()) else {
            return self.probes.clear();
        };
        let (scenario, is_compatibility) = (self.scenario, self.is_compatibility);
        let kept = is_compatibility.then(|| light_beside_probes(environment, lighting));
        let make = || RoomProbe::new(scenario, is_compatibility);
        for (room, probe) in self.rooms.pair_with(&mut self.probes, &mut Vec::new(), make) {
            let light = indoors::light(room.color, lighting.palette.ambient);
            let ambient = kept.map_or(light, |(outside, sky_share)| {
                indoors::probe_color_for_compatibility(light, outside, sky_share)
            });
            probe.fit(room.shape);
            probe.shine(light, ambient);
        }
    }
}

/// On Compatibility: the ambient light on level ground outside, and the share that probes replace.
fn light_beside_probes(environment: &Environment, lighting: &Lighting) -> (DVec3, f64) {
    let (color, energy) =
        (environment.get_ambient_light_color(), environment.get_ambient_light_energy());
    let (source, mut sky_share) =
        (environment.get_ambient_source(), environment.get_ambient_light_sky_contribution());
    if sky_share < LEAST_SKY_SHARE {
        sky_share = LEAST_SKY_SHARE;
        let reflections = environment.get_reflection_source().ord();
        RenderingServer::singleton()
            .environment_set_ambient_light_ex(environment.get_rid(), color)
            .ambient(EnvironmentAmbientSource::from_ord(source.ord()))
            .energy(energy)
            .sky_contribution(sky_share)
            .reflection_source(EnvironmentReflectionSource::from_ord(reflections))
            .done();
    }
    let (flat, sky_share) = (DVec3::from(linear(color) * energy), f64::from(sky_share));
    let from_sky = if source == AmbientSource::COLOR { 0.0 } else { sky_share };
    let palette = &lighting.palette;
    (flat.lerp(palette.sky + palette.night_glow / palette.sky_share, from_sky), sky_share)
}
