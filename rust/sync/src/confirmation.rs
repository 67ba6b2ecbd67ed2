//! How often a server confirms its minute. Both ends rely on it.

use clock::{Held, Span};
use cycle::Reading;

/// Shorter minutes are confirmed several at once, at this gap. That keeps an idle server's traffic
/// under 50 bytes a second at any speed.
pub(super) const CONFIRMATION_GAP_SECONDS: f64 = 0.8;

/// Whether minutes are too short to confirm one by one, at `rate` game seconds a real second.
pub(super) fn has_short_minutes(rate: f64, minute: Span) -> bool {
    rate.abs() * CONFIRMATION_GAP_SECONDS > minute.seconds()
}

/// The time around a moment that a confirmation of its minute covers: no day starts in it, and
/// the minute and the phase stay the same.
pub(super) fn quiet_minute(at: Reading) -> Held<()> {
    at.quiet_stretch().during(&at.minute_stretch())
}
