//! Stands in for the world outside the game, in tests and benchmarks.

use cycle::{Instant, RealTime};

/// The clocks of a pretend machine.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub system: Instant,
    pub steady_seconds: f64,
}

pub const STOPPED_MACHINE: Machine = Machine { system: Instant::EPOCH, steady_seconds: 0.0 };

impl RealTime for Machine {
    fn system_now(&self) -> Instant {
        self.system
    }

    fn steady_seconds(&self) -> f64 {
        self.steady_seconds
    }
}
