//! The colour and strength of daylight, as functions of the sun's altitude.
//!
//! Colours are linear RGB, exposed for the screen: night is far brighter than in nature, so that
//! a game stays playable.

mod lights;
mod palette;

pub use lights::{Beam, daylight, moonlight, sunlight};
pub use palette::{Palette, palette};

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
