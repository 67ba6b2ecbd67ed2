//! Spreads a long catch-up with the system's clock over frames, so that the game keeps running.

use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::obj::Singleton;

/// How long the events of a catch-up may take in one frame, their handlers included. With the
/// scene's refresh after them, that stays within the 4 milliseconds that the addon allows itself.
const FRAME_SHARE: Duration = Duration::from_millis(3);
/// The first tick may emit a week of minutes. The manual promises that a short absence passes in
/// one tick, so that tick is cut short only if the game's handlers are very slow.
const FIRST_TICK_EVENTS: u32 = 11_000;
const LONGEST_FIRST_TICK: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct CatchUp {
    /// The frame in which the last tick was cut short, if it was.
    postponed_frame: Option<u64>,
}

/// Limits how long the events of one tick may take.
pub struct TickBudget {
    started: Instant,
    first_tick_events_left: u32,
}

impl CatchUp {
    /// Godot runs several ticks in a slow frame. They must not each take a share.
    #[inline]
    pub fn has_had_this_frame(&self) -> bool {
        self.postponed_frame.is_some_and(|frame| frame == current_frame())
    }

    pub fn is_under_way(&self) -> bool {
        self.postponed_frame.is_some()
    }

    /// Starts a tick. It returns a budget if the tick has events that could be postponed.
    #[inline]
    pub fn begin_tick(&mut self, can_postpone: bool) -> Option<TickBudget> {
        let first_tick_events_left =
            if self.postponed_frame.take().is_some() { 0 } else { FIRST_TICK_EVENTS };
        can_postpone.then(|| TickBudget { started: Instant::now(), first_tick_events_left })
    }

    pub fn note_postponed(&mut self) {
        self.postponed_frame = Some(current_frame());
    }
}

impl TickBudget {
    /// Counts an event, and tells whether the rest must wait for the next frame.
    pub fn count_event(&mut self) -> bool {
        self.first_tick_events_left = self.first_tick_events_left.saturating_sub(1);
        self.started.elapsed()
            > if self.first_tick_events_left > 0 { LONGEST_FIRST_TICK } else { FRAME_SHARE }
    }
}

fn current_frame() -> u64 {
    Engine::singleton().get_process_frames()
}
