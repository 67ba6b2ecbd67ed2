//! What the air is made of, and the shape of the planet under it. Lengths are kilometres.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};

use super::spectrum::Spectrum;
use crate::maths::haze_phase;

pub(super) const GROUND_KM: f32 = 6360.0;
pub(super) const THICKNESS_KM: f32 = 100.0;
pub(super) const GROUND_ALBEDO: f32 = 0.15;

/// Each layer's top and scale height, fitted to the US Standard Atmosphere of 1976.
///
/// Twilight comes from 25 to 60 km up, where a single scale height would leave twice the true air.
const AIR_LAYERS_KM: [(f32, f32); 4] =
    [(11.0, 9.1), (40.0, 6.42), (70.0, 7.85), (THICKNESS_KM, 6.0)];
/// Molecular scattering at sea level and 460 nm.
const BLUE_SCATTERING_PER_KM: f32 = 0.0252;
const HAZE_SCALE_KM: f32 = 1.6;
const HAZE_ALBEDO: f32 = 0.95;
const HAZE_ANGSTROM: f32 = 0.9;
/// The Chappuis band's optical depth, straight up through 300 Dobson units.
const OZONE_DEPTH: Spectrum =
    Spectrum::new([0.00045, 0.003, 0.0068, 0.0165, 0.0293, 0.0368, 0.0315, 0.018]);
/// Raises the ozone to 450 Dobson units, as in a northern spring. With the world's mean, twilight
/// looks grey on a screen.
const OZONE_GAIN: f32 = 1.5;
const OZONE_PEAK_KM: f32 = 22.0;
const OZONE_SCALE_KM: f32 = 4.5;

/// Haze throws this share of its light into a narrow halo, which is too sharp for a table.
pub(super) const HALO_SHARE: f32 = 0.4;
const BROAD_ASYMMETRY: f32 = 0.55;

/// The settings that the tables depend on.
///
/// ```
/// let (mut sky, earth) = (sky::Sky::default(), sky::Style::default());
/// let air = sky::Air { color: glam::Vec3::new(1.0, 0.5, 0.3), ..earth.air };
/// sky.alter_style(sky::Style { air, ..earth });
/// let zenith = sky.color(&sky::Bodies::under_sun(45.0), glam::DVec3::Y);
/// assert!(zenith.x > zenith.z, "air that scatters red light makes a red sky");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// How much air there is, where Earth has 1.
    pub density: f32,
    /// How strongly it scatters red, green and blue. This is the hue of the sky by day.
    pub color: Vec3,
    /// From 0, a mountain's clear air, to 1, a thick summer haze.
    pub haze: f32,
    /// The hue of the light that haze scatters.
    pub haze_color: Vec3,
    /// How much ozone there is, where Earth has 1. It makes twilight blue.
    pub ozone: f32,
}

pub(super) struct Medium {
    air_per_km: Spectrum,
    haze_per_km: Spectrum,
    haze_extinction_per_km: Spectrum,
    ozone_depth: Spectrum,
}

/// Coefficients at one height, each per kilometre.
pub(super) struct Coefficients {
    pub air: Spectrum,
    pub haze: Spectrum,
    pub extinction: Spectrum,
}

impl Medium {
    pub fn new(air: &Air) -> Self {
        let haze_depth = 0.01 + 0.5 * air.haze * air.haze;
        let haze_extinction_per_km = Spectrum::by_nanometres(|it| (550.0 / it).powf(HAZE_ANGSTROM))
            * (haze_depth / HAZE_SCALE_KM);
        let haze_albedo =
            Spectrum::through(air.haze_color).map(|it| it.min(Vec4::ONE)) * HAZE_ALBEDO;
        Self {
            air_per_km: Spectrum::through(air.color) * (BLUE_SCATTERING_PER_KM * air.density),
            haze_per_km: haze_extinction_per_km * haze_albedo,
            haze_extinction_per_km,
            ozone_depth: OZONE_DEPTH * (OZONE_GAIN * air.ozone),
        }
    }

    pub fn at(&self, height_km: f32) -> Coefficients {
        let air = self.air_per_km * air_density(height_km);
        let haze_density = (-height_km / HAZE_SCALE_KM).max(-30.0).exp();
        Coefficients {
            air,
            haze: self.haze_per_km * haze_density,
            extinction: air
                + self.haze_extinction_per_km * haze_density
                + self.ozone_depth * ozone_share_per_km(height_km),
        }
    }
}

/// The air's density, as a share of the density at sea level.
fn air_density(height_km: f32) -> f32 {
    let (mut bottom_km, mut scale_heights) = (0.0, 0.0);
    for (top_km, scale_km) in AIR_LAYERS_KM {
        scale_heights += (height_km.clamp(bottom_km, top_km) - bottom_km) / scale_km;
        bottom_km = top_km;
    }
    (-scale_heights).exp()
}

/// A bell curve with long tails. Without the upper tail, twilight's sunlight would miss the ozone.
fn ozone_share_per_km(height_km: f32) -> f32 {
    let rise = ((height_km - OZONE_PEAK_KM) / OZONE_SCALE_KM).exp();
    rise / (OZONE_SCALE_KM * (1.0 + rise) * (1.0 + rise))
}

/// Rayleigh's phase function, by the cosine of the scattering angle.
pub(super) fn air_phase(cosine: f32) -> f32 {
    3.0 / (16.0 * PI) * (1.0 + cosine * cosine)
}

/// The phase function for the haze's light outside the halo.
pub(super) fn broad_haze_phase(cosine: f32) -> f32 {
    (1.0 - HALO_SHARE) * haze_phase(cosine, BROAD_ASYMMETRY)
}

/// The sine of the horizon's altitude, which is below 0, from a height.
pub(super) fn horizon_sine(height_km: f32) -> f32 {
    -(height_km * (2.0 * GROUND_KM + height_km)).sqrt() / (GROUND_KM + height_km)
}

/// A straight line through the air, from a height and by the sine of its altitude there.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub height_km: f32,
    pub sine: f32,
}

impl Ray {
    pub fn meets_ground(self) -> bool {
        self.sine < horizon_sine(self.height_km)
    }

    /// The distance to the ground, or to the top of the air.
    pub fn length_km(self) -> f32 {
        let (end_km, side) = if self.meets_ground() { (0.0, -1.0) } else { (THICKNESS_KM, 1.0) };
        let along = (GROUND_KM + self.height_km) * self.sine;
        let climb = (end_km - self.height_km) * (2.0 * GROUND_KM + end_km + self.height_km);
        (side * (along * along + climb).max(0.0).sqrt() - along).max(0.0)
    }

    pub fn height_at_km(self, distance_km: f32) -> f32 {
        let radius = GROUND_KM + self.height_km;
        let gain = distance_km * (distance_km + 2.0 * radius * self.sine);
        (self.height_km + gain / ((radius * radius + gain).sqrt() + radius))
            .clamp(0.0, THICKNESS_KM)
    }

    /// The middle and the length of each step. Steps lengthen with distance, as the air thins.
    pub fn steps_km(self, count: usize) -> impl Iterator<Item = (f32, f32)> {
        let length_km = self.length_km();
        let edge = move |index: usize| length_km * (index as f32 / count as f32).powi(2);
        (0..count).map(move |index| {
            ((edge(index) + edge(index + 1)) / 2.0, edge(index + 1) - edge(index))
        })
    }
}
