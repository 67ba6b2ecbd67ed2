//! Light that the engine has baked or captured, which would otherwise ignore the time of day.

use godot::classes::environment::AmbientSource;
use godot::classes::{VoxelGi, World3D};
use godot::prelude::*;
use scenery::baked_light::Fill;
use scenery::plan::{CachedLightFacts, ViewLight};

use super::cameras::Cameras;
use super::environment::EnvironmentDriver;
use super::exposure::ExposureDriver;
use super::fill_lights::FillLights;
use super::lightmaps::Lightmaps;
use super::node_lookup::in_world;
use super::probes::Probes;
use crate::drivers::node_index::NodeKind;
use crate::drivers::writer::Writer;
use crate::drivers::{Claimant, SceneSettings, nodes, renderer};

/// The cached light of one world. Only the cycle that drives the world's environment has this.
pub struct CachedLight {
    world: Gd<World3D>,
    pub probes: Probes,
    pub lightmaps: Lightmaps,
    voxel_gis: Vec<Gd<VoxelGi>>,
    fill_lights: FillLights,
    exposure: Option<ExposureDriver>,
    facts: CachedLightFacts,
    pub fill: Option<Fill>,
    ignores_baked_exposure: bool,
    /// The other renderers have neither `VoxelGI` nor SDFGI.
    is_forward_plus: bool,
    draws: bool,
}

impl CachedLight {
    pub fn new(world: Gd<World3D>) -> Self {
        let has_physical_units = renderer::has_physical_light_units();
        Self {
            world,
            probes: Probes::default(),
            lightmaps: Lightmaps::default(),
            voxel_gis: Vec::new(),
            fill_lights: FillLights::default(),
            exposure: None,
            facts: CachedLightFacts { has_physical_units, ..CachedLightFacts::default() },
            fill: None,
            ignores_baked_exposure: false,
            is_forward_plus: renderer::is_forward_plus(),
            draws: !renderer::is_headless(),
        }
    }

    pub fn retarget(&mut self, ticker: &Gd<Node>, settings: &SceneSettings, claimant: Claimant) {
        let world = &self.world;
        let probes = (settings.refresh_probes && self.draws)
            .then(|| in_world(ticker, world, NodeKind::Probe));
        self.probes.retarget(probes.into_iter().flatten());
        let lightmaps = in_world(ticker, world, NodeKind::Lightmap);
        self.lightmaps.retarget(lightmaps, claimant, settings.dim_baked_light);
        self.voxel_gis = in_world(ticker, world, NodeKind::VoxelGi).collect();
    }

    /// `seen` is the main camera's environment. Returns whether a probe has been edited.
    pub fn gather(&mut self, cameras: &Cameras, seen: &EnvironmentDriver) -> bool {
        let (is_edited, environment) = (self.probes.gather(cameras), &seen.target);
        let uses_sdfgi =
            || environment.is_sdfgi_enabled() && environment.is_sdfgi_reading_sky_light();
        self.facts = CachedLightFacts {
            dims_lightmaps: self.lightmaps.are_dimmed(),
            has_global_illumination: self.is_forward_plus
                && (uses_sdfgi() || self.voxel_gis.iter().any(is_lighting)),
            has_outdoor_probes: self.probes.are_outdoors(),
            ..self.facts
        };
        // Fill lights stand in for a part of the ambient light, so that must be enabled.
        self.fill = self.facts.fill().filter(|_| {
            environment.get_ambient_source() != AmbientSource::DISABLED && !seen.holder.is_ignored()
        });
        is_edited
    }

    /// Writes everything except the probes.
    pub fn apply(&mut self, ticker: &Gd<Node>, light: &ViewLight, writer: &Writer) {
        if writer.has_new_facts() {
            self.lend_camera_attributes();
        }
        self.lightmaps.apply(light.lightmap_share, self.ignores_baked_exposure, writer.precision);
        match self.fill {
            Some(fill) => self.fill_lights.apply(ticker, fill, light.fill_light, writer.precision),
            None => self.fill_lights.hide(),
        }
    }

    fn lend_camera_attributes(&mut self) {
        if self.facts.needs_camera_attributes() {
            let exposure =
                self.exposure.get_or_insert_with(|| ExposureDriver::new(self.world.clone()));
            self.ignores_baked_exposure = self.facts.ignores_baked_exposure(exposure.drive());
        } else if let Some(mut exposure) = self.exposure.take() {
            exposure.restore();
        }
    }

    pub fn restore(&mut self) {
        self.probes.restore();
        self.lightmaps.restore();
        if let Some(exposure) = &mut self.exposure {
            exposure.restore();
        }
        self.fill_lights.hide();
    }
}

fn is_lighting(node: &Gd<VoxelGi>) -> bool {
    nodes::is_present(node)
        && node.is_visible_in_tree()
        && node.get_probe_data().is_some_and(|data| !data.is_interior())
        && !nodes::is_ignored(node)
}
