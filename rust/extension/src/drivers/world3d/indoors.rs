//! Darkens the rooms of a 3D world that are nearest to its cameras.

use godot::classes::rendering_server::{EnvironmentAmbientSource, EnvironmentReflectionSource};
use godot::classes::{Environment, RenderingServer};
use godot::prelude::*;
use scenery::SkyView;
use scenery::plan::{Ambient, RoomFacts, RoomsPlan};
use sky::Lighting;

use super::cameras::{Cameras, position_of};
use super::environment::EnvironmentDriver;
use super::room_probe::RoomProbe;
use crate::convert::plain::srgba;
use crate::drivers::renderer;
use crate::drivers::rooms::Rooms;
use crate::drivers::writer::Writer;

/// The engine has room for 64 probes, which a level's own must share.
const ROOMS_PER_CAMERA: usize = 16;

pub struct Indoors {
    scenario: Rid,
    pub rooms: Rooms,
    probes: Vec<(u64, RoomProbe)>,
    /// `None` until they are needed after each gathering, since most worlds have no room.
    facts: Option<RoomFacts>,
    draws: bool,
}

impl Indoors {
    pub fn new(scenario: Rid) -> Self {
        let (rooms, draws) = (Rooms::new(scenario), !renderer::is_headless());
        Self { scenario, rooms, probes: Vec::new(), facts: None, draws }
    }

    pub fn find(&mut self, view: &SkyView, cameras: &Cameras) {
        let eyes = || cameras.viewing().map(|camera| (position_of(&camera), camera.get_far()));
        self.rooms.find(ROOMS_PER_CAMERA, view, eyes);
    }

    /// `ambient` has just been written to the environment that is `seen`.
    pub fn apply(
        &mut self,
        lighting: &Lighting,
        seen: &EnvironmentDriver,
        ambient: Ambient,
        writer: &Writer,
    ) {
        if !self.draws || !self.rooms.exist() {
            return self.clear();
        }
        self.facts.take_if(|_| writer.has_new_facts());
        let facts = self.facts.get_or_insert_with(|| RoomFacts {
            is_compatibility: seen.facts.is_compatibility,
            ambient_energy: seen.target.get_ambient_light_energy(),
            has_flat_ambient: seen.facts.has_flat_ambient,
            clear_color: srgba(RenderingServer::singleton().get_default_clear_color()),
        });
        let plan = RoomsPlan::new(facts, lighting, ambient);
        if let Some(sky_share) = plan.raised_sky_share {
            send_sky_share(&seen.target, sky_share);
        }
        let make = || RoomProbe::new(self.scenario);
        for (room, probe) in self.rooms.pair_with(&mut self.probes, &mut Vec::new(), make) {
            probe.fit(room.shape, facts.is_compatibility);
            probe.shine(plan.probe(room.color), writer.precision);
        }
    }

    pub fn clear(&mut self) {
        self.probes.clear();
        self.facts = None;
    }
}

fn send_sky_share(environment: &Environment, sky_share: f32) {
    let (source, reflections) =
        (environment.get_ambient_source(), environment.get_reflection_source());
    RenderingServer::singleton()
        .environment_set_ambient_light_ex(
            environment.get_rid(),
            environment.get_ambient_light_color(),
        )
        .ambient(EnvironmentAmbientSource::from_ord(source.ord()))
        .energy(environment.get_ambient_light_energy())
        .sky_contribution(sky_share)
        .reflection_source(EnvironmentReflectionSource::from_ord(reflections.ord()))
        .done();
}
