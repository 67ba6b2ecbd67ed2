//! The machine's and the engine's clocks.

use std::cell::Cell;
use std::time::{SystemTime, UNIX_EPOCH};

use cycle::{Instant, RealTime, Span};
use godot::classes::Engine;
use godot::obj::Singleton;

/// Counts real time in physics steps, as the game clock does, so a stall delays both equally.
#[derive(Default)]
pub struct EngineTime {
    counted_steps: Cell<u64>,
    seconds: Cell<f64>,
}

impl RealTime for EngineTime {
    fn system_now(&self) -> Instant {
        let seconds = match SystemTime::now().duration_since(UNIX_EPOCH) {
            Ok(since) => since.as_secs_f64(),
            Err(before) => -before.duration().as_secs_f64(),
        };
        Instant::EPOCH + Span::from_seconds(seconds)
    }

    fn steady_seconds(&self) -> f64 {
        let engine = Engine::singleton();
        let steps = engine.get_physics_frames();
        let new_steps = steps.saturating_sub(self.counted_steps.replace(steps));
        let step_seconds = 1.0 / f64::from(engine.get_physics_ticks_per_second());
        self.seconds.set(self.seconds.get() + new_steps as f64 * step_seconds);
        self.seconds.get()
    }
}
