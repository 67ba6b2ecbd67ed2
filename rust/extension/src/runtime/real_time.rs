//! The machine's and the engine's clocks.

use std::cell::{Cell, RefCell};
use std::time::{SystemTime, UNIX_EPOCH};

use cycle::{Instant, MachineZone, RealTime, Span};
use godot::classes::{Engine, Time};
use godot::obj::Singleton;

/// Asking for the machine's zone takes system calls, so an answer is kept for this long.
const ZONE_LIFETIME: Span = Span::SECOND;

/// Counts real time in physics steps, as the game clock does, so a stall delays both equally.
#[derive(Default)]
pub struct EngineTime {
    counted_steps: Cell<u64>,
    seconds: Cell<f64>,
    /// The machine's zone, and when it was read.
    zone: RefCell<Option<(Instant, MachineZone)>>,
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

    fn machine_zone(&self) -> Option<MachineZone> {
        let (now, mut known) = (self.system_now(), self.zone.borrow_mut());
        known.take_if(|(read_at, _)| (now - *read_at).abs() >= ZONE_LIFETIME);
        let read = || (now, MachineZone::read_name().unwrap_or_else(read_offset));
        Some(known.get_or_insert_with(read).1.clone())
    }
}

fn read_offset() -> MachineZone {
    let bias = Time::singleton().get_time_zone_from_system().get("bias");
    let minutes: i64 = bias.and_then(|it| it.try_to().ok()).unwrap_or(0);
    MachineZone::Offset(Span::SECOND * 60 * minutes)
}
