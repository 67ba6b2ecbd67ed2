//! Which way a directional light must point.
//!
//! Directions are unit vectors toward the sun or the moon.

use glam::{DMat3, DVec3};

/// The rotation of a 3D light, which shines along its own -Z.
///
/// With the celestial pole as up, the light never rolls: not at the zenith, and not at the poles.
#[inline]
pub fn basis(direction: DVec3, pole: DVec3) -> DMat3 {
    let side = pole.cross(direction).try_normalize();
    let side = side.unwrap_or_else(|| direction.any_orthonormal_vector());
    DMat3::from_cols(side, direction.cross(side), direction)
}

/// The angle in which light travels over a canvas, whose X and Y are the scene's X and Z.
///
/// If `step_degrees` is above 0, the angle is rounded to a multiple of it.
pub fn canvas_radians(direction: DVec3, step_degrees: f64) -> f64 {
    let (radians, step) = ((-direction.z).atan2(-direction.x), step_degrees.to_radians());
    if step_degrees > 0.0 { (radians / step).round() * step } else { radians }
}

/// The `height` of a 2D light. The renderer mixes a horizontal vector with a vertical one by this
/// share.
pub fn canvas_height(direction: DVec3) -> f64 {
    let (up, level) = (direction.y.max(0.0), direction.x.hypot(direction.z));
    up / (up + level).max(f64::EPSILON)
}
