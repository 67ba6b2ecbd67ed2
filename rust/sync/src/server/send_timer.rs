//! Decides when clients need to hear where the clock is.

use clock::{Held, Instant, Span};

use super::state::ServerState;
use crate::confirmation::{CONFIRMATION_GAP_SECONDS, has_short_minutes, quiet_minute};
use crate::messages::Status;

const SHORTEST_GAP_SECONDS: f64 = 0.1;
/// A one-way transport gets a change again this soon, in case it was lost. The gap then doubles
/// each time, up to `HEARTBEAT_SECONDS`.
pub(super) const FIRST_REPEAT_SECONDS: f64 = 0.2;
pub(super) const HEARTBEAT_SECONDS: f64 = 5.0;
/// How far the clock may differ from what clients assume, in real seconds at the assumed rate.
const MOST_DRIFT_SECONDS: f64 = 0.25;

/// What clients were last told.
#[derive(Debug)]
pub(super) struct SendTimer {
    is_reliable: bool,
    steady_seconds: f64,
    repeat_after_seconds: f64,
    instant: Instant,
    /// Clients don't run past either end of this period until a new snapshot comes.
    confirmed: Held<()>,
    status: Status,
    end_offset: u64,
}

impl SendTimer {
    /// Starts the timer once a snapshot with news has been sent. The journal then ended at
    /// `end_offset`.
    pub fn new(is_reliable: bool, state: &ServerState, end_offset: u64) -> Self {
        let ServerState { at, status, steady_seconds, .. } = *state;
        Self {
            is_reliable,
            steady_seconds,
            repeat_after_seconds: if is_reliable {
                HEARTBEAT_SECONDS
            } else {
                FIRST_REPEAT_SECONDS
            },
            instant: at.instant(),
            confirmed: if is_reliable { quiet_minute(at) } else { at.quiet_stretch() },
            status,
            end_offset,
        }
    }

    pub fn repeat_after(&mut self, seconds: f64) {
        self.repeat_after_seconds = seconds;
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether to send a snapshot now. `has_entries` says that the cycle's log has entries which
    /// are not in the journal yet.
    pub fn is_due(&self, state: &ServerState, end_offset: u64, has_entries: bool) -> bool {
        // Clients would run on at the old speed, so this news can't wait.
        let has_slowed_sharply =
            state.status.motion.rate.abs() < self.status.motion.rate.abs() / 2.0;
        let has_news = || has_entries || self.has_news(state, end_offset);
        has_slowed_sharply
            || self.has_waited(state, SHORTEST_GAP_SECONDS) && has_news()
            || self.has_waited(state, self.repeat_after_seconds)
    }

    pub fn note_sent(&mut self, state: &ServerState, end_offset: u64) {
        let next_gap_seconds = (self.repeat_after_seconds * 2.0).min(HEARTBEAT_SECONDS);
        let is_repeat = !self.has_news(state, end_offset);
        *self = Self::new(self.is_reliable, state, end_offset);
        if is_repeat {
            self.repeat_after_seconds = next_gap_seconds;
        }
    }

    fn has_news(&self, state: &ServerState, end_offset: u64) -> bool {
        let (now, rate) = (state.at.instant(), self.status.motion.rate);
        let assumed_seconds = rate * (state.steady_seconds - self.steady_seconds);
        let drift_seconds = (now - self.instant).seconds() - assumed_seconds;
        let allowed_seconds = rate.abs() * MOST_DRIFT_SECONDS + Span::MICROSECOND.seconds();
        let gathers_minutes = self.is_reliable
            && has_short_minutes(rate, state.at.almanac().clock().shape().minute())
            && !self.has_waited(state, CONFIRMATION_GAP_SECONDS);
        state.status != self.status
            || end_offset != self.end_offset
            || !self.confirmed.covers(now) && !gathers_minutes
            || drift_seconds.abs() > allowed_seconds
    }

    fn has_waited(&self, state: &ServerState, seconds: f64) -> bool {
        has_waited(self.steady_seconds, state.steady_seconds, seconds)
    }
}

/// Whether this many `seconds` have passed. It is also true if the steady time has gone back or is
/// not a number, so that nothing waits for ever.
pub(super) fn has_waited(since_seconds: f64, now_seconds: f64, seconds: f64) -> bool {
    !(0.0..seconds).contains(&(now_seconds - since_seconds))
}
