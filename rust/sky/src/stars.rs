//! The star catalogue as a map. Each cell holds one star: the nearest, with bright stars preferred.
//!
//! The shader thus draws a point at any resolution from a single look-up. The map is a cube's six
//! faces, three across and two down, in galactic coordinates.

use glam::{DMat3, DVec2, DVec3, IVec2};

/// See `build/stars.rs`.
const CATALOGUE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/stars.bin"));
const FACE_CELLS: i32 = 320;
/// A cell can hold a star that is up to this many cells away.
const REACH_CELLS: i32 = 3;
/// Positions are rounded to this many steps per cell. A step is 0.01 degrees or less.
const PARTS: i32 = 32;

/// The map's width and height.
pub const STAR_MAP_SIZE: [usize; 2] = [3 * FACE_CELLS as usize, 2 * FACE_CELLS as usize];

/// From J2000 to galactic coordinates.
pub(crate) const GALACTIC: DMat3 = DMat3::from_cols_array(&[
    -0.054_875_560,
    0.494_109_428,
    -0.867_666_149,
    -0.873_437_090,
    -0.444_829_630,
    -0.198_076_373,
    -0.483_835_016,
    0.746_982_244,
    0.455_983_776,
]);

/// Each star's galactic direction, magnitude and redness.
fn catalogue() -> impl Iterator<Item = (DVec3, f64, f64)> {
    let number = |[high, middle, low]: [u8; 3]| {
        f64::from(i32::from_be_bytes([high, middle, low, 0]) >> 8) / 1000.0
    };
    CATALOGUE.as_chunks().0.as_chunks::<4>().0.iter().map(move |star| {
        let [ascension, declination, magnitude, redness] = star.map(number);
        let direction =
            DVec3::X.rotate_y(-declination.to_radians()).rotate_z(ascension.to_radians());
        (GALACTIC * direction, magnitude, redness)
    })
}

/// Builds the map. Each RGBA8 texel holds a star's X and Y from the cell's corner,
/// `(7 - magnitude) * 28`, and its redness.
pub fn star_map() -> Vec<u8> {
    let [width, height] = STAR_MAP_SIZE;
    let mut texels = vec![[0_u8; 4]; width * height];
    let mut nearest_distances = vec![u8::MAX; width * height];
    for (direction, magnitude, redness) in catalogue() {
        // A bright star is drawn wider, so it also gets cells that are nearer to a faint star.
        let width_cells = 1.0 + (6.0 - magnitude) / 4.0;
        let look = [((7.0 - magnitude) * 28.0).round() as u8, (redness * 255.0) as u8];
        for (face, parts) in on_faces(direction) {
            let around = -REACH_CELLS..=REACH_CELLS;
            for offset in around.clone().flat_map(|y| around.clone().map(move |x| IVec2::new(x, y)))
            {
                let cell = parts.div_euclid(IVec2::splat(PARTS)) + offset;
                if cell.min_element() < 0 || cell.max_element() >= FACE_CELLS {
                    continue;
                }
                let from_corner = parts - cell * PARTS;
                let distance = ((from_corner - PARTS / 2).as_dvec2().length() / width_cells) as u8;
                let place = cell + face * FACE_CELLS;
                let index = place.y as usize * width + place.x as usize;
                if distance < nearest_distances[index] {
                    nearest_distances[index] = distance;
                    let [x, y] = (from_corner + 128).to_array().map(|part| part as u8);
                    texels[index] = [x, y, look[0], look[1]];
                }
            }
        }
    }
    texels.into_flattened()
}

/// Each face that a direction lies on or near, and its place there in parts of a cell.
fn on_faces(direction: DVec3) -> impl Iterator<Item = (IVec2, IVec2)> {
    (0..3).filter_map(move |axis| {
        let across = DVec2::new(direction[(axis + 1) % 3], direction[(axis + 2) % 3]);
        let on_plane = across / direction[axis].abs();
        let parts = ((on_plane + 1.0) / 2.0 * f64::from(FACE_CELLS * PARTS)).round().as_ivec2();
        let face = IVec2::new(axis as i32, i32::from(direction[axis] < 0.0));
        (on_plane.abs().max_element() < 1.05).then_some((face, parts))
    })
}
