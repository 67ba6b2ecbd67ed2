//! A resonant filter, whose pitch may change as it runs.

use std::f32::consts::TAU;

/// A state-variable filter. It is stable up to about a sixth of the sample rate.
#[derive(Default)]
pub struct Filter {
    pub low: f32,
    pub band: f32,
}

impl Filter {
    /// `pitch` is in cycles a sample. A `damping` near 0 rings, and one of 1.4 doesn't.
    pub fn feed(&mut self, sample: f32, pitch: f32, damping: f32) -> &Self {
        let step = TAU * pitch;
        self.low += step * self.band;
        self.band += step * (sample - self.low - damping * self.band);
        self
    }
}
