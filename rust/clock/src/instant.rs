//! Points and lengths of game time, in whole microseconds.
//!
//! An integer is as exact in the year 9998 as in the year 1. Sums stop at the limits of `i64`, so a
//! huge request fails a range check instead of overflowing into a valid value.

use std::ops::{Add, Mul, Neg, Sub};

const MICROS_PER_SECOND: f64 = 1e6;

/// A length of game time in microseconds. It may be negative.
///
/// ```
/// let minute = clock::Span::SECOND * 60;
/// assert_eq!(clock::Span::from_seconds(90.0).in_units_of(minute), 1.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(pub i64);

/// A point in game time: microseconds since 1970 UTC, or since an invented year 1 began.
///
/// ```
/// let later = clock::Instant::EPOCH + clock::Span::SECOND * 90;
/// assert_eq!(later, clock::Instant(90_000_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub i64);

/// A local date and time, as microseconds on the local clock since midnight on day 0.
///
/// With daylight saving, a local time can happen twice or not at all.
///
/// ```
/// let earth = clock::DayShape::EARTH;
/// let new_york: clock::LocalTime = clock::Instant::EPOCH.to_local(earth.hour() * -5);
/// assert_eq!(new_york.split(earth.day()), (-1, earth.hour() * 19), "19:00 on the day before");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalTime(pub i64);

impl Span {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The shortest step.
    pub const MICROSECOND: Self = Self(1);
    /// One game second, in every calendar.
    pub const SECOND: Self = Self(1_000_000);

    /// The nearest span to a number of game seconds.
    pub fn from_seconds(seconds: f64) -> Self {
        Self::SECOND.scaled(seconds)
    }

    /// The length in game seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / MICROS_PER_SECOND
    }

    /// The nearest span to `factor` times this one.
    pub fn scaled(self, factor: f64) -> Self {
        // The whole part is multiplied as an integer, which stays exact beyond 2^53.
        self * factor.trunc() as i64 + Self((self.0 as f64 * factor.fract()).round() as i64)
    }

    /// How many `unit`s long this is.
    #[inline]
    pub fn in_units_of(self, unit: Self) -> f64 {
        self.0 as f64 / unit.0 as f64
    }

    /// The length without its sign.
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

impl Instant {
    /// Instant 0: the start of 1970 in UTC, or of an invented year 1.
    pub const EPOCH: Self = Self(0);
    /// Before every date.
    pub const DISTANT_PAST: Self = Self(i64::MIN);
    /// After every date.
    pub const NEVER: Self = Self(i64::MAX);

    /// Game seconds since the epoch.
    pub fn seconds(self) -> f64 {
        (self - Self::EPOCH).seconds()
    }

    /// The local time in a zone that is `offset` ahead of UTC.
    pub fn to_local(self, offset: Span) -> LocalTime {
        LocalTime(self.0) + offset
    }
}

impl LocalTime {
    /// The instant of this local time in a zone that is `offset` ahead of UTC.
    pub fn to_instant(self, offset: Span) -> Instant {
        Instant(self.0) - offset
    }

    /// How many whole `unit`s have passed since the epoch, and the time since the last one.
    pub fn split(self, unit: Span) -> (i64, Span) {
        (self.0.div_euclid(unit.0), Span(self.0.rem_euclid(unit.0)))
    }
}

/// A value and the period of time in which it is valid.
///
/// ```
/// let (start, day) = (clock::Instant::EPOCH, clock::DayShape::EARTH.day());
/// let in_winter: clock::Held<_> = clock::TimeZone::named("America/New_York")?.offset_at(start);
/// assert!(in_winter.covers(start + day * 31), "the same in February");
/// assert!(!in_winter.covers(start + day * 181), "July has daylight saving");
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held<T> {
    /// The answer for every instant that this covers.
    pub value: T,
    /// The first instant at which the value is valid.
    pub from: Instant,
    /// The first instant at which the value may be different.
    pub until: Instant,
}

impl<T> Held<T> {
    /// Whether the value is known to be valid at `instant`.
    pub fn covers(&self, instant: Instant) -> bool {
        self.from <= instant && instant < self.until
    }

    /// Another value that is valid for the same period.
    pub fn with<U>(&self, value: U) -> Held<U> {
        Held { value, from: self.from, until: self.until }
    }

    /// The same value, valid only for the part of its period that overlaps that of `other`.
    pub fn during<U>(self, other: &Held<U>) -> Self {
        Self {
            value: self.value,
            from: self.from.max(other.from),
            until: self.until.min(other.until),
        }
    }

    /// A value that is valid at every instant.
    pub const fn always(value: T) -> Self {
        Self { value, from: Instant::DISTANT_PAST, until: Instant::NEVER }
    }

    /// The nearest instant, forward or back, at which the value may be different.
    #[inline]
    pub fn boundary(&self, backwards: bool) -> Instant {
        if backwards { self.from - Span::MICROSECOND } else { self.until }
    }
}

macro_rules! shift_by_span {
    ($($type:ident),*) => {$(
        impl Add<Span> for $type {
            type Output = Self;
            #[inline]
            fn add(self, span: Span) -> Self {
                Self(self.0.saturating_add(span.0))
            }
        }

        impl Sub<Span> for $type {
            type Output = Self;
            #[inline]
            fn sub(self, span: Span) -> Self {
                Self(self.0.saturating_sub(span.0))
            }
        }
    )*};
}
shift_by_span!(Span, Instant, LocalTime);

impl Sub for Instant {
    type Output = Span;
    #[inline]
    fn sub(self, earlier: Self) -> Span {
        Span(self.0.saturating_sub(earlier.0))
    }
}

impl Mul<i64> for Span {
    type Output = Self;
    #[inline]
    fn mul(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Neg for Span {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}
