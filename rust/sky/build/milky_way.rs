//! The Milky Way, painted from the places and sizes of its best-known clouds and rifts.
//!
//! Across the map runs galactic longitude from -180 to 180 degrees, and down it the sine of
//! galactic latitude from -0.75 to 0.75. Channels hold the square root of the light.

use glam::{IVec2, Vec2, Vec3, Vec4};

use crate::noise::rough;

/// Longitude, latitude, the spread along each, and strength.
type Patch = [f32; 5];

const STAR_CLOUDS: [Patch; 11] = [
    [2.0, -4.5, 4.5, 3.0, 0.55],     // Great Sagittarius
    [12.0, -1.0, 1.6, 1.0, 0.4],     // Small Sagittarius
    [27.0, -3.0, 3.0, 2.2, 0.4],     // Scutum
    [45.0, -3.0, 7.0, 3.0, 0.12],    // Aquila
    [72.0, 3.0, 9.0, 3.0, 0.3],      // Cygnus
    [90.0, -2.0, 6.0, 3.0, 0.14],    // Around Deneb
    [120.0, -2.0, 14.0, 4.0, 0.07],  // Cassiopeia
    [-30.0, -2.5, 4.0, 2.5, 0.3],    // Norma
    [-52.0, -0.5, 7.0, 2.5, 0.2],    // Centaurus
    [-72.0, -1.0, 5.0, 2.0, 0.4],    // Carina
    [-115.0, -3.0, 12.0, 5.0, 0.06], // Puppis
];
const GALAXIES: [Patch; 3] = [
    [-79.5, -32.9, 2.8, 2.0, 0.3],  // Large Magellanic Cloud
    [-57.2, -44.3, 1.7, 1.1, 0.2],  // Small Magellanic Cloud
    [121.2, -21.6, 0.7, 0.6, 0.22], // Andromeda
];
const DUST: [Patch; 10] = [
    [3.0, 1.0, 22.0, 1.8, 1.5],    // The central lane
    [1.0, 6.0, 4.0, 1.6, 0.9],     // The Pipe
    [-5.0, 15.0, 3.5, 4.5, 0.9],   // Rho Ophiuchi
    [26.0, 4.5, 10.0, 3.5, 2.0],   // The Aquila Rift
    [50.0, 0.8, 13.0, 2.0, 1.4],   // The Great Rift
    [78.0, -1.0, 7.0, 2.0, 1.5],   // The Cygnus Rift
    [93.0, 3.5, 3.0, 3.5, 1.3],    // Le Gentil 3
    [-58.5, -1.0, 2.4, 2.2, 2.0],  // The Coalsack
    [-32.0, 1.5, 13.0, 1.8, 1.1],  // Lupus and Norma
    [160.0, -6.0, 18.0, 8.0, 0.7], // Perseus and Taurus
];

pub fn glow(uv: Vec2) -> Vec4 {
    let place = Vec2::new(360.0 * (uv.x - 0.5), (1.5 * (uv.y - 0.5)).asin().to_degrees());
    let noise =
        |cells: i32, gain: f32, seed: u32| rough(uv, IVec2::new(4 * cells, cells), 5, gain, seed);
    let ragged = place + 0.9 * Vec2::new(noise(9, 0.6, 70), noise(9, 0.6, 71));
    let inward = (-(place.x / 75.0).powi(2)).exp();
    let band = |spread: f32| (-(ragged.y / spread).powi(2)).exp();
    let disc = (0.075 + 0.2 * inward) * (band(5.0 + 2.0 * inward) + 0.35 * band(15.0));
    let bulge = sum(&[[0.0, -1.0, 13.0, 10.0, 0.36]], place);
    let stars = (disc + bulge + sum(&STAR_CLOUDS, ragged)) * (0.16 * noise(12, 0.8, 72)).exp();
    let dust = (sum(&DUST, ragged) + 0.25 * band(9.0)) * (0.55 * noise(8, 0.72, 73)).exp();
    let tint = Vec3::new(0.72, 0.84, 1.0)
        .lerp(Vec3::new(1.0, 0.86, 0.72), (2.6 * bulge + 0.35 * inward).min(1.0));
    let light = tint * stars * (-dust * Vec3::new(0.85, 1.0, 1.12)).exp()
        + Vec3::new(0.85, 0.9, 1.0) * sum(&GALAXIES, place.lerp(ragged, 0.3));
    // Clipping red alone would turn the brightest cloud green.
    (light / (1.0 + light.max_element().powi(6)).powf(1.0 / 6.0)).map(f32::sqrt).extend(1.0)
}

fn sum(patches: &[Patch], place: Vec2) -> f32 {
    let strength = |&[longitude, latitude, along, across, strength]: &Patch| {
        let east = (place.x - longitude + 180.0).rem_euclid(360.0) - 180.0;
        strength * (-Vec2::new(east / along, (place.y - latitude) / across).length_squared()).exp()
    };
    patches.iter().map(strength).sum()
}
