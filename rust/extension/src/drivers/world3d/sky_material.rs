//! Makes the engine's own sky materials follow the day.

use cycle::Scenery;
use cycle::sky::{Beam, Lighting, Palette};
use glam::DVec3;
use godot::classes::{Material, PanoramaSkyMaterial, PhysicalSkyMaterial, ProceduralSkyMaterial};
use godot::prelude::*;
use scenery::kept_sky;

use crate::convert::srgb;
use crate::drivers::driven::Driven;
use crate::drivers::renderer;

/// Each new energy of a panorama starts a bake, so it changes in steps of this logarithm.
const ENERGY_STEP: f64 = 0.02;
const TWILIGHT: Twilight = Twilight { sunset_sine: 0.4, fade_degrees: 4.0 };
/// Compatibility takes a sky's colours for sRGB ones, which darkens the dim ones most.
const COMPATIBILITY_TWILIGHT: Twilight = Twilight { sunset_sine: 0.8, fade_degrees: 9.0 };
/// The sine of the lowest altitude at which the physical sky's light is held.
const PHYSICAL_LOWEST_SINE: f64 = 0.005;

type GradientColor = Driven<ProceduralSkyMaterial, Color>;

/// How bright the physical sky is kept under a low sun.
#[derive(Clone, Copy)]
pub struct Twilight {
    /// Until sunset, it is lit as if the sine of the sun's altitude were at least this.
    sunset_sine: f64,
    /// From then on, it dims by a factor of e each time that the sun sinks this far.
    fade_degrees: f64,
}

pub enum SkyMaterialRig {
    Gradient {
        material: Gd<ProceduralSkyMaterial>,
        /// From the zenith down.
        colors: Box<[GradientColor; 4]>,
    },
    /// It works everything out from the light.
    Physical(Twilight),
    Panorama {
        material: Gd<PanoramaSkyMaterial>,
        energy: Driven<PanoramaSkyMaterial, f32>,
        is_compatibility: bool,
    },
}

/// Whether a rig would write to it.
pub fn is_driven(material: &Gd<Material>) -> bool {
    material.is_class("ProceduralSkyMaterial") || material.is_class("PanoramaSkyMaterial")
}

/// The palette's colour, giving way to the author's as `day_share` rises.
pub fn by_day(linear: DVec3, authored: Color, day_share: f64) -> Color {
    if day_share == 1.0 { authored } else { srgb(linear).lerp(authored, day_share) }
}

/// What to multiply a fixed picture of the day by. Compatibility applies it to sRGB values.
pub fn picture_energy(lighting: &Lighting, is_compatibility: bool) -> f32 {
    let logarithm = (kept_sky::energy(lighting).ln() / ENERGY_STEP).round() * ENERGY_STEP;
    (if is_compatibility { logarithm / 2.2 } else { logarithm }).exp() as f32
}

/// The physical sky's brightness goes with its light's height, and so it is black by sunset. For
/// a twilight, the light waits just above the horizon, and its energy makes up for the height.
fn physical_glow(sun: DVec3, twilight: Twilight) -> (DVec3, Beam) {
    let height = sun.y.max(PHYSICAL_LOWEST_SINE);
    let level = sun.with_y(0.0).normalize_or(DVec3::X) * (1.0 - height * height).max(0.0).sqrt();
    let depth_degrees = -sun.y.clamp(-1.0, 0.0).asin().to_degrees();
    let least_sine = twilight.sunset_sine * (-depth_degrees / twilight.fade_degrees).exp();
    // The colour tints the disc alone, which is added to the sky: black takes it away.
    let color = DVec3::splat((sun.y / PHYSICAL_LOWEST_SINE).clamp(0.0, 1.0));
    (
        level.with_y(height),
        Beam { color, energy: sun.y.max(least_sine) / height, shadow_opacity: 1.0 },
    )
}

impl SkyMaterialRig {
    /// An author's own shader has no rig: it is fed, and sees the sun as a light.
    pub fn new(material: Gd<Material>, is_authors: bool) -> Option<Self> {
        if let Ok(material) = material.clone().try_cast() {
            let colors = Box::new([
                GradientColor::new(|it| it.get_sky_top_color(), |it, to| it.set_sky_top_color(to))
                    .noted("sky_top_color", is_authors),
                GradientColor::new(
                    |it| it.get_sky_horizon_color(),
                    |it, to| it.set_sky_horizon_color(to),
                )
                .noted("sky_horizon_color", is_authors),
                GradientColor::new(
                    |it| it.get_ground_horizon_color(),
                    |it, to| it.set_ground_horizon_color(to),
                )
                .noted("ground_horizon_color", is_authors),
                GradientColor::new(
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
                material,
                energy: Driven::<PanoramaSkyMaterial, _>::amount(
                    |it| it.get_energy_multiplier(),
                    |it, energy| it.set_energy_multiplier(energy),
                )
                .noted("energy_multiplier", is_authors),
                is_compatibility,
            }),
            Err(material) => {
                let twilight = if is_compatibility { COMPATIBILITY_TWILIGHT } else { TWILIGHT };
                material.try_cast::<PhysicalSkyMaterial>().ok().map(|_| Self::Physical(twilight))
            }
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
            Self::Physical(twilight) => Some(physical_glow(sun, *twilight)),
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
            Self::Physical(_) => {}
            Self::Panorama { material, energy, is_compatibility } => {
                let share = picture_energy(lighting, *is_compatibility);
                energy.drive_amount(material, |authored| authored * share);
            }
        }
    }

    pub fn restore(&mut self) {
        match self {
            Self::Gradient { material, colors } => {
                colors.iter_mut().for_each(|color| color.restore(material));
            }
            Self::Physical(_) => {}
            Self::Panorama { material, energy, .. } => energy.restore(material),
        }
    }
}
