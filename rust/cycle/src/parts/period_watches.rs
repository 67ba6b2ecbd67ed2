//! The lists of periods that a game watches, and when each must be looked at again.

use std::collections::{BTreeMap, BTreeSet};

use clock::{Held, Instant};

use crate::event::Event;
use crate::period::{PeriodList, Surroundings};

#[derive(Debug)]
struct Watch {
    periods: PeriodList,
    /// What its listener last heard of.
    current: Held<Option<usize>>,
}

#[derive(Debug, Default)]
pub(crate) struct PeriodWatches {
    by_key: BTreeMap<i64, Watch>,
    /// The two ends of each watch's `current`, with its key.
    starts: BTreeSet<(Instant, i64)>,
    ends: BTreeSet<(Instant, i64)>,
    /// Those of the almanac and of the weather, when the watches were last looked at.
    revisions: [u32; 2],
}

impl PeriodWatches {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn insert(&mut self, key: i64, periods: PeriodList, around: Surroundings, now: Instant) {
        self.remove(key);
        let current = periods.applying(around, now);
        self.by_key.insert(key, Watch { periods, current });
        self.index(key, current);
    }

    pub fn remove(&mut self, key: i64) {
        if let Some(watch) = self.by_key.remove(&key) {
            self.unindex(key, watch.current);
        }
    }

    pub fn periods(&self, key: i64) -> Option<&PeriodList> {
        self.by_key.get(&key).map(|watch| &watch.periods)
    }

    /// The nearest instant, forward or back, at which another period may apply.
    pub fn next_boundary(&self, backwards: bool) -> Instant {
        let from = self.starts.last().map_or(Instant::DISTANT_PAST, |(from, _)| *from);
        let until = self.ends.first().map_or(Instant::NEVER, |(until, _)| *until);
        Held { value: (), from, until }.boundary(backwards)
    }

    /// The event for one list in which another period applies than its listener has heard of.
    pub fn take_event(
        &mut self,
        around: Surroundings,
        revisions: [u32; 2],
        now: Instant,
    ) -> Option<Event> {
        if std::mem::replace(&mut self.revisions, revisions) != revisions {
            self.expire_all();
        }
        loop {
            let ended = self.ends.first().filter(|(until, _)| *until <= now);
            let &(_, key) = ended.or(self.starts.last().filter(|(from, _)| *from > now))?;
            let watch = self.by_key.get_mut(&key)?;
            let current = watch.periods.applying(around, now);
            let former = std::mem::replace(&mut watch.current, current);
            self.unindex(key, former);
            self.index(key, current);
            if former.value != current.value {
                return Some(Event::PeriodChanged { key, index: current.value });
            }
        }
    }

    fn expire_all(&mut self) {
        self.ends.clear();
        for (key, watch) in &mut self.by_key {
            watch.current.until = Instant::DISTANT_PAST;
            self.ends.insert((Instant::DISTANT_PAST, *key));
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
