//! Small tools that the modules share.

use glam::{DVec3, Vec3};

pub fn luminance(color: DVec3) -> f64 {
    color.dot(sky::LUMINANCE_WEIGHTS)
}

pub fn to_srgb(linear: DVec3) -> DVec3 {
    linear.map(|it| if it < 0.003_130_8 { 12.92 * it } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 })
}

pub fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|it| if it < 0.040_45 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
}
