//! The date and time that were last asked for.

use clock::{Clock, Date, Instant};

use crate::reading::Reading;

/// The date and time last asked for, before a short month or a clock change altered them.
///
/// Outside a running game, the next change starts from these values. So properties may be set in
/// any order, and changing the month to February and back restores the 31st.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RequestedTime {
    date: Date,
    hours: f64,
    instant: Instant,
}

impl RequestedTime {
    /// If daylight saving repeats that time, `near` picks which one. See [`Clock::instant_for`].
    pub fn new(date: Date, hours: f64, clock: &Clock, near: Instant) -> Self {
        let time = clock.shape().from_hours("time_of_day", hours);
        let time = time.unwrap_or_else(|_| clock.shape().wrap_hours(hours));
        Self { date, hours, instant: clock.instant_for(clock.calendar().fit(date), time, near) }
    }

    pub fn of(reading: Reading) -> Self {
        Self { date: reading.date(), hours: reading.time_of_day(), instant: reading.instant() }
    }

    /// The date asked for, which may not exist in the calendar.
    pub fn date(self) -> Date {
        self.date
    }

    pub fn hours(self) -> f64 {
        self.hours
    }

    /// The instant that the clock was set to.
    pub fn instant(self) -> Instant {
        self.instant
    }

    /// The same date and time in another zone, where they fall at `instant`.
    pub fn moved_to(self, instant: Instant) -> Self {
        Self { instant, ..self }
    }
}
