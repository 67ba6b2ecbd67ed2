//! Estimates a function that is costly to compute, and changes slowly, from a few samples.

use std::cell::Cell;

use glam::DVec3;

const SLOTS: usize = 8;

/// Cubic interpolation between samples on a fixed grid, the latest of which are kept.
#[derive(Clone, Debug)]
pub(crate) struct Sampled {
    function: fn(f64) -> DVec3,
    step_days: f64,
    slots: [Cell<Option<(i64, DVec3)>>; SLOTS],
}

impl Sampled {
    pub(crate) fn new(function: fn(f64) -> DVec3, step_days: f64) -> Self {
        Self { function, step_days, slots: Default::default() }
    }

    pub(crate) fn at(&self, days: f64) -> DVec3 {
        let steps = days / self.step_days;
        let index = steps.floor() as i64;
        let t = steps - index as f64;
        // Lagrange's weights for the samples at -1, 0, 1 and 2.
        self.sample(index - 1) * (-t * (t - 1.0) * (t - 2.0) / 6.0)
            + self.sample(index) * ((t + 1.0) * (t - 1.0) * (t - 2.0) / 2.0)
            + self.sample(index + 1) * (-(t + 1.0) * t * (t - 2.0) / 2.0)
            + self.sample(index + 2) * ((t + 1.0) * t * (t - 1.0) / 6.0)
    }

    fn sample(&self, index: i64) -> DVec3 {
        let slot = &self.slots[index.rem_euclid(SLOTS as i64) as usize];
        match slot.get() {
            Some((kept_index, value)) if kept_index == index => value,
            _ => {
                let value = (self.function)(index as f64 * self.step_days);
                slot.set(Some((index, value)));
                value
            }
        }
    }
}
