//! Whose sky an environment shows, and how an author's sky follows the day.

use glam::DVec3;
use sky::{Beam, Lighting, Palette};

use super::color::Srgba;
use crate::{Scenery, kept_sky};

/// Whose object a driver writes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The author's own, which a game may edit, copy or save.
    Authors,
    /// One that the cycle has created because the level has none.
    Created,
    /// A private copy that is shown in place of the author's.
    Proxy,
}

/// Where an environment's sky comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SkySource {
    /// The author's sky stays.
    Authors,
    /// The environment has no sky, so it is given the addon's. A plain background colour stays.
    Supplied,
    /// The addon's sky is set on the environment, and also replaces a plain background colour.
    #[default]
    Replaced,
    /// The same, but only the renderer is told, so that the author's sky stays theirs to edit.
    ReplacedInRenderer,
}

impl SkySource {
    /// `replaces_sky` is the cycle's setting.
    pub fn new(origin: Origin, has_sky_material: bool, replaces_sky: bool) -> Self {
        match (replaces_sky, has_sky_material) {
            (false, true) => Self::Authors,
            (false, false) => Self::Supplied,
            (true, true) if origin != Origin::Proxy => Self::ReplacedInRenderer,
            (true, _) => Self::Replaced,
        }
    }

    /// Whether the addon's sky is shown.
    pub fn is_addons(self) -> bool {
        self != Self::Authors
    }

    /// Whether the environment's `sky` property is written.
    pub fn is_set_on_resource(self) -> bool {
        matches!(self, Self::Supplied | Self::Replaced)
    }

    /// Whether the author's background colour and the rotation of their sky are overridden.
    pub fn replaces(self) -> bool {
        matches!(self, Self::Replaced | Self::ReplacedInRenderer)
    }
}

/// The material of an author's sky, with the values that follow the day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SkyMaterial {
    /// A `ProceduralSkyMaterial`, with its colours from the zenith down.
    Gradient([Srgba; 4]),
    /// A `PhysicalSkyMaterial`, which works everything out from a light.
    Physical,
    /// A `PanoramaSkyMaterial`, with its energy.
    Panorama(f32),
    /// A shader that reads none of the cycle's data.
    TimelessShader,
    /// The addon's sky, or any other that follows the day by itself.
    #[default]
    Other,
}

impl SkyMaterial {
    /// Whether it draws the sun from a light, which must then stay on through twilight.
    pub fn draws_lights(self) -> bool {
        matches!(self, Self::Gradient(_) | Self::Physical)
    }

    /// The direction toward the light from which it draws the sun, and that light.
    pub fn glow(self, scenery: &Scenery, is_compatibility: bool) -> Option<(DVec3, Beam)> {
        let (sun, color) = (scenery.sun_direction, scenery.lighting.palette.glow);
        match self {
            Self::Gradient(_) => Some((sun, Beam { color, energy: 1.0, shadow_opacity: 1.0 })),
            Self::Physical => Some(kept_sky::physical_glow(sun, is_compatibility)),
            _ => None,
        }
    }

    /// The author's values apply while the sun is high.
    pub(super) fn in_light(self, lighting: &Lighting, is_compatibility: bool) -> Self {
        let Palette { zenith, horizon, ground, .. } = lighting.palette;
        match self {
            Self::Gradient(authored) => Self::Gradient(std::array::from_fn(|index| {
                let color = [zenith, horizon, horizon, ground][index];
                Srgba::toward_authored(color, authored[index], lighting.day_share)
            })),
            Self::Panorama(energy) => {
                Self::Panorama(energy * kept_sky::stepped_energy(lighting, is_compatibility))
            }
            _ => self,
        }
    }
}

/// How the fog must treat the sky that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ShownSky {
    Addons,
    /// An author's sky that ignores the time of day.
    Picture,
    Other,
}
