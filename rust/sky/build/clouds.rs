//! The three cloud textures. A channel holds `0.5 + value / 8`, where the value's deviation is 1.

use glam::{IVec2, Vec2, Vec4};

use crate::noise::{domes, rough, waves};

fn encode(values: Vec4) -> Vec4 {
    0.5 + values / 8.0
}

/// Where cumulus grows: four unrelated maps, between which the weather drifts.
pub fn field(uv: Vec2) -> Vec4 {
    encode(Vec4::from_array([0, 1, 2, 3].map(|map| {
        let seed = 10 * map;
        let bend =
            Vec2::new(waves(uv, IVec2::splat(20), seed), waves(uv, IVec2::splat(20), seed + 1));
        let bent = uv + 0.003 * bend;
        0.76 * domes(bent, 15, seed + 2)
            + 0.42 * domes(bent, 31, seed + 3)
            + 0.45 * rough(uv, IVec2::splat(6), 2, 0.8, seed + 4)
    })))
}

/// The lumps on a cloud: their height, its slope along each axis, and wisps.
pub fn billows(uv: Vec2) -> Vec4 {
    const STEP: f32 = 1.5 / 256.0;
    let height = |uv: Vec2| 0.9 * domes(uv, 8, 50) + 0.4 * domes(uv, 19, 51);
    let slope = |axis: Vec2| (height(uv + axis * STEP) - height(uv - axis * STEP)) * 2.0;
    let wisps = rough(uv, IVec2::splat(12), 3, 0.6, 52);
    encode(Vec4::new(height(uv), slope(Vec2::X), slope(Vec2::Y), wisps))
}

/// Where cirrus lies, and its fibres.
pub fn cirrus(uv: Vec2) -> Vec4 {
    let bend = |cells: i32, seed: u32| {
        Vec2::from_array([seed, seed + 1].map(|seed| rough(uv, IVec2::splat(cells), 3, 0.4, seed)))
    };
    let swept = uv + 0.022 * bend(3, 60);
    let patches = rough(swept, IVec2::new(3, 6), 4, 0.55, 62);
    let fibres = rough(swept + 0.002 * bend(16, 63), IVec2::new(6, 30), 4, 0.7, 65);
    encode(Vec4::new(patches, fibres, 0.0, 0.0))
}
