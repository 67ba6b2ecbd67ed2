//! The cumulus layer, as a function of time and a seed. `cumulus.gdshaderinc` does the same maths,
//! and the two must match.
//!
//! A cloud has a flat base. The further a noise map's value is above a threshold, the taller it is.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, FloatExt, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::color::smoothstep;
use crate::textures::{CLOUD_BILLOWS, CLOUD_FIELD};

pub(crate) const BASE_KM: f32 = 1.5;
const DEPTH_KM: f32 = 1.0;
/// Bends the layer down to the horizon, as on a much smaller planet.
const CURVATURE: f32 = 0.02;
const FIELD_KM: f32 = 30.0;
const CIRRUS_KM: f64 = 45.0;
/// Kilometres of wind that move the billows by one repeat of their texture.
const BILLOWS_KM: f64 = 3.0;
/// Every layer is back where it was once the wind has blown this far.
pub const REPEAT_KM: f64 = 90.0;
const STEPS: usize = 10;
/// The strength of the fine detail at a cloud's edge, as a share of that of its lumps.
const WISPS_SHARE: f32 = 0.13;
/// Cloud that is thinner than this optical depth fades, or small pieces of it would show as hard
/// dots.
const FRINGE_DEPTH: f32 = 1.2;
/// Game hours that the clouds take to fade from one of their four noise maps to the next.
const MORPH_HOURS: f64 = 5.0;

/// The time and the distance that set the clouds' shape and position.
///
/// ```
/// let (sky, noon) = (sky::Sky::default(), sky::Bodies::under_sun(60.0));
/// let sun_after = |km| {
///     sky.sun_visibility(&noon, sky::Drift { hours: 0.0, kilometres: glam::DVec2::X * km })
/// };
/// assert!((sun_after(sky::REPEAT_KM) - sun_after(0.0)).abs() < 1e-3, "the same clouds again");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drift {
    /// Game hours since any fixed moment.
    pub hours: f64,
    /// How far the wind has blown in that time, along the scene's X and Z.
    pub kilometres: DVec2,
}

/// The layer at one moment. Offsets are in repeats of their textures, so no date loses detail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clouds {
    pub field_offset: Vec2,
    pub billows_offset: Vec2,
    pub cirrus_offset: Vec2,
    /// The weight of each of the field's four maps.
    pub mix: Vec4,
    pub threshold: f32,
    /// Optical depth through the layer, for each unit above the threshold.
    pub density: f32,
    pub repeats_per_km: f32,
    pub roughness: f32,
}

impl Clouds {
    pub fn new(drift: Drift, seed: i64, cover: f32, size: f32, softness: f32) -> Self {
        // Multiples of the plastic ratio (an irrational number) put neighbouring seeds far apart.
        // Adding 2 gives seed 0 a sunny morning on the node's default date.
        let high_half = ((seed >> 32) as u32).wrapping_mul(0x9e37_79b9);
        let seed = f64::from(high_half.wrapping_add(seed as u32)) + 2.0;
        let start = DVec2::new(0.754_877_666_2, 0.569_840_291) * seed;
        let offset = |repeat_km: f64| (start - drift.kilometres / repeat_km).fract_gl().as_vec2();
        let phase = drift.hours / MORPH_HOURS + 1.618_033_989 * seed;
        let (map, mut mix) = ((phase.floor() as i64).rem_euclid(4) as usize, Vec4::ZERO);
        let (next, this) = ((phase - phase.floor()) * FRAC_PI_2).sin_cos();
        (mix[map], mix[(map + 1) % 4]) = (this as f32, next as f32);
        // The noise values follow a bell curve, roughly. A logit is close enough to its inverse to
        // give the threshold for a cloud cover.
        let share = cover.clamp(0.002, 0.99998);
        Self {
            field_offset: offset(FIELD_KM.into()),
            billows_offset: offset(BILLOWS_KM),
            cirrus_offset: offset(CIRRUS_KM),
            mix,
            threshold: -0.24 - (share / (1.0 - share)).ln() / 1.9,
            density: 110.0 * 0.025_f32.powf(softness) * smoothstep(0.0, 0.02, cover),
            repeats_per_km: 1.0 / (FIELD_KM * size),
            roughness: 0.26 - 0.12 * softness,
        }
    }

