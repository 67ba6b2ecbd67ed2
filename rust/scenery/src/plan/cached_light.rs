//! Light that the engine has baked or captured, which would otherwise ignore the time of day.

use glam::{Affine3A, Vec3, Vec3A, Vec4};

use super::precision::Precision;
use crate::baked_light::Fill;

/// Each change copies all light probes, so they change in steps. The engine smooths the steps.
const LIGHT_PROBE_STEP: f32 = 1.04;

/// What a world has in place of plain ambient light.
#[derive(Clone, Copy, Debug, Default)]
pub struct CachedLightFacts {
    /// Whether a lightmap is dimmed.
    pub dims_lightmaps: bool,
    /// Whether a `VoxelGI` or SDFGI carries the sky's light.
    pub has_global_illumination: bool,
    /// Whether some reflection probes give ambient light, and none of those is marked `interior`.
    pub has_outdoor_probes: bool,
    /// Whether the project uses physical light units.
    pub has_physical_units: bool,
}

impl CachedLightFacts {
    /// The fill lights that must give the night its minimum brightness.
    pub fn fill(self) -> Option<Fill> {
        if self.has_global_illumination || self.dims_lightmaps {
            return Some(Fill::AllRound);
        }
        self.has_outdoor_probes.then_some(Fill::Pair)
    }

    /// Without camera attributes, a world is white under physical light units, and its lightmaps
    /// can't be dimmed.
    pub fn needs_camera_attributes(self) -> bool {
        self.has_physical_units || self.dims_lightmaps
    }

    /// Whether the author's world would ignore the exposure at which a lightmap was baked.
    pub fn ignores_baked_exposure(self, has_camera_attributes: bool) -> bool {
        !has_camera_attributes && !self.has_physical_units
    }
}

/// What the renderer has been told about one lightmap.
#[derive(Clone, Copy, Debug)]
pub struct LightmapDimmer {
    baked_exposure: f32,
    sent_exposure: Option<f32>,
    light_probe_share: f32,
}

/// What to tell the renderer about a lightmap. `None` leaves a value as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightmapPlan {
    /// The renderer divides the lightmap by it.
    pub exposure: Option<f32>,
    /// The factor for its light probes, which light moving objects and ignore the exposure.
    pub light_probe_share: Option<f32>,
}

impl LightmapDimmer {
    /// For a lightmap that is as it was baked.
    pub fn new(baked_exposure: f32) -> Self {
        Self { baked_exposure, sent_exposure: None, light_probe_share: 1.0 }
    }

    /// Plans to show `share` of the baked light.
    pub fn dim(
        &mut self,
        share: f32,
        ignores_baked_exposure: bool,
        precision: Precision,
    ) -> LightmapPlan {
        let exposure = if ignores_baked_exposure { 1.0 } else { self.baked_exposure } / share;
        let step = (share / self.light_probe_share).max(self.light_probe_share / share);
        let moves_probes = step > LIGHT_PROBE_STEP || share == 1.0 && self.light_probe_share != 1.0;
        if moves_probes {
            self.light_probe_share = share;
        }
        LightmapPlan {
            exposure: precision.update(&mut self.sent_exposure, exposure).then_some(exposure),
            light_probe_share: moves_probes.then_some(share),
        }
    }

    /// Plans to show the lightmap as it was baked.
    pub fn restore(&mut self) -> LightmapPlan {
        self.dim(1.0, false, Precision::Exact)
    }
}

/// What one camera sees.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// Where the camera is.
    pub position: Vec3,
    /// Each is an outward normal, and the plane's distance from the origin.
    pub planes: [Vec4; 6],
}

/// The distance to a reflection probe from the nearest camera that sees it, if any does. Like the
/// engine, it tests the upright box round the probe's own.
pub fn probe_metres(transform: Affine3A, size: Vec3, cameras: &[Frustum]) -> Option<f64> {
    let centre = Vec3::from(transform.translation);
    let reach = Vec3::from(transform.matrix3.abs() * Vec3A::from(size * 0.5));
    let is_outside =
        |plane: &Vec4| plane.truncate().dot(centre) - plane.truncate().abs().dot(reach) > plane.w;
    let seeing = cameras.iter().filter(|camera| !camera.planes.iter().any(is_outside));
    // The distance to the centre counts a little, for a camera that is inside several boxes.
    let metres = seeing.map(|Frustum { position, .. }| {
        let nearest = position.max(centre - reach).min(centre + reach);
        0.9 * position.distance(nearest) + 0.1 * position.distance(centre)
    });
    metres.filter(|metres| metres.is_finite()).reduce(f32::min).map(f64::from)
}
