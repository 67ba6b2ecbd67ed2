//! A value that follows a straight line from each hour of a day to the next.

use crate::maths::lerp;

pub const HOURS: usize = 24;

/// The value at the start of each hour, and at the day's end.
pub type Hourly = [f32; HOURS + 1];

/// `hour` is from 0 to 24.
pub fn at(values: &Hourly, hour: f32) -> f32 {
    let index = (hour as usize).min(HOURS - 1);
    lerp(values[index], values[index + 1], hour - index as f32)
}

/// What a rate for each hour adds up to in each hour.
pub fn each_sum(rates: &Hourly) -> impl Iterator<Item = f32> {
    rates.windows(2).map(|ends| 0.5 * (ends[0] + ends[1]))
}

/// What a rate for each hour adds up to between two hours.
pub fn sum(rates: &Hourly, from_hour: f32, to_hour: f32) -> f32 {
    let (first, last) = (from_hour as usize + 1, (to_hour as usize).min(HOURS));
    let (start, end) = (at(rates, from_hour), at(rates, to_hour));
    if first > last {
        return 0.5 * (start + end) * (to_hour - from_hour);
    }
    let head = (start + rates[first]) * (first as f32 - from_hour);
    let tail = (rates[last] + end) * (to_hour - last as f32);
    let pairs = rates[first..last].iter().zip(&rates[first + 1..]);
    0.5 * pairs.fold(head + tail, |sum, (before, after)| sum + (before + after))
}
