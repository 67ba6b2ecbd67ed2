//! Stops handlers that would keep one delivery of events going for ever.
//!
//! Time that was asked for from outside a handler always ends, so it is not counted. Only time that
//! handlers add is counted. But every firing of an alarm or a timer counts, since a handler may
//! have scheduled it.

use clock::{Cause, Refusal, Span};

use crate::limits::LONGEST_PASSAGE_DAYS;

const MOST_MOVES_IN_A_ROW: u32 = 1000;
const MOST_EXTENSIONS_IN_A_ROW: u32 = 10_000;
const MOST_ADDED_STEPS: u32 = 1_000_000;
const MOST_QUICK_RESCHEDULES: u32 = 100_000;
const MOST_FIRINGS: u32 = 10_000_000;

/// Counts what handlers do in one delivery of events. Each count has a limit, its budget.
#[derive(Debug, Default)]
pub(crate) struct RunawayGuard {
    moves_in_a_row: u32,
    extensions_in_a_row: u32,
    /// Whether a handler has added time at this moment. Doing so again at the same moment is not
    /// counted, since that causes no event by itself.
    has_extended_here: bool,
    added: Span,
    added_steps: u32,
    quick_reschedules: u32,
    firings: u32,
    /// The error for the first budget that ran out.
    first_refusal: Option<Refusal>,
}

impl RunawayGuard {
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.first_refusal.is_some()
    }

    /// Renews every budget, and tells if one had run out.
    pub fn renew(&mut self) -> Option<Refusal> {
        std::mem::take(self).first_refusal
    }

    /// Notes that time has taken a step that the outside caller asked for.
    #[inline]
    pub fn note_progress(&mut self) {
        self.moves_in_a_row = 0;
        self.extensions_in_a_row = 0;
        self.has_extended_here = false;
    }

    /// Notes that time has taken a step that a handler asked for.
    pub fn note_added_step(&mut self) {
        self.added_steps = self.added_steps.saturating_add(1);
        self.has_extended_here = false;
    }

    /// Counts that a handler sets the time or reverses its direction.
    pub fn count_move(&mut self) -> Result<(), Refusal> {
        self.moves_in_a_row = self.moves_in_a_row.saturating_add(1);
        self.require(self.moves_in_a_row <= MOST_MOVES_IN_A_ROW, || {
            format!("signal handlers moved the clock {MOST_MOVES_IN_A_ROW} times in a row")
        })
    }

    /// Counts that a handler asks for `added` more time to pass.
    pub fn count_extension(&mut self, added: Span, day: Span) -> Result<(), Refusal> {
        let is_first_here = !std::mem::replace(&mut self.has_extended_here, true);
        self.extensions_in_a_row += u32::from(is_first_here);
        self.added = self.added + added.abs();
        self.require(self.extensions_in_a_row <= MOST_EXTENSIONS_IN_A_ROW, || {
            format!("signal handlers advanced the clock {MOST_EXTENSIONS_IN_A_ROW} times in a row")
        })?;
        self.require(self.added_steps <= MOST_ADDED_STEPS, || {
            format!("signal handlers advanced the clock through over {MOST_ADDED_STEPS} signals")
        })?;
        self.require(self.added <= day * LONGEST_PASSAGE_DAYS, || {
            format!("signal handlers advanced the clock by over {LONGEST_PASSAGE_DAYS} days")
        })
    }

    /// Counts that a handler schedules something less than a game second ahead.
    pub fn count_quick_reschedule(&mut self) -> Result<(), Refusal> {
        self.quick_reschedules = self.quick_reschedules.saturating_add(1);
        self.require(self.quick_reschedules <= MOST_QUICK_RESCHEDULES, || {
            format!("signal handlers scheduled {MOST_QUICK_RESCHEDULES} waits under a game second")
        })
    }

    /// Counts the firing of an alarm or a timer.
    pub fn count_firing(&mut self) -> Result<(), Refusal> {
        self.firings = self.firings.saturating_add(1);
        if self.firings <= MOST_FIRINGS {
            return Ok(());
        }
        self.refuse(format!(
            "stopped at the limit of {MOST_FIRINGS} alarms and timers in one tick or advance: pass \
             the time in smaller steps"
        ))
    }

    fn require(&mut self, holds: bool, what: impl FnOnce() -> String) -> Result<(), Refusal> {
        if holds { Ok(()) } else { self.refuse(format!("stopped an endless loop: {}", what())) }
    }

    fn refuse(&mut self, message: String) -> Result<(), Refusal> {
        Err(self.first_refusal.get_or_insert(Refusal::new(Cause::Runaway, message)).clone())
    }
}
