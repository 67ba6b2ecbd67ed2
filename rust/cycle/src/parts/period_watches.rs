//! The lists of periods that a game watches, and when each must be looked at again.

use std::collections::{BTreeMap, BTreeSet};

use clock::{Held, Instant};

use crate::period::{Period, PeriodList, PeriodSource, Surroundings};
use crate::switch::{ON_PERIOD, SwitchChange, SwitchTimes};

/// The present moment, as the watches need it.
#[derive(Clone, Copy)]
pub(crate) struct Present<'a> {
    pub around: Surroundings<'a>,
    pub instant: Instant,
    pub revisions: Revisions,
}

/// An answer may no longer hold once one of these has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Revisions {
    pub almanac: u32,
    pub weather: u32,
}

#[derive(Debug, Default)]
pub(crate) struct PeriodWatches {
    /// Time stops at each of their changes.
    pub schedules: Watches<Vec<Period>>,
    /// These can change only on a frame, so time doesn't stop for them.
    pub switches: Watches<SwitchTimes>,
    switch_changes: Vec<SwitchChange>,
    /// The almanac's revision when the switches' changes were last noted.
    noted_almanac: u32,
}

impl PeriodWatches {
    /// Whether time never has to stop for them.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.schedules.by_key.is_empty()
    }

    /// The nearest instant, forward or back, at which another period of a schedule may apply.
    pub fn next_boundary(&self, backwards: bool) -> Instant {
        let Watches { starts, ends, .. } = &self.schedules;
        let from = starts.last().map_or(Instant::DISTANT_PAST, |(from, _)| *from);
        let until = ends.first().map_or(Instant::NEVER, |(until, _)| *until);
        Held { value: (), from, until }.boundary(backwards)
    }

    /// Returns whether the switch is due to be on.
    pub fn insert_switch(&mut self, key: i64, times: SwitchTimes, now: Present) -> bool {
        self.remove(key);
        self.note_switch_changes(now);
        self.switches.insert(key, times, now) == Some(ON_PERIOD)
    }

    pub fn remove(&mut self, key: i64) {
        self.schedules.remove(key);
        if self.switches.remove(key) {
            self.switch_changes.retain(|change| change.key != key);
        }
    }

    pub fn note_switch_changes(&mut self, now: Present) {
        let is_sudden = std::mem::replace(&mut self.noted_almanac, now.revisions.almanac)
            != now.revisions.almanac;
        while let Some(Change { key, from, to }) = self.switches.take_change(now) {
            let [was_on, is_on] = [from, to].map(|index| index == Some(ON_PERIOD));
            if is_on != was_on {
                self.switch_changes.push(SwitchChange { key, is_on, is_sudden });
            }
        }
    }

    pub fn take_switch_changes(&mut self) -> Vec<SwitchChange> {
        std::mem::take(&mut self.switch_changes)
    }
}

/// Another period of a list applies, or none.
pub(crate) struct Change {
    pub key: i64,
    pub from: Option<usize>,
    pub to: Option<usize>,
}

#[derive(Debug)]
struct Watch<Source> {
    periods: PeriodList<Source>,
    /// What its listener last heard of.
    current: Held<Option<usize>>,
}

#[derive(Debug, Default)]
pub(crate) struct Watches<Source> {
    by_key: BTreeMap<i64, Watch<Source>>,
    /// The two ends of each watch's `current`, with its key.
    starts: BTreeSet<(Instant, i64)>,
    ends: BTreeSet<(Instant, i64)>,
    /// When the watches were last looked at.
    revisions: Revisions,
}

impl<Source: PeriodSource> Watches<Source> {
    /// Returns the index of the period that applies.
    pub fn insert(&mut self, key: i64, source: Source, now: Present) -> Option<usize> {
        self.remove(key);
        self.follow(now);
        let periods = PeriodList::new(source, now.around.almanac.calendar());
        let current = periods.applying(now.around, now.instant);
        self.by_key.insert(key, Watch { periods, current });
        self.index(key, current);
        current.value
    }

    fn remove(&mut self, key: i64) -> bool {
        let Some(watch) = self.by_key.remove(&key) else { return false };
        self.unindex(key, watch.current);
        true
    }

    pub fn periods(&self, key: i64) -> Option<&PeriodList<Source>> {
        self.by_key.get(&key).map(|watch| &watch.periods)
    }

