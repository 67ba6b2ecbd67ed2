//! The object behind `await cycle.create_timer(1800).timeout`.

use std::sync::{Arc, Weak};

use cycle::TimerId;
use godot::prelude::*;

use crate::report;
use crate::runtime::Runtime;

/// A one-shot timer that runs on game time, made by `DayNightCycle.create_timer`.
///
/// It counts only time that passes forward, so setting the clock or loading a state doesn't change
/// `time_left`. It is not saved. Use an alarm for a wait that must continue after a load.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightTimer {
    /// Game seconds until `timeout`. After that it is 0.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,
    wait: Option<(Weak<Runtime>, TimerId)>,
    base: Base<RefCounted>,
}

#[godot_api]
impl DayNightTimer {
    /// Emitted when the time is up.
    #[signal]
    fn timeout();

    #[func]
    fn get_time_left(&self) -> f64 {
        let wait = self.wait.as_ref().and_then(|(runtime, id)| Some((runtime.upgrade()?, *id)));
        wait.map_or(0.0, |(runtime, id)| runtime.read(|cycle| cycle.timer_seconds_left(id)))
    }
}

impl DayNightTimer {
    /// If the wait is refused, this returns a timer that never ends, so that `await` gets no null.
    pub fn start(runtime: &Arc<Runtime>, game_seconds: f64) -> Gd<Self> {
        let mut timer = Self::new_gd();
        let started = runtime.clock.start_timer(game_seconds, |id| {
            timer.bind_mut().wait = Some((Arc::downgrade(runtime), id));
            timer.clone().upcast()
        });
        report::code(started);
        timer
    }
}
