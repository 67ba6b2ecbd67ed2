//! Watches lists of periods, so that time stops wherever another one applies.

use clock::{Held, Instant, Refusal};

use super::Cycle;
use crate::event::Event;
use crate::period::{Period, PeriodList, Surroundings};

impl Cycle {
    /// Watches a list under a key, in place of any list with that key. [`Event::PeriodChanged`]
    /// then tells of each change from the period that applies now. Check each period first.
    pub fn watch_periods(&mut self, key: i64, periods: Vec<Period>) -> Result<(), Refusal> {
        let periods = PeriodList::new(periods, self.calendar())?;
        let now = self.instant();
        let around = Surroundings {
            almanac: self.position.almanac(),
            forecaster: self.weather_state.forecaster(),
        };
        self.period_watches.insert(key, periods, around, now);
        Ok(())
    }

    /// Does nothing for an unknown key.
    pub fn stop_watching_periods(&mut self, key: i64) {
        self.period_watches.remove(key);
    }

    /// The index of the period of a watched list that applies at an instant.
    pub fn period_at(&self, key: i64, instant: Instant) -> Option<usize> {
        self.applying_period(key, instant).value
    }

    /// Whether a watched list has a period that the calendar can't have, and that so never applies.
    pub fn has_unfit_period(&self, key: i64) -> bool {
        self.period_watches.periods(key).is_some_and(|periods| !periods.fits(self.calendar()))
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
        let end = self.clock().clamp(start + self.almanac().day() * days);
        let mut instant = start;
        while instant <= end {
            let held = self.applying_period(key, instant);
            if wanted(held.value) {
                return Some(instant);
            }
            instant = held.until;
        }
        None
    }

    pub(super) fn take_period_event(&mut self) -> Option<Event> {
        let (position, weather) = (&self.position, &self.weather_state);
        let around = Surroundings { almanac: position.almanac(), forecaster: weather.forecaster() };
        let revisions = [position.almanac_revision(), weather.revision()];
        self.period_watches.take_event(around, revisions, position.instant())
    }

    fn applying_period(&self, key: i64, instant: Instant) -> Held<Option<usize>> {
        let periods = self.period_watches.periods(key);
        periods.map_or(Held::always(None), |it| it.applying(self.surroundings(), instant))
    }

    fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { almanac: self.almanac(), forecaster: self.forecaster() }
    }
}