    /// The index of the period that applies at an instant, which need not be the present one.
    pub fn applying(&self, key: i64, now: Present, instant: Instant) -> Option<usize> {
        let Watch { periods, current } = self.by_key.get(&key)?;
        if self.revisions == now.revisions && current.covers(instant) {
            return current.value;
        }
        periods.applying(now.around, instant).value
    }

    /// One list in which another period applies than its listener has heard of.
    pub fn take_change(&mut self, now: Present) -> Option<Change> {
        self.follow(now);
        loop {
            let ended = self.ends.first().filter(|(until, _)| *until <= now.instant);
            let &(_, key) = ended.or(self.starts.last().filter(|(from, _)| *from > now.instant))?;
            let change = self.update(key, |it| it.periods.applying(now.around, now.instant))?;
            if change.from != change.to {
                return Some(change);
            }
        }
    }

    fn update(
        &mut self,
        key: i64,
        answer: impl FnOnce(&mut Watch<Source>) -> Held<Option<usize>>,
    ) -> Option<Change> {
        let watch = self.by_key.get_mut(&key)?;
        let current = answer(watch);
        let former = std::mem::replace(&mut watch.current, current);
        self.unindex(key, former);
        self.index(key, current);
        Some(Change { key, from: former.value, to: current.value })
    }

    /// Ends each answer that a new almanac or an edit of the weather may have changed.
    #[inline]
    fn follow(&mut self, now: Present) {
        let former = std::mem::replace(&mut self.revisions, now.revisions);
        if former == now.revisions {
            return;
        }
        for (key, Watch { periods, current }) in &mut self.by_key {
            // One that is due anyway is among them, so that all come in the order of their keys.
            if former.almanac != now.revisions.almanac
                || !current.covers(now.instant)
                || periods.depends_on_weather(now.around.almanac.calendar())
            {
                let until = std::mem::replace(&mut current.until, Instant::DISTANT_PAST);
                self.ends.remove(&(until, *key));
                self.ends.insert((current.until, *key));
            }
        }
    }

    fn index(&mut self, key: i64, current: Held<Option<usize>>) {
        self.starts.insert((current.from, key));
        self.ends.insert((current.until, key));
    }

    fn unindex(&mut self, key: i64, current: Held<Option<usize>>) {
        self.starts.remove(&(current.from, key));
        self.ends.remove(&(current.until, key));
    }
}

impl Watches<Vec<Period>> {
    pub fn replace_period(&mut self, key: i64, index: usize, period: Period, now: Present) {
        self.follow(now);
        self.update(key, |it| {
            it.periods.replace(index, period, it.current, now.around, now.instant)
        });
    }
}

#[cfg(test)]
mod tests {
    use clock::Calendar;
    use weather::{Edit, Forecaster, Kind, Spell};

    use super::*;
    use crate::almanac::Almanac;
    use crate::period::work;
    use crate::settings::{MoonSettings, Place};

    #[test]
    fn an_edit_of_the_weather_tests_only_the_lists_that_depend_on_it() {
        let (almanac, mut forecaster) = (
            Almanac::new(Calendar::Gregorian, Place::default(), MoonSettings::default())
                .expect("a valid place"),
            Forecaster::example(),
        );
        let mut schedules = PeriodWatches::default().schedules;
        let present = |forecaster, weather| Present {
            around: Surroundings { almanac: &almanac, forecaster },
            instant: Instant::EPOCH,
            revisions: Revisions { almanac: 0, weather },
        };
        for key in 0..100 {
            let weather_kinds = if key == 40 { 1 << Kind::Snow as i64 } else { 0 };
            schedules.insert(
                key,
                vec![Period { weather_kinds, ..Period::default() }],
                present(None, 0),
            );
        }
        let snow = Spell::new(
            Kind::Snow,
            Instant::EPOCH,
            almanac.day(),
            Instant::EPOCH,
            forecaster.year(),
        );
        forecaster.edit(Edit::Force(snow));
        work::TESTS.set(0);
        let changes = std::iter::from_fn(|| schedules.take_change(present(Some(&forecaster), 1)));
        assert_eq!(changes.map(|it| (it.key, it.to)).collect::<Vec<_>>(), [(40, Some(0))]);
        assert_eq!(work::TESTS.get(), 1);
    }
}
