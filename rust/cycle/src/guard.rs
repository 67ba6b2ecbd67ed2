//! Stops handlers that would keep one delivery of events going for ever.
//!
//! Work that the outside caller asked for is finite, so it is never counted. Only what handlers
//! add to it is.

use clock::{Cause, Refusal, Span};

use crate::flow::LONGEST_PASSAGE_DAYS;

const MOST_MOVES_IN_A_ROW: u32 = 1000;
const MOST_QUICK_RESCHEDULES: u32 = 100_000;
const MOST_FIRINGS: u32 = 10_000_000;

/// The budgets of one delivery.
#[derive(Debug, Default)]
pub(crate) struct Guard {
    moves_in_a_row: u32,
    added: Span,
    quick_reschedules: u32,
    firings: u32,
    /// The first budget that ran out.
    pub tripped: Option<Refusal>,
}

impl Guard {
    /// Time has moved on as the outside caller asked.
    #[inline]
    pub fn note_progress(&mut self) {
        self.moves_in_a_row = 0;
    }

    /// A handler sets the time, turns it round, or asks for `added` more.
    pub fn spend_move(&mut self, added: Span, day: Span) -> Result<(), Refusal> {
        self.moves_in_a_row += 1;
        self.added = self.added + added.abs();
        self.require(self.moves_in_a_row <= MOST_MOVES_IN_A_ROW, || {
            format!("signal handlers moved the clock {MOST_MOVES_IN_A_ROW} times in a row")
        })?;
        self.require(self.added <= day * LONGEST_PASSAGE_DAYS, || {
            format!("signal handlers advanced the clock by over {LONGEST_PASSAGE_DAYS} days")
        })
    }

    /// A handler schedules something less than a game second ahead.
    pub fn spend_quick_reschedule(&mut self) -> Result<(), Refusal> {
        self.quick_reschedules += 1;
        self.require(self.quick_reschedules <= MOST_QUICK_RESCHEDULES, || {
            format!("signal handlers scheduled {MOST_QUICK_RESCHEDULES} waits under a game second")
        })
    }

    /// An alarm or a timer fires.
    pub fn spend_firing(&mut self) -> Result<(), Refusal> {
        self.firings += 1;
        self.require(self.firings <= MOST_FIRINGS, || {
            format!("{MOST_FIRINGS} alarms and timers fired in one step")
        })
    }

    fn require(&mut self, holds: bool, what: impl FnOnce() -> String) -> Result<(), Refusal> {
        if holds {
            return Ok(());
        }
        let refusal = Refusal::new(Cause::Runaway, format!("stopped an endless loop: {}", what()));
        Err(self.tripped.get_or_insert(refusal).clone())
    }
}
