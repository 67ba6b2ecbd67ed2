//! Which id of a `DayNightSchedule` applies, and when the node tells of it.

use std::sync::{Arc, MutexGuard, Weak};

use cycle::{Refusal, Span};
use godot::prelude::*;

use super::followers::{Follower, Followers, ScheduleFollower};
use super::period::{PeriodUser, SharedPeriod};
use super::period_watch::{ChangedPeriods, PeriodWatch, Report, Slots};
use crate::lock::Lock;
use crate::runtime::list_edits;

const SLOTS: Slots = Slots {
    node_class: "DayNightSchedule",
    label: |index| format!("periods[{index}]"),
    may_be_empty: false,
};

pub struct Schedule {
    this: Weak<Self>,
    /// It emits `current_changed`. A hot reload loses it, but the editor emits nothing.
    announce: Option<Callable>,
    state: Lock<State>,
}

struct State {
    watch: PeriodWatch,
    default_id: String,
    /// Whether it is in the tree with a cycle. Only then does it emit its signal.
    is_in_tree: bool,
    announced_id: Option<String>,
}

impl Schedule {
    pub fn new(announce: Option<Callable>) -> Arc<Self> {
        Arc::new_cyclic(|this: &Weak<Self>| {
            let watch = PeriodWatch::new(&SLOTS, this.clone());
            let state =
                State { watch, default_id: String::new(), is_in_tree: false, announced_id: None };
            Self { this: this.clone(), announce, state: Lock::new(state) }
        })
    }

    pub fn set_node(&self, node_id: i64) {
        self.state().watch.node_id = node_id;
    }

    pub fn set_periods(&self, periods: Vec<Option<Arc<SharedPeriod>>>) {
        self.edit(|state| state.watch.set_periods(periods));
    }

    pub fn set_default_id(&self, id: String) {
        self.edit(|state| {
            state.default_id = id;
            Report::default()
        });
    }

    pub fn set_followers(&self, followers: Option<Arc<Followers>>, is_in_tree: bool) {
        self.edit(|state| {
            state.is_in_tree = is_in_tree;
            if state.watch.is_following(followers.as_ref()) {
                return Report::default();
            }
            if let Some(followers) = &followers {
                followers.add_schedule(state.watch.key, self.this.clone());
            }
            state.watch.set_followers(followers)
        });
    }

    /// At a `total_seconds`, or now.
    pub fn id_at(&self, total_seconds: Option<f64>) -> String {
        let state = self.state();
        let index = state.watch.with_cycle(|cycle| -> Result<_, Refusal> {
            let at = |seconds| cycle.almanac().instant_at("total_seconds", seconds);
            Ok(cycle.period_at(state.watch.key, total_seconds.map_or(Ok(cycle.instant()), at)?))
        });
        let id = state.id_of(index.clone().and_then(Result::ok).flatten()).to_owned();
        drop(state);
        if let Some(Err(refusal)) = index {
            crate::report::log(&refusal);
        }
        id
    }

    pub fn seconds_until(&self, id: &str) -> f64 {
        let state = self.state();
        let has_id = |index| state.id_of(index) == id;
        let wait = state.watch.with_cycle(|cycle| cycle.time_until_period(state.watch.key, has_id));
        wait.flatten().map_or(f64::INFINITY, Span::seconds)
    }

    pub fn problem(&self) -> Option<String> {
        self.state().watch.problem()
    }

    fn edit(&self, change: impl FnOnce(&mut State) -> Report) {
        list_edits::apply();
        let mut state = self.state();
        let report = change(&mut state);
        let index = state.send(report.changed);
        let changed_id = state.take_changed_id(index);
        drop(state);
        report.show();
        self.announce(changed_id);
    }

    fn announce(&self, id: Option<Variant>) {
        if let Some((announce, id)) = self.announce.as_ref().zip(id) {
            announce.call(&[id]);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

impl State {
    /// Gives the cycle what has changed, and returns the index of the period that then applies.
    fn send(&self, changed: ChangedPeriods) -> Option<usize> {
        let (key, accepted) = (self.watch.key, self.watch.accepted()?);
        let times =
            |index: usize| accepted[index].as_ref().map(|it| it.times.clone()).unwrap_or_default();
        self.watch.with_cycle(|cycle| {
            match changed {
                ChangedPeriods::None => {}
                ChangedPeriods::One(index) => cycle.replace_period(key, index, times(index)),
                ChangedPeriods::All => {
                    cycle.watch_periods(key, (0..accepted.len()).map(times).collect()).ok()?
                }
            }
            cycle.period_at(key, cycle.instant())
        })?
    }

    /// The id, if listeners have to be told of it.
    fn take_changed_id(&mut self, index: Option<usize>) -> Option<Variant> {
        let id = self.id_of(index);
        if !self.is_in_tree || self.watch.in_editor || self.announced_id.as_deref() == Some(id) {
            return None;
        }
        let changed_id = id.to_variant();
        self.announced_id = Some(id.to_owned());
        Some(changed_id)
    }

    fn id_of(&self, index: Option<usize>) -> &str {
        let period = index.and_then(|index| self.watch.accepted()?.get(index)?.as_ref());
        period.map_or(&self.default_id, |it| &it.id)
    }
}

impl PeriodUser for Schedule {
    fn follow_edit(&self, index: usize) {
        self.edit(|state| state.watch.follow_edit(index));
    }
}

impl Follower for Schedule {
    fn follow_calendar(&self) {
        let report = self.state().watch.follow_calendar();
        // Unless the list has changed, the clock tells of a new period in the order of its events.
        if report.changed == ChangedPeriods::None { report.show() } else { self.edit(|_| report) }
    }

    fn log_unfit_periods(&self) {
        let report = self.state().watch.report_unfit_periods();
        report.show();
    }
}

impl ScheduleFollower for Schedule {
    fn follow_period(&self, index: Option<usize>) {
        let changed_id = self.state().take_changed_id(index);
        self.announce(changed_id);
    }
}
