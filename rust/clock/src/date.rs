//! A day as a calendar writes it.

use std::fmt;

/// A year, month and day. Use [`Calendar::check`](crate::Calendar::check) to see if it exists.
///
/// ```
/// let date = clock::Date::new(2025, 6, 21);
/// assert_eq!(date.to_string(), "2025-06-21");
/// assert!(date < clock::Date::new(2026, 1, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// Year 0 comes before year 1.
    pub year: i64,
    /// Counted from 1.
    pub month: i64,
    /// The day of the month, counted from 1.
    pub day: i64,
}

impl Date {
    /// Makes a date, without checking it.
    pub const fn new(year: i64, month: i64, day: i64) -> Self {
        Self { year, month, day }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.year < 0 { "-" } else { "" };
        write!(out, "{sign}{:04}-{:02}-{:02}", self.year.unsigned_abs(), self.month, self.day)
    }
}
