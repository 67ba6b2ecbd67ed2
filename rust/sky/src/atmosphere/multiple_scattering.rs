//! Light that has been scattered more than once (Hillaire 2020).
//!
//! From the second bounce on, we assume that light scatters evenly, and is the same at nearby
//! points. Each bounce is then a fixed share of the one before, and their sum is a geometric
//! series.

use std::f32::consts::PI;

use glam::{Vec2, Vec4};

use super::medium::{GROUND_ALBEDO, Medium, Ray};
use super::path::Path;
use super::spectrum::Spectrum;
use super::table::Table;
use super::transmittance::{Level, Transmittance};

const RAYS: usize = 12;
const STEPS: usize = 10;
/// Three azimuths from the sun, each standing for a third of the circle.
const AZIMUTH_COSINES: [f32; 3] = [0.866, 0.0, -0.866];
const EVEN_PHASE: f32 = 1.0 / (4.0 * PI);

/// Three quarters of the columns cover twilight, between these sines of the sun's altitude.
const TWILIGHT_SINES: (f32, f32) = (-0.4, 0.1);
const TWILIGHT_SHARE: f32 = 0.75;

type Grid = Table<12, 33>;

/// Holds fourth roots, since twilight fades tenfold from one column to the next.
pub(super) struct MultipleScattering(Grid);

impl MultipleScattering {
    pub fn new(medium: &Medium, transmittance: &Transmittance) -> Self {
        Self(Grid::new(|height_km| {
            let paths = all_round(medium, height_km);
            let returned = paths.iter().fold(Spectrum::ZERO, |sum, (path, share)| {
                path.steps.iter().fold(sum, |sum, step| sum + (step.air + step.haze) * *share)
            });
            let all_bounces = returned.map(|share| 1.0 / (1.0 - share.min(Vec4::splat(0.95))));
            std::array::from_fn(|column| {
                let sun_sine = sine_at(Grid::across(column));
                let second = paths.iter().fold(Spectrum::ZERO, |sum, (path, share)| {
                    sum + first_bounce(path, sun_sine, transmittance) * *share
                });
                (second * all_bounces).map(|light| light.map(|it| it.sqrt().sqrt()))
            })
        }))
    }

    /// The mean radiance all round a point, for a sun of irradiance 1.
    #[inline]
    pub fn at(&self, level: Level, sun_sine: f32) -> Spectrum {
        let (low, high) = TWILIGHT_SINES;
        let in_twilight = (sun_sine - low) * (TWILIGHT_SHARE / (high - low));
        let by_day = TWILIGHT_SHARE + (sun_sine - high) * ((1.0 - TWILIGHT_SHARE) / (1.0 - high));
        self.0.sample(level.up, in_twilight.min(by_day)).map(|root| (root * root) * (root * root))
    }
}

fn sine_at(across: f32) -> f32 {
    let (low, high) = TWILIGHT_SINES;
    let by_day = high + (across - TWILIGHT_SHARE) / (1.0 - TWILIGHT_SHARE) * (1.0 - high);
    by_day.max(low + across / TWILIGHT_SHARE * (high - low))
}

/// Paths up and down, with each one's share of the sphere. Most of them are nearly horizontal.
fn all_round(medium: &Medium, height_km: f32) -> Vec<(Path, f32)> {
    let path = |index: usize| {
        let root = (2 * index + 1) as f32 / RAYS as f32 - 1.0;
        let ray = Ray { height_km, sine: root * root.abs() };
        (Path::new(medium, ray, STEPS), 2.0 * root.abs() / RAYS as f32)
    };
    (0..RAYS).map(path).collect()
}

/// The radiance along a path of light scattered once, averaged over its azimuths.
fn first_bounce(path: &Path, sun_sine: f32, transmittance: &Transmittance) -> Spectrum {
    let mut light = Spectrum::ZERO;
    for azimuth_cosine in AZIMUTH_COSINES {
        let sun = Vec2::new((1.0 - sun_sine * sun_sine).max(0.0).sqrt() * azimuth_cosine, sun_sine);
        for step in &path.steps {
            light += (step.air + step.haze)
                * transmittance.at(step.level, step.up.dot(sun))
                * EVEN_PHASE;
        }
        if let Some((up, through)) = path.ground {
            let lit = transmittance.at(Level::new(0.0), up.dot(sun)) * up.dot(sun).max(0.0);
            light += through * lit * (GROUND_ALBEDO / PI);
        }
    }
    light * (1.0 / AZIMUTH_COSINES.len() as f32)
}
