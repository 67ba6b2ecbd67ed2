//! Noise that repeats over the unit square.

use glam::{IVec2, Vec2};

/// Two numbers from 0 to 1 for each cell of a grid that wraps round.
pub fn random(cell: IVec2, cells: IVec2, seed: u32) -> Vec2 {
    let cell = cell.rem_euclid(cells).as_uvec2();
    let mut bits = u64::from(cell.x) | u64::from(cell.y) << 16 | u64::from(seed) << 32;
    for _ in 0..3 {
        bits = (bits ^ bits >> 29).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    Vec2::new((bits >> 48) as f32, (bits >> 32 & 0xffff) as f32) / 65_536.0
}

/// Smooth hills and hollows, with a mean of 0 and a deviation of about 1.
pub fn waves(uv: Vec2, cells: IVec2, seed: u32) -> f32 {
    let point = uv * cells.as_vec2();
    let (cell, within) = (point.floor().as_ivec2(), point - point.floor());
    let corner = |x: i32, y: i32| {
        let slope = Vec2::from_angle(
            random(cell + IVec2::new(x, y), cells, seed).x * std::f32::consts::TAU,
        );
        slope.dot(within - Vec2::new(x as f32, y as f32))
    };
    let ease = within.map(|t| t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    let row = |y: i32| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x;
    4.0 * (row(0) + (row(1) - row(0)) * ease.y)
}

/// Octaves of [`waves`], each `gain` times as strong as the one before, with the same deviation.
pub fn rough(uv: Vec2, cells: IVec2, octaves: u32, gain: f32, seed: u32) -> f32 {
    let weights = (0..octaves).map(|octave| (octave, gain.powi(octave as i32)));
    let layer = |(octave, weight): (u32, f32)| {
        weight * waves(uv + 0.37 * octave as f32, cells << octave, seed * 16 + octave)
    };
    weights.clone().map(layer).sum::<f32>() / weights.map(|(_, it)| it * it).sum::<f32>().sqrt()
}

/// Overlapping domes of several heights, with a mean of about 0 and a deviation of about 1.
pub fn domes(uv: Vec2, cells: i32, seed: u32) -> f32 {
    let (point, cells) = (uv * cells as f32, IVec2::splat(cells));
    let neighbours = (0..25).map(|index| IVec2::new(index % 5 - 2, index / 5 - 2));
    // A soft maximum, so that the creases between domes have a slope.
    const SHARPNESS: f32 = 14.0;
    let total: f32 = neighbours
        .map(|offset| {
            let cell = point.floor().as_ivec2() + offset;
            let centre = cell.as_vec2() + random(cell, cells, seed);
            let height = 0.3 * random(cell, cells, seed + 1000).x - centre.distance_squared(point);
            (SHARPNESS * height).exp()
        })
        .sum();
    (total.ln() / SHARPNESS + 0.035) / 0.175
}
