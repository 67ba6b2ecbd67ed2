//! A calendar in a time zone. Converts instants to local dates and times, and back.

use crate::{Calendar, Cause, Date, DayShape, Instant, LocalTime, Refusal, Span, TimeZone, YEARS};

/// Reads instants as dates and times of day.
///
/// ```
/// use clock::{Calendar, Clock, Instant, TimeZone};
///
/// let tokyo = Clock::new(Calendar::Gregorian, TimeZone::fixed(9.0)?);
/// let (day_index, since_midnight) = tokyo.read(Instant::EPOCH);
/// assert_eq!((day_index, tokyo.shape().time(since_midnight).hour), (0, 9));
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    calendar: Calendar,
    zone: TimeZone,
    first: Instant,
    last: Instant,
}

impl Clock {
    /// Makes a clock. An invented calendar uses local solar time, so it ignores `zone`.
    pub fn new(calendar: Calendar, zone: TimeZone) -> Self {
        let zone = if calendar == Calendar::Gregorian { zone } else { TimeZone::UTC };
        let (days, day) = (calendar.day_range(), calendar.day_shape().day());
        let midnight = |index: i64| zone.first_reaching(LocalTime(0) + day * index);
        let (first, last) = (midnight(*days.start()), midnight(days.end() + 1) - Span::MICROSECOND);
        Self { calendar, zone, first, last }
    }

    /// The calendar whose dates it shows.
    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// The zone whose time it shows. That is always UTC for an invented calendar.
    pub fn zone(&self) -> &TimeZone {
        &self.zone
    }

    /// The lengths of its minute, hour and day.
    #[inline]
    pub fn shape(&self) -> DayShape {
        self.calendar.day_shape()
    }

    /// The nearest instant that the clock can show.
    pub fn clamp(&self, instant: Instant) -> Instant {
        instant.clamp(self.first, self.last)
    }

    /// Returns `instant` if the clock can show it. `name` is used in the error message.
    pub fn check(&self, name: &str, instant: Instant) -> Result<Instant, Refusal> {
        if self.clamp(instant) == instant {
            return Ok(instant);
        }
        let (first, last) = (YEARS.start(), YEARS.end());
        let message = format!("{name} leads outside the years {first} to {last}");
        Err(Refusal::new(Cause::Argument, message))
    }

    /// The day index and the time since midnight that the clock reads at `instant`.
    pub fn read(&self, instant: Instant) -> (i64, Span) {
        let offset = self.zone.offset_at(instant).value;
        instant.to_local(offset).split(self.shape().day())
    }

    /// The local time that is `since_midnight` after the start of a day.
    pub fn local(&self, day_index: i64, since_midnight: Span) -> LocalTime {
        LocalTime(0) + self.shape().day() * day_index + since_midnight
    }

    /// When the clock first reaches a time on a day. See [`TimeZone::first_reaching`].
    pub fn instant_on(&self, day_index: i64, since_midnight: Span) -> Instant {
        self.zone.first_reaching(self.local(day_index, since_midnight))
    }

    /// The instant at which the clock shows a valid `date` and time, for a jump from `now`.
    ///
    /// When daylight saving ends, an hour happens twice. A jump within that hour stays in the first
    /// or the second one, whichever `now` is in.
    pub fn instant_for(&self, date: Date, since_midnight: Span, now: Instant) -> Instant {
        let local = self.local(self.calendar.day_index(date), since_midnight);
        let offset = self.zone.offset_at(now);
        let same_pass = local.to_instant(offset.value);
        let is_near = (same_pass - now).abs() <= self.shape().hour();
        let in_second_pass = || self.zone.first_reaching(now.to_local(offset.value)) < now;
        if offset.covers(same_pass) && (is_near || in_second_pass()) {
            return same_pass;
        }
        self.zone.first_reaching(local)
    }

    /// The first time after `after` that the clock reaches `since_midnight`, with its day index.
    ///
    /// This happens exactly once on each day, even when daylight saving starts or ends.
    pub fn next_daily(&self, since_midnight: Span, after: Instant) -> (i64, Instant) {
        let (mut day_index, _) = self.read(after);
        let last_day = Instant::NEVER.0 / self.shape().day().0;
        loop {
            let instant = self.instant_on(day_index, since_midnight);
            // Instants stop growing at `Instant::NEVER`, so without `last_day` this could loop for
            // ever.
            if instant > after || day_index > last_day {
                return (day_index, instant);
            }
            day_index += 1;
        }
    }
}
