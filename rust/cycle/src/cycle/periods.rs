//! Watches the periods of schedules and switches. No key may be used for both.

use clock::{Instant, Refusal, Span};

use super::Cycle;
use crate::event::Event;
use crate::parts::period_watches::{PeriodWatches, Present, Revisions};
use crate::parts::position::Position;
use crate::parts::weather_state::WeatherState;
use crate::period::{Period, Surroundings};
use crate::switch::{ON_PERIOD, SwitchChange, SwitchTimes};

/// How many of the calendar's years [`Cycle::time_until_period`] looks ahead.
const SEARCHED_YEARS: i64 = 8;

impl Cycle {
    /// Watches a list under a key, in place of any list with that key. [`Event::PeriodChanged`]
    /// then tells of each change from the period that applies now. Check each period first.
    pub fn watch_periods(&mut self, key: i64, periods: Vec<Period>) -> Result<(), Refusal> {
        Period::check_count(periods.len())?;
        let instant = self.instant();
        let (watches, now) = self.watches_and_present();
        watches.schedules.insert(key, periods, Present { instant, ..now });
        Ok(())
    }

    /// Like [`Self::watch_periods`] with one period changed, but it costs much less.
    pub fn replace_period(&mut self, key: i64, index: usize, period: Period) {
        let instant = self.instant();
        let (watches, now) = self.watches_and_present();
        watches.schedules.replace_period(key, index, period, Present { instant, ..now });
    }

    /// For a list or a switch. It does nothing for an unknown key.
    pub fn stop_watching_periods(&mut self, key: i64) {
        self.period_watches.remove(key);
    }

    /// The index of the period of a watched list that applies at an instant.
    pub fn period_at(&self, key: i64, instant: Instant) -> Option<usize> {
        self.period_watches.schedules.applying(key, self.present(), instant)
    }

    /// Whether a list or a switch has a period that the calendar can't have. That never applies.
    pub fn has_unfit_period(&self, key: i64) -> bool {
        let PeriodWatches { schedules, switches, .. } = &self.period_watches;
        schedules.periods(key).is_some_and(|it| !it.fits(self.calendar()))
            || switches.periods(key).is_some_and(|it| !it.fits(self.calendar()))
    }

    /// The first instant from `start` at which the index of the period that applies is `wanted`.
    /// It looks `days` ahead.
    pub fn find_period(
        &self,
        key: i64,
        start: Instant,
        days: i64,
        wanted: impl Fn(Option<usize>) -> bool,
    ) -> Option<Instant> {
        let Some(periods) = self.period_watches.schedules.periods(key) else {
            return wanted(None).then_some(start);
        };
        let end = self.clock().clamp(start + self.almanac().day() * days);
        periods.find(self.present().around, start..=end, wanted)
    }

    /// How long it is until a `wanted` period applies, if that is within eight years.
    pub fn time_until_period(
        &self,
        key: i64,
        wanted: impl Fn(Option<usize>) -> bool,
    ) -> Option<Span> {
        let year_days = self.almanac().days_in_year(self.now().date().year).unwrap_or(0);
        let found = self.find_period(key, self.instant(), SEARCHED_YEARS * (year_days + 1), wanted);
        found.map(|it| it - self.instant())
    }

    /// Watches a switch under a key, in place of any with that key, and returns whether it is due to
    /// be on. [`Self::take_switch_changes`] then tells of each change from that.
    pub fn watch_switch(&mut self, key: i64, times: SwitchTimes) -> bool {
        let (watches, now) = self.watches_and_present();
        watches.insert_switch(key, times, now)
    }

    /// Whether a watched switch is due to be on.
    pub fn is_switch_due(&self, key: i64) -> bool {
        let now = self.present();
        self.period_watches.switches.applying(key, now, now.instant) == Some(ON_PERIOD)
    }

    /// The switches that have changed since the last call. One that has changed and changed back
    /// as time passed is not among them.
    pub fn take_switch_changes(&mut self) -> Vec<SwitchChange> {
        self.note_switch_changes();
        self.period_watches.take_switch_changes()
    }

    /// Call it before the almanac is replaced, to tell time's changes from the new almanac's.
    pub(super) fn note_switch_changes(&mut self) {
        if !self.is_amid_weather_edits() {
            let (watches, now) = self.watches_and_present();
            watches.note_switch_changes(now);
        }
    }

    pub(super) fn take_period_event(&mut self) -> Option<Event> {
        let (watches, now) = self.watches_and_present();
        let change = watches.schedules.take_change(now)?;
        Some(Event::PeriodChanged { key: change.key, index: change.to })
    }

    fn present(&self) -> Present<'_> {
        present(&self.position, &self.weather_state)
    }

    fn watches_and_present(&mut self) -> (&mut PeriodWatches, Present<'_>) {
        (&mut self.period_watches, present(&self.position, &self.weather_state))
    }
}

fn present<'a>(position: &'a Position, weather: &'a WeatherState) -> Present<'a> {
    Present {
        around: Surroundings { almanac: position.almanac(), forecaster: weather.forecaster() },
        instant: position.instant(),
        revisions: Revisions { almanac: position.almanac_revision(), weather: weather.revision() },
    }
}
