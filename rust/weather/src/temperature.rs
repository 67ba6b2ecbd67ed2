//! The temperature through a day. It warms from a low at 05:00 to a high at 15:00, and then cools
//! to the next day's low.

use crate::hourly::{HOURS, Hourly};
use crate::maths::lerp;

const LOW_HOUR: usize = 5;
const HIGH_HOUR: usize = 15;

/// A day's low and high.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extremes {
    pub low: f32,
    pub high: f32,
}

/// How far each hour is from the nearest low toward the nearest high.
const WARMTH: Hourly = {
    let (mut warmth, mut hour) = ([0.0; HOURS + 1], 0);
    while hour <= HOURS {
        warmth[hour] = if LOW_HOUR <= hour && hour <= HIGH_HOUR {
            let share = (hour - LOW_HOUR) as f32 / (HIGH_HOUR - LOW_HOUR) as f32;
            share * share * (3.0 - 2.0 * share)
        } else {
            let since = (hour + HOURS - HIGH_HOUR) % HOURS;
            let share = since as f32 / (HOURS + LOW_HOUR - HIGH_HOUR) as f32;
            (1.0 - share) * (1.0 - share) * (1.0 + 1.4 * share)
        };
        hour += 1;
    }
    warmth
};

/// The three days are yesterday, today and tomorrow.
pub fn hourly([before, today, after]: [Extremes; 3]) -> Hourly {
    let mut celsius = WARMTH;
    for (hours, low, high) in [
        (0..LOW_HOUR, today.low, before.high),
        (LOW_HOUR..HIGH_HOUR, today.low, today.high),
        (HIGH_HOUR..HOURS + 1, after.low, today.high),
    ] {
        for warmth in &mut celsius[hours] {
            *warmth = lerp(low, high, *warmth);
        }
    }
    celsius
}

/// The least and the most of [`hourly`]. When the weather turns, either may come at midnight.
pub fn reached([before, today, after]: [Extremes; 3]) -> Extremes {
    let first = lerp(today.low, before.high, WARMTH[0]);
    let last = lerp(after.low, today.high, WARMTH[HOURS]);
    Extremes {
        low: today.low.min(today.high).min(first).min(last),
        high: today.high.max(today.low).max(first).max(last),
    }
}

/// The share of precipitation that is snow. Between 0 and 2.5 degrees it is sleet.
pub fn snow_share(celsius: f32) -> f32 {
    (1.0 - celsius * 0.4).clamp(0.0, 1.0)
}
