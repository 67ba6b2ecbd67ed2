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
        let wobble = [seed, seed + 1].map(|seed| waves(uv, IVec2::splat(20), seed));
        let bent = uv + 0.003 * Vec2::from_array(wobble);
        0.76 * domes(bent, 15, seed + 2)
            + 0.42 * domes(bent, 31, seed + 3)
            + 0.45 * rough(uv, IVec2::splat(6), 2, 0.8, seed + 4)
    })))
}

/// The lumps on a cloud: their height, its slope along each axis, and the wisps at its edge.
pub fn billows(uv: Vec2) -> Vec4 {
    const STEP: f32 = 1.5 / 256.0;
    // Straight creases between the domes would look like paving.
    let bent = uv + 0.005 * bend(uv, 18, 2, 53);
    let height = |at: Vec2, small: f32| 0.9 * domes(at, 8, 50) + small * domes(at, 19, 51);
    // At their true slope, the small domes would mottle the large ones.
    let relief = |offset: Vec2| height(bent + offset, 0.22);
    let slope = |axis: Vec2| 2.3 * (relief(axis * STEP) - relief(-axis * STEP));
    let wisps = rough(bent, IVec2::splat(14), 3, 0.55, 52);
    encode(Vec4::new(height(bent, 0.4), slope(Vec2::X), slope(Vec2::Y), wisps))
}

/// Where cirrus lies, and its fibres.
pub fn cirrus(uv: Vec2) -> Vec4 {
    let swept = uv + 0.022 * bend(uv, 3, 3, 60);
    let patches = rough(swept, IVec2::new(3, 6), 4, 0.55, 62);
    let fibres = rough(swept + 0.002 * bend(uv, 16, 3, 63), IVec2::new(6, 30), 4, 0.7, 65);
    encode(Vec4::new(patches, fibres, 0.0, 0.0))
}

/// A smooth offset, with a deviation of about 1 along each axis.
fn bend(uv: Vec2, cells: i32, octaves: u32, seed: u32) -> Vec2 {
    let along = |seed: u32| rough(uv, IVec2::splat(cells), octaves, 0.4, seed);
    Vec2::new(along(seed), along(seed + 1))
}
