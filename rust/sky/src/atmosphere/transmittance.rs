//! How much sunlight reaches each height, for each altitude of the sun there.

use super::medium::{Medium, Ray, horizon_sine};
use super::spectrum::Spectrum;
use super::table::{self, Table};

const STEPS: usize = 32;

type Grid = Table<24, 40>;

/// Columns run from the horizon to the zenith, and are closest together near the horizon.
pub(super) struct Transmittance(Grid);

/// A height, ready for many look-ups.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub up: f32,
    horizon_sine: f32,
    per_sine: f32,
}

impl Level {
    pub fn new(height_km: f32) -> Self {
        let horizon_sine = horizon_sine(height_km);
        Self { up: table::up(height_km), horizon_sine, per_sine: 1.0 / (1.0 - horizon_sine) }
    }
}

impl Transmittance {
    pub fn new(medium: &Medium) -> Self {
        Self(Grid::new(|height_km| {
            let horizon = horizon_sine(height_km);
            std::array::from_fn(|column| {
                let sine = horizon + (1.0 - horizon) * Grid::across(column).powi(2);
                to_space(medium, Ray { height_km, sine })
            })
        }))
    }

    /// The share of sunlight that arrives. It is zero where the planet is in the way.
    #[inline]
    pub fn at(&self, level: Level, sun_sine: f32) -> Spectrum {
        let above = (sun_sine - level.horizon_sine) * level.per_sine;
        if above < 0.0 { Spectrum::ZERO } else { self.0.sample(level.up, above.sqrt()) }
    }
}

pub(super) fn to_space(medium: &Medium, ray: Ray) -> Spectrum {
    let depth = ray.steps_km(STEPS).fold(Spectrum::ZERO, |depth, (distance_km, length_km)| {
        depth + medium.at(ray.height_at_km(distance_km)).extinction * length_km
    });
    depth.transmittance()
}