    /// The same clouds, from another X and Z than the origin.
    pub fn seen_from(&self, eye_km: Vec2) -> Self {
        if eye_km == Vec2::ZERO {
            return *self;
        }
        let [field, billows, cirrus] = offsets_for_eye(eye_km, self.repeats_per_km);
        Self {
            field_offset: self.field_offset + field,
            billows_offset: self.billows_offset + billows,
            cirrus_offset: self.cirrus_offset + cirrus,
            ..*self
        }
    }

    /// The clouds a `share` of the way to a `later` moment that is near. The cirrus stays.
    pub fn toward(&self, later: &Self, share: f32) -> Self {
        let pack = |it: &Self| Vec4::from((it.field_offset, it.billows_offset));
        let offsets = wrapping_lerp(pack(self), pack(later), share);
        Self {
            field_offset: offsets.xy(),
            billows_offset: offsets.zw(),
            mix: self.mix.lerp(later.mix, share),
            threshold: self.threshold.lerp(later.threshold, share),
            density: self.density.lerp(later.density, share),
            ..*later
        }
    }

    /// The share of a beam from a direction that gets through.
    pub fn transmittance(&self, direction: Vec3) -> f32 {
        if self.density == 0.0 {
            return 1.0;
        }
        let rise = direction.y.max(0.0);
        let slope = (rise * rise + CURVATURE).sqrt();
        let across = direction.xz() * self.repeats_per_km;
        let start = self.field_offset + across * 2.0 * BASE_KM / (rise + slope);
        // Low clouds are flattened, or a step would pass over whole ones and leave stripes.
        let run = across * DEPTH_KM / (rise * rise + 0.085).sqrt();
        let [lumps, wisps] = self.billows(direction.xz(), rise).map(|it| it * self.roughness);
        let field = &*CLOUD_FIELD;
        let fullness = |step: usize| {
            let height = step as f32 / STEPS as f32;
            // Billows grow with height, which leaves the base flat.
            let lumps = lumps * (0.4 + 2.0 * height).min(1.2);
            let noise = field.noise(start + run * height).dot(self.mix);
            noise - self.threshold + lumps + WISPS_SHARE * wisps - 3.0 * height * height
        };
        let (mut before, mut total) = (fullness(0), 0.0);
        for step in 1..=STEPS {
            let here = fullness(step);
            total += mean_above_zero(before, here);
            before = here;
        }
        let depth = total * self.density / STEPS as f32;
        (-depth * depth / (depth + FRINGE_DEPTH)).exp()
    }

    /// Large and fine detail. Perspective doesn't flatten it, so distant clouds stay round.
    fn billows(&self, across: Vec2, rise: f32) -> [f32; 2] {
        let place = across / (1.0 + rise);
        let [large, middle, small] =
            [1.0, 2.7, 7.3].map(|scale| CLOUD_BILLOWS.noise(place * scale + self.billows_offset));
        let weights = Vec3::new(0.25, 0.75, 0.55)
            .lerp(Vec3::new(0.95, 0.55, 0.26), smoothstep(0.05, 0.6, rise));
        [weights.dot(Vec3::new(large.x, middle.x, small.x)), small.w]
    }
}

/// What an eye away from the origin adds to the offsets of the field, the billows and the cirrus.
pub(crate) fn offsets_for_eye(eye_km: Vec2, repeats_per_km: f32) -> [Vec2; 3] {
    [repeats_per_km, 1.0 / BILLOWS_KM as f32, 1.0 / CIRRUS_KM as f32]
        .map(|it| (eye_km * it).fract())
}

/// Mixes offsets that wrap round at 1, by the shorter way. A `share` of 1 gives exactly `to`.
#[inline]
pub(crate) fn wrapping_lerp(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    let apart = from - to;
    to + (apart - apart.round()) * (1.0 - share)
}

/// The mean of `max(x, 0)` as `x` goes in a straight line from `from` to `to`.
fn mean_above_zero(from: f32, to: f32) -> f32 {
    let above = from.max(0.0) + to.max(0.0);
    0.5 * above * above / (from.abs() + to.abs() + 1e-5)
}
