//! How a day divides into hours, minutes and seconds.

use crate::{Refusal, Span, require_within};

const MOST_PARTS: i64 = 1000;

/// A time of day as a clock face shows it.
///
/// ```
/// let time = clock::DayShape::EARTH.time(clock::Span::SECOND * (3600 + 2 * 60 + 3));
/// assert_eq!(time, clock::Time { hour: 1, minute: 2, second: 3 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// Whole hours since midnight.
    pub hour: i64,
    /// Whole minutes since the start of the hour.
    pub minute: i64,
    /// Whole seconds since the start of the minute.
    pub second: i64,
}

/// The lengths of a calendar's minute, hour and day.
///
/// ```
/// let decimal = clock::DayShape::new(10, 100, 100)?;
/// assert_eq!(decimal.day().seconds(), 100_000.0);
/// assert!(decimal.since_midnight(12, 0, 0).is_err(), "this day has only 10 hours");
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DayShape {
    minute: Span,
    hour: Span,
    day: Span,
}

impl DayShape {
    /// 24 hours of 60 minutes of 60 seconds.
    pub const EARTH: Self =
        Self { minute: Span(60_000_000), hour: Span(3_600_000_000), day: Span(86_400_000_000) };

    /// A day of `hours` hours, with `minutes` in an hour and `seconds` in a minute.
    pub fn new(hours: i64, minutes: i64, seconds: i64) -> Result<Self, Refusal> {
        let minute = Span::SECOND * require_within("seconds_per_minute", seconds, 1..=MOST_PARTS)?;
        let hour = minute * require_within("minutes_per_hour", minutes, 1..=MOST_PARTS)?;
        let day = hour * require_within("hours_per_day", hours, 1..=MOST_PARTS)?;
        Ok(Self { minute, hour, day })
    }

    /// The length of a minute.
    pub fn minute(self) -> Span {
        self.minute
    }

    /// The length of an hour.
    pub fn hour(self) -> Span {
        self.hour
    }

    /// The length of a day.
    #[inline]
    pub fn day(self) -> Span {
        self.day
    }

    /// Hours in a day.
    pub fn hours_per_day(self) -> i64 {
        self.day.0 / self.hour.0
    }

    /// Hours that count as `am`. If the day has an odd number of hours, `am` gets the extra one.
    pub(crate) fn morning_hours(self) -> i64 {
        (self.hours_per_day() + 1) / 2
    }

    /// Minutes in an hour.
    pub fn minutes_per_hour(self) -> i64 {
        self.hour.0 / self.minute.0
    }

    /// Seconds in a minute.
    pub fn seconds_per_minute(self) -> i64 {
        self.minute.0 / Span::SECOND.0
    }

    /// The hour, minute and second at `since_midnight`.
    pub fn time(self, since_midnight: Span) -> Time {
        Time {
            hour: since_midnight.0 / self.hour.0,
            minute: since_midnight.0 % self.hour.0 / self.minute.0,
            second: since_midnight.0 % self.minute.0 / Span::SECOND.0,
        }
    }

    /// The time from midnight to an hour, minute and second.
    pub fn since_midnight(self, hour: i64, minute: i64, second: i64) -> Result<Span, Refusal> {
        require_within("hour", hour, 0..=self.hours_per_day() - 1)?;
        require_within("minute", minute, 0..=self.minutes_per_hour() - 1)?;
        require_within("second", second, 0..=self.seconds_per_minute() - 1)?;
        Ok(self.hour * hour + self.minute * minute + Span::SECOND * second)
    }

    /// The time from midnight to an hour such as 14.5. `name` is used in the error message.
    pub fn from_hours(self, name: &str, hours: f64) -> Result<Span, Refusal> {
        let limit = self.hours_per_day();
        if !(0.0..limit as f64).contains(&hours) {
            let allowed = format!("at least 0 and less than {limit}");
            return Err(Refusal::argument(name, allowed, hours));
        }
        Ok(self.hour.scaled(hours).min(self.day - Span::MICROSECOND))
    }

    /// Like [`Self::from_hours`], but an hour outside the day wraps round. It is for hours that
    /// were chosen under another calendar.
    pub fn wrap_hours(self, hours: f64) -> Span {
        Span(self.hour.scaled(hours).0.rem_euclid(self.day.0))
    }
}
