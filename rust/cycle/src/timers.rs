//! One-shot waits that count only time passing forward.

use std::collections::BTreeSet;

use clock::{Instant, Span};

/// Names one timer of one cycle.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// let timer = cycle.start_timer(90.0)?;
/// cycle.set_time_of_day(20.0)?;
/// assert_eq!(cycle.timer_seconds_left(timer), 90.0, "a jump is no wait");
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimerId {
    due_from_origin: Instant,
    serial: u64,
}

/// Due times are relative to `origin`. A jump moves only that, however many timers there are.
#[derive(Debug, Default)]
pub(crate) struct Timers {
    origin: Span,
    waiting: BTreeSet<TimerId>,
    started: u64,
}

impl Timers {
    pub fn start(&mut self, due: Instant) -> TimerId {
        self.started += 1;
        let id = TimerId { due_from_origin: due - self.origin, serial: self.started };
        self.waiting.insert(id);
        id
    }

    /// When a timer is due, if it is still waiting.
    pub fn due(&self, id: TimerId) -> Option<Instant> {
        self.waiting.contains(&id).then(|| id.due_from_origin + self.origin)
    }

    #[inline]
    pub fn next_due(&self) -> Instant {
        self.waiting.first().map_or(Instant::NEVER, |id| id.due_from_origin + self.origin)
    }

    pub fn take_due(&mut self, now: Instant) -> Option<TimerId> {
        if self.next_due() > now {
            return None;
        }
        self.waiting.pop_first()
    }

    /// Keeps every wait the same when the clock moves by `shift` without time passing.
    pub fn shift(&mut self, shift: Span) {
        self.origin = self.origin + shift;
    }
}
