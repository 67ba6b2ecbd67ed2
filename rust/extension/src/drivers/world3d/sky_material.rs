//! Makes the engine's own sky materials follow the day.

use glam::DVec3;
use godot::classes::{Material, PanoramaSkyMaterial, PhysicalSkyMaterial, ProceduralSkyMaterial};
use godot::prelude::*;
use scenery::Scenery;
use scenery::kept_sky;
use sky::{Beam, Lighting, Palette};

use crate::convert::srgb;
use crate::drivers::driven::Driven;
use crate::drivers::renderer;

type GradientColor = Driven<ProceduralSkyMaterial, Color>;

pub enum SkyMaterialDriver {
    Gradient {
        material: Gd<ProceduralSkyMaterial>,
        /// From the zenith down.
        colors: Box<[GradientColor; 4]>,
    },
    /// The physical sky calculates everything from the light.
    Physical { is_compatibility: bool },
    Panorama {
        material: Gd<PanoramaSkyMaterial>,
        energy: Driven<PanoramaSkyMaterial, f32>,
        is_compatibility: bool,
    },
}

/// Whether a driver would write to this material.
pub fn is_driven(material: &Gd<Material>) -> bool {
    material.is_class("ProceduralSkyMaterial") || material.is_class("PanoramaSkyMaterial")
}

/// The palette's colour, which fades to the author's colour as `day_share` rises.
pub fn by_day(linear: DVec3, authored: Color, day_share: f64) -> Color {
    if day_share == 1.0 { authored } else { srgb(linear).lerp(authored, day_share) }
}

impl SkyMaterialDriver {
    /// An author's own shader has no driver. It gets the sky's data, and sees the sun as a light.
    pub fn new(material: Gd<Material>, is_authors: bool) -> Option<Self> {
        if let Ok(material) = material.clone().try_cast::<ProceduralSkyMaterial>() {
            let colors = Box::new([
                Driven::new(
                    &material,
                    |it| it.get_sky_top_color(),
                    |it, to| it.set_sky_top_color(to),
                )
                .noted("sky_top_color", is_authors),
                Driven::new(
                    &material,
                    |it| it.get_sky_horizon_color(),
                    |it, to| it.set_sky_horizon_color(to),
                )
                .noted("sky_horizon_color", is_authors),
                Driven::new(
                    &material,
                    |it| it.get_ground_horizon_color(),
                    |it, to| it.set_ground_horizon_color(to),
                )
                .noted("ground_horizon_color", is_authors),
                Driven::new(
                    &material,
                    |it| it.get_ground_bottom_color(),
                    |it, to| it.set_ground_bottom_color(to),
                )
                .noted("ground_bottom_color", is_authors),
            ]);
            return Some(Self::Gradient { material, colors });
        }
        let is_compatibility = renderer::is_compatibility();
        match material.try_cast::<PanoramaSkyMaterial>() {
            Ok(material) => Some(Self::Panorama {
                energy: Driven::amount(
                    &material,
                    |it| it.get_energy_multiplier(),
                    |it, energy| it.set_energy_multiplier(energy),
                )
                .noted("energy_multiplier", is_authors),
                material,
                is_compatibility,
            }),
            Err(material) => material
                .try_cast::<PhysicalSkyMaterial>()
                .ok()
                .map(|_| Self::Physical { is_compatibility }),
        }
    }

    pub fn notice_edits(&mut self) -> bool {
        match self {
            Self::Gradient { material, colors } => {
                colors.iter_mut().fold(false, |seen, it| seen | it.notice_edit(material))
            }
            Self::Physical { .. } => false,
            Self::Panorama { material, energy, .. } => energy.notice_edit(material),
        }
    }

    pub fn draws_lights(&self) -> bool {
        !matches!(self, Self::Panorama { .. })
    }

    /// The light from which it draws the sun, and the direction toward that light.
    pub fn glow(&self, scenery: &Scenery) -> Option<(DVec3, Beam)> {
        let sun = scenery.sun_direction;
        match self {
            Self::Gradient { .. } => Some((
                sun,
                Beam { color: scenery.lighting.palette.glow, energy: 1.0, shadow_opacity: 1.0 },
            )),
            Self::Physical { is_compatibility } => {
                Some(kept_sky::physical_glow(sun, *is_compatibility))
            }
            Self::Panorama { .. } => None,
        }
    }

    pub fn drive(&mut self, lighting: &Lighting) {
        match self {
            Self::Gradient { material, colors } => {
                let Palette { zenith, horizon, ground, .. } = lighting.palette;
                let targets = [zenith, horizon, horizon, ground];
                for (color, target) in colors.iter_mut().zip(targets) {
                    color.drive(material, |authored| by_day(target, authored, lighting.day_share));
                }
            }
            Self::Physical { .. } => {}
            Self::Panorama { material, energy, is_compatibility } => {
                let share = kept_sky::stepped_energy(lighting, *is_compatibility);
                energy.drive(material, |authored| authored * share);
            }
        }
    }

    pub fn restore(&mut self) {
        match self {
            Self::Gradient { material, colors } => {
                colors.iter_mut().for_each(|color| color.restore(material));
            }
            Self::Physical { .. } => {}
            Self::Panorama { material, energy, .. } => energy.restore(material),
        }
    }
}
