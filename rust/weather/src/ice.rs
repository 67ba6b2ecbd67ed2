//! How far still water has frozen, from the temperatures of the last few days.

use clock::{Instant, Span};

use crate::hour::Hour;
use crate::hourly::HOURS;
use crate::maths::smoothstep;
use crate::model::Model;

/// An hour counts less and less, and not at all after this many days.
const MEMORY_DAYS: i64 = 3;
/// Ice starts at the first mean temperature, and has closed at the second. That is a little warmer
/// than forced snow, which so freezes a lake in any season.
const FIRST_ICE_CELSIUS: f32 = -0.3;
const CLOSED_ICE_CELSIUS: f32 = -1.9;

/// From 0 for open water to 1, an hour before `end` and at `end`. It reads nothing after `end`.
pub fn through_hour_before(model: &Model, end: Instant) -> [f32; 2] {
    let (day, hour_days) = (model.year.day(), 1.0 / HOURS as f64);
    let (mut sums, mut weights) = ([0.0; 2], [0.0; 2]);
    let start = end - day * MEMORY_DAYS - Span(day.0 / HOURS as i64);
    for (weather, span) in model.days(start..end) {
        for (hour, part) in Hour::each_in(&weather, span) {
            let length = part.end - part.start;
            let middle = part.start + Span(length.0 / 2);
            let celsius = f64::from(hour.air(&weather, middle).celsius);
            let age_days = (end - middle).in_units_of(day);
            for (index, age_days) in [age_days - hour_days, age_days].into_iter().enumerate() {
                if (0.0..MEMORY_DAYS as f64).contains(&age_days) {
                    let weight = (MEMORY_DAYS as f64 - age_days) * length.in_units_of(day);
                    sums[index] += weight * celsius;
                    weights[index] += weight;
                }
            }
        }
    }
    [0, 1].map(|it| {
        smoothstep(FIRST_ICE_CELSIUS, CLOSED_ICE_CELSIUS, (sums[it] / weights[it]) as f32)
    })
}
