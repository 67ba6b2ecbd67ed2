//! Small tools for linear RGB.

use glam::{DVec3, Vec3, Vec3A};

/// Brighter values bend toward 1 instead of clipping. The shader has the same curve.
const KNEE: f32 = 0.55;
/// What red, green and blue each add to a colour's luminance.
pub const LUMINANCE_WEIGHTS: DVec3 = DVec3::new(0.2126, 0.7152, 0.0722);

pub(crate) fn luminance(color: impl Into<Vec3A>) -> f32 {
    color.into().dot(LUMINANCE_WEIGHTS.as_vec3a())
}

/// 0 gives grey, and 1 no change.
pub(crate) fn saturate<C: Into<Vec3A> + From<Vec3A>>(color: C, saturation: f32) -> C {
    let color: Vec3A = color.into();
    Vec3A::splat(luminance(color)).lerp(color, saturation).max(Vec3A::ZERO).into()
}

/// The colour with its strongest channel at 1.
pub(crate) fn hue(color: Vec3) -> Vec3 {
    if color.max_element() > 1e-30 { color / color.max_element() } else { Vec3::ONE }
}

/// Bends bright colours toward 1. Bending each channel alone would turn orange to yellow, so about
/// half of the result is scaled by the strongest channel instead.
pub(crate) fn shoulder(color: Vec3) -> Vec3 {
    let over = (color - KNEE).max(Vec3::ZERO);
    let bent = color - over + over / (1.0 + over / (1.0 - KNEE));
    bent.lerp(color * bent.max_element() / color.max_element().max(1e-6), 0.55)
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
