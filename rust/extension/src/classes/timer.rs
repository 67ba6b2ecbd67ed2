//! The object behind `await cycle.create_timer(1800).timeout`.

use std::sync::{Arc, Weak};

use cycle::TimerId;
use godot::prelude::*;

use crate::report;
use crate::runtime::Runtime;

/// A one-shot wait in game time, made by `DayNightCycle.create_timer`.
///
/// It counts only time that passes forward, so setting the clock or loading a state neither
/// shortens nor lengthens it. It is not saved: use an alarm for a wait that must outlive a save.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightTimer {
    /// Game seconds until `timeout`, and 0 from then on.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,
    wait: Option<(Weak<Runtime>, TimerId)>,
    base: Base<RefCounted>,
}

#[godot_api]
impl DayNightTimer {
    /// The wait is over.
    #[signal]
    fn timeout();

    #[func]
    fn get_time_left(&self) -> f64 {
        let wait = self.wait.as_ref().and_then(|(runtime, id)| Some((runtime.upgrade()?, *id)));
        wait.map_or(0.0, |(runtime, id)| runtime.read(|cycle| cycle.timer_seconds_left(id)))
    }
}

impl DayNightTimer {
    /// A refused one never ends, so that `await` has something to take.
    pub fn start(runtime: &Arc<Runtime>, game_seconds: f64) -> Gd<Self> {
        let (mut timer, started) =
            (Self::new_gd(), runtime.change_quietly(|it| it.start_timer(game_seconds)));
        if let Some(id) = report::answer_or(None, started.map(Some)) {
            timer.bind_mut().wait = Some((Arc::downgrade(runtime), id));
            runtime.clock.keep_timer(id, timer.clone().upcast());
        }
        timer
    }
}
