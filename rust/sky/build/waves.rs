//! The slopes of a wind-blown sea, as a sum of waves that each fit the texture a whole number of
//! times. Red and green hold `0.5 + slope / 8`, and blue and alpha the same a quarter beat later.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec4};

use crate::noise::random;

const WAVES: i32 = 260;
const FEWEST_CRESTS: f32 = 3.0;
const MOST_CRESTS: f32 = 34.0;

pub fn slopes() -> impl Fn(Vec2) -> Vec4 {
    let waves: Vec<(Vec2, f32)> = (0..WAVES)
        .map(|index| {
            let [one, other] =
                [0, 1].map(|row| random(IVec2::new(index, row), IVec2::splat(WAVES), 80));
            let crests = FEWEST_CRESTS * (MOST_CRESTS / FEWEST_CRESTS).powf(one.x);
            ((Vec2::from_angle(1.9 * (one.y - other.y)) * crests).round(), TAU * other.x)
        })
        .collect();
    move |uv| {
        let slope = |(crests, phase): &(Vec2, f32)| {
            let (sin, cos) = (TAU * crests.dot(uv) + phase).sin_cos();
            let way = crests.normalize();
            Vec4::new(way.x * cos, way.y * cos, way.x * sin, way.y * sin)
        };
        0.5 + waves.iter().map(slope).sum::<Vec4>() * (2.0 / WAVES as f32).sqrt() / 8.0
    }
}
