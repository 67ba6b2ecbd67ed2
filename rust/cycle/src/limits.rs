//! Limits that keep a request from hanging a game.

use clock::Span;

/// The fastest that time may flow, in game days a real second.
pub(crate) const MOST_DAYS_PER_SECOND: f64 = 1000.0;
/// The longest time that one request may pass, in game days.
pub(crate) const LONGEST_PASSAGE_DAYS: i64 = 36_525;
#[inline]
pub(crate) fn longest_passage_seconds(day: Span) -> f64 {
    (day * LONGEST_PASSAGE_DAYS).seconds()
}

/// In game seconds a real second.
pub(crate) fn fastest_rate(day: Span) -> f64 {
    day.seconds() * MOST_DAYS_PER_SECOND
}
