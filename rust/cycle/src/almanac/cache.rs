//! The latest answers about the sun, which are slow to work out.

use clock::{Held, Instant, SkyEvent, SunEvent};

/// The sun at its highest or lowest.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurningPoint {
    pub instant: Instant,
    pub altitude_sine: f64,
}

/// The latest few turning points and crossings, by index.
#[derive(Debug, Default)]
pub(super) struct HalfDayCache {
    pub turning_points: [Option<(i64, TurningPoint)>; 8],
    pub crossings: [Option<((i64, f64), Instant)>; 2],
}

/// The latest answer for each named event, and for the latest altitude. Without it, each alarm
/// would search through a whole polar night.
#[derive(Debug, Default)]
pub(super) struct SunEventCache(
    pub [Option<(SkyEvent, Held<Option<Instant>>)>; SunEvent::NAMED.len() + 1],
);

pub(super) fn remembered<K: PartialEq, V: Copy>(
    slot: &mut Option<(K, V)>,
    key: K,
    compute: impl FnOnce() -> V,
) -> V {
    match slot {
        Some((known, value)) if *known == key => *value,
        _ => slot.insert((key, compute())).1,
    }
}
