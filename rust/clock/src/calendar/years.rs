//! The range of years.

use std::ops::RangeInclusive;

/// The years that a clock can show, in every calendar.
pub const YEARS: RangeInclusive<i64> = -9998..=9998;
