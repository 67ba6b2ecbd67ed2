//! A line of sight, cut into steps. All that doesn't depend on the sun is worked out once.

use glam::{Vec2, Vec4};

use super::medium::{GROUND_KM, Medium, Ray};
use super::spectrum::Spectrum;
use super::transmittance::Level;

/// Vectors are in the plane of the ray: X level along it, Y up at its start.
pub(super) struct Path {
    pub direction: Vec2,
    pub steps: Vec<Step>,
    /// If the ray hits the ground: the up vector there, and the share of light from there that
    /// reaches the ray's start.
    pub ground: Option<(Vec2, Spectrum)>,
}

pub(super) struct Step {
    pub up: Vec2,
    pub level: Level,
    /// The share of the light here that air sends to the start, before the phase function.
    pub air: Spectrum,
    /// Like `air`, for the light that haze sends.
    pub haze: Spectrum,
}

impl Path {
    pub fn new(medium: &Medium, ray: Ray, step_count: usize) -> Self {
        let direction = Vec2::new((1.0 - ray.sine * ray.sine).max(0.0).sqrt(), ray.sine);
        let start = Vec2::Y * (GROUND_KM + ray.height_km);
        let up_at = |distance_km: f32| (start + direction * distance_km).normalize();
        let mut through = Spectrum::ONE;
        let step = |(distance_km, length_km): (f32, f32)| {
            let height_km = ray.height_at_km(distance_km);
            let here = medium.at(height_km);
            let depth = here.extinction * length_km;
            let reach_km = through * depth.map(mean_transmittance) * length_km;
            through = through * depth.transmittance();
            let (air, haze) = (here.air * reach_km, here.haze * reach_km);
            Step { up: up_at(distance_km), level: Level::new(height_km), air, haze }
        };
        let steps = ray.steps_km(step_count).map(step).collect();
        let ground = ray.meets_ground().then(|| (up_at(ray.length_km()), through));
        Self { direction, steps, ground }
    }
}

/// The mean share of light that gets through, over a step of this optical depth.
fn mean_transmittance(depth: Vec4) -> Vec4 {
    depth.map(|depth| if depth < 1e-3 { 1.0 } else { (1.0 - (-depth).exp()) / depth })
}
