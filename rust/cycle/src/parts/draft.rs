//! The date and time that were last asked for.

use clock::{Clock, Date, Instant};

use crate::reading::Reading;

/// The date and time last asked for, before a short month or a clock change altered them.
///
/// Outside a running game the next change starts from it. Properties may then arrive in any
/// order, and undoing "February" brings back the 31st.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draft {
    date: Date,
    hours: f64,
    instant: Instant,
}

impl Draft {
    /// Of a reading that comes twice, it takes the one nearer to `near`.
    pub fn new(date: Date, hours: f64, clock: &Clock, near: Instant) -> Self {
        let time = clock.shape().from_hours("time_of_day", hours);
        let time = time.unwrap_or_else(|_| clock.shape().wrap_hours(hours));
        Self { date, hours, instant: clock.instant_for(clock.calendar().fit(date), time, near) }
    }

    pub fn of(reading: Reading) -> Self {
        Self { date: reading.date(), hours: reading.time_of_day(), instant: reading.instant() }
    }

    /// It may not exist in the calendar.
    pub fn date(self) -> Date {
        self.date
    }

    pub fn hours(self) -> f64 {
        self.hours
    }

    /// Where it put the clock.
    pub fn instant(self) -> Instant {
        self.instant
    }

    /// The same reading in another zone, where it falls at `instant`.
    pub fn moved_to(self, instant: Instant) -> Self {
        Self { instant, ..self }
    }
}
