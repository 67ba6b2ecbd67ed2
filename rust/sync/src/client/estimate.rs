//! A guess at where the server's clock is, from one snapshot.

use clock::{Instant, Span};

use crate::confirmation::{CONFIRMATION_GAP_SECONDS, has_short_minutes, quiet_minute};
use crate::messages::Status;
use cycle::{Motion, Reading};

/// A small gap, from uneven network delay, is closed slowly so that nobody sees it.
const JITTER_SLEW_SECONDS: f64 = 1.0;
/// A large gap, as when a player sleeps, is closed quickly. This is still long enough to move
/// smoothly from one snapshot of a fast-forward to the next.
const CATCH_UP_SECONDS: f64 = 0.2;
/// A client stays this far behind, so that it isn't ahead when the next snapshot is a little late.
const JITTER_MARGIN_SECONDS: f64 = 0.125;

/// What a snapshot says of the server's clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Report {
    pub instant: Instant,
    pub status: Status,
    pub confirms_minutes: bool,
    /// The length of a game minute.
    pub minute: Span,
    /// The report holds once the entries before this offset have been replayed.
    pub end_offset: u64,
    pub received_seconds: f64,
}

#[derive(Debug)]
pub(super) struct Estimate {
    pub report: Report,
    /// When the client should have caught up with the report.
    settled_seconds: f64,
}

impl Estimate {
    /// `now` is where the client's clock stands.
    pub fn new(report: Report, former: Option<&Self>, now: Instant, steady_seconds: f64) -> Self {
        let is_near = |other: Instant| {
            let gap = report.expected_at(steady_seconds) - other;
            gap.abs().seconds() <= report.status.motion.rate.abs() / 2.0
        };
        // A snapshot that says nothing new must not delay the end of a catch-up.
        let repeated = former.filter(|it| is_near(it.report.expected_at(steady_seconds)));
        let left_seconds = repeated.map(|former| former.settled_seconds - steady_seconds);
        let left_seconds = left_seconds.filter(|it| (0.0..CATCH_UP_SECONDS).contains(it));
        let slew_seconds = if is_near(now) {
            JITTER_SLEW_SECONDS
        } else {
            left_seconds.unwrap_or(CATCH_UP_SECONDS)
        };
        Self { report, settled_seconds: steady_seconds + slew_seconds }
    }

    /// Where a tick from `now` should end, if it lasts from one steady time to the other.
    pub fn tick_end(&self, now: Instant, from_seconds: f64, to_seconds: f64) -> Instant {
        if to_seconds >= self.settled_seconds {
            return self.report.expected_at(to_seconds);
        }
        let share = (to_seconds - from_seconds) / (self.settled_seconds - from_seconds);
        now + (self.report.expected_at(self.settled_seconds) - now).scaled(share)
    }
}

impl Report {
    /// Keeps a guess from passing the next instant that the server must confirm first.
    pub fn limit_guess(&self, guess: Instant, now: Reading) -> Instant {
        let free = if self.confirms_minutes { quiet_minute(now) } else { now.quiet_stretch() };
        if self.status.motion.backwards {
            guess.max(self.instant.min(free.from))
        } else {
            guess.min(self.instant.max(free.until - Span::MICROSECOND))
        }
    }

    pub fn stands_still(&self) -> bool {
        self.status.motion.rate == 0.0 && !self.status.motion.fast_forwarding
    }

    /// Whether the server stands still in a minute that the client has left behind.
    pub fn is_overtaken(&self, now: Reading) -> bool {
        self.stands_still()
            && self.is_before(self.instant, now.instant())
            && !now.minute_stretch().covers(self.instant)
    }

    /// Whether the clock comes to `one` before it comes to `other`.
    pub fn is_before(&self, one: Instant, other: Instant) -> bool {
        if self.status.motion.backwards { one > other } else { one < other }
    }

    /// Whether the server confirms several minutes at once. The client then stays one such gap
    /// behind, so that it can move smoothly through minutes that are all confirmed.
    pub fn is_delayed(&self) -> bool {
        self.confirms_minutes && has_short_minutes(self.status.motion.rate, self.minute)
    }

    pub fn expected_at(&self, steady_seconds: f64) -> Instant {
        let Motion { rate, backwards, .. } = self.status.motion;
        // If the server is about to change direction, wait for the snapshot that says it has.
        let rate = if (rate < 0.0) == backwards { rate } else { 0.0 };
        let delay_seconds = if self.is_delayed() { CONFIRMATION_GAP_SECONDS } else { 0.0 };
        let since_seconds = steady_seconds - self.received_seconds;
        self.instant
            + Span::from_seconds(rate * (since_seconds - delay_seconds - JITTER_MARGIN_SECONDS))
    }
}
