//! The settings that every `Node` has for physics steps, which the ticker follows.

use std::sync::atomic::{AtomicU32, Ordering};

use godot::prelude::*;

/// No signal reports a new `process_physics_priority`, and reading it costs a sixth of a tick.
const PRIORITY_POLL_TICKS: u32 = 32;

/// Those of one cycle. Only its ticker may ask, since the cycle then still exists.
pub struct PhysicsSettings {
    cycle: Gd<Node>,
    tick_count: AtomicU32,
}

impl PhysicsSettings {
    pub fn of(cycle: Gd<Node>) -> Self {
        Self { cycle, tick_count: 0.into() }
    }

    pub fn copy_priority_to(&self, ticker: &mut Node) {
        ticker.set_physics_process_priority(self.cycle.get_physics_process_priority());
    }

    /// Returns whether the cycle's physics processing is on. Call it on the main thread.
    #[inline]
    pub fn begin_tick(&self, ticker: &mut Gd<impl Inherits<Node>>) -> bool {
        let count = self.tick_count.load(Ordering::Relaxed);
        self.tick_count.store(count.wrapping_add(1), Ordering::Relaxed);
        if count.is_multiple_of(PRIORITY_POLL_TICKS) {
            self.copy_priority_to(ticker.upcast_mut());
        }
        self.cycle.is_physics_processing()
    }
}
