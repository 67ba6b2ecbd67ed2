//! Small tools that the modules share.

use glam::{DVec3, Vec3};

pub fn luminance(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.2126, 0.7152, 0.0722))
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn to_srgb(linear: DVec3) -> DVec3 {
    linear.map(|it| if it < 0.003_130_8 { 12.92 * it } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 })
}

pub fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|it| if it < 0.040_45 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
}
