//! Small functions that the atmosphere, the dome and the styles share.

use std::f32::consts::PI;

/// For a coordinate from 0 to 1: the table entry before it, and its share of the way to the next.
#[inline]
pub(crate) fn split(coordinate: f32, entries: usize) -> (usize, f32) {
    let place = coordinate.clamp(0.0, 1.0) * (entries - 1) as f32;
    let index = (place as u32 as usize).min(entries - 2);
    (index, place - index as f32)
}

/// Henyey and Greenstein's phase function.
pub(crate) fn haze_phase(cosine: f32, asymmetry: f32) -> f32 {
    let squared = asymmetry * asymmetry;
    let base = 1.0 + squared - 2.0 * asymmetry * cosine;
    (1.0 - squared) / (4.0 * PI * base * base.sqrt())
}
