//! Light that the engine has baked or captured, which would otherwise ignore the time of day.

use godot::classes::{VoxelGi, World3D};
use godot::prelude::*;
use scenery::baked_light::{self, Fill};
use sky::Lighting;

use super::environment::EnvironmentDriver;
use super::exposure::ExposureDriver;
use super::fill_lights::FillLights;
use super::lightmaps::Lightmaps;
use super::node_lookup::in_world;
use super::probes::Probes;
use crate::drivers::node_index::Kind;
use crate::drivers::{Claimant, SceneSettings, nodes, renderer};

/// The cached light of one world. Only the cycle that drives the world's environment has this.
pub struct CachedLight {
    pub probes: Probes,
    pub lightmaps: Lightmaps,
    voxel_gis: Vec<Gd<VoxelGi>>,
    fill_lights: FillLights,
    exposure: ExposureDriver,
    /// The other renderers have neither `VoxelGI` nor SDFGI.
    is_forward_plus: bool,
    draws: bool,
}

impl CachedLight {
    pub fn new(world: Gd<World3D>) -> Self {
        Self {
            probes: Probes::default(),
            lightmaps: Lightmaps::default(),
            voxel_gis: Vec::new(),
            fill_lights: FillLights::default(),
            exposure: ExposureDriver::new(world),
            is_forward_plus: renderer::is_forward_plus(),
            draws: !renderer::is_headless(),
        }
    }

    pub fn retarget(
        &mut self,
        host: &Gd<Node>,
        world: &Gd<World3D>,
        settings: &SceneSettings,
        claimant: Claimant,
    ) {
        let probes =
            (settings.refresh_probes && self.draws).then(|| in_world(host, world, Kind::Probe));
        self.probes.retarget(probes.into_iter().flatten());
        let lightmaps = in_world(host, world, Kind::Lightmap);
        self.lightmaps.retarget(lightmaps, claimant, settings.dim_baked_light);
        self.voxel_gis = in_world(host, world, Kind::VoxelGi).collect();
    }

    /// Drives everything except the probes. It subtracts the fill lights' part from `lighting`, and
    /// returns which those are.
    pub fn drive(
        &mut self,
        host: &Gd<Node>,
        lighting: &mut Lighting,
        environment: Option<&EnvironmentDriver>,
    ) -> Option<Fill> {
        let dims_lightmaps = self.lightmaps.are_dimmed();
        let ignores_baked_exposure = self.exposure.drive(dims_lightmaps);
        if dims_lightmaps {
            self.lightmaps
                .drive(baked_light::lightmap_share(lighting) as f32, ignores_baked_exposure);
        }
        let uses_sdfgi = environment.is_some_and(EnvironmentDriver::lets_sky_into_sdfgi);
        let has_gi = self.is_forward_plus && (uses_sdfgi || self.voxel_gis.iter().any(is_lighting));
        let fill = (has_gi || dims_lightmaps).then_some(Fill::AllRound);
        let fill = fill.or_else(|| self.probes.want_fill_light().then_some(Fill::Pair));
        let fill = fill.filter(|_| environment.is_some_and(EnvironmentDriver::allows_fill));
        match fill {
            Some(fill) => self.fill_lights.drive(
                host,
                fill,
                baked_light::move_ambient_to_fills(lighting, fill),
            ),
            None => self.fill_lights.hide(),
        }
        fill
    }

    pub fn restore(&mut self) {
        self.probes.restore();
        self.lightmaps.restore();
        self.exposure.restore();
        self.fill_lights.hide();
    }
}

fn is_lighting(node: &Gd<VoxelGi>) -> bool {
    nodes::is_present(node)
        && node.is_visible_in_tree()
        && node.get_probe_data().is_some_and(|data| !data.is_interior())
        && !nodes::is_ignored(node)
}
