//! The state of a `DayNightSwitch`, and how that reaches its parent and its listeners.

use std::sync::{Arc, MutexGuard, Weak};

use cycle::{Fade, SwitchBy, SwitchTimes};
use godot::prelude::*;

use super::followers::{Follower, Followers, SwitchFollower};
use super::period::{PeriodUser, SharedPeriod};
use super::period_watch::{ChangedPeriods, PeriodWatch, Report, Slots};
use crate::classes::script_core;
use crate::drivers::marks::{Mark, SWITCH_PARENTS};
use crate::drivers::switch_target::SwitchTarget;
use crate::lock::Lock;
use crate::runtime::list_edits;

const SLOTS: Slots = Slots {
    node_class: "DayNightSwitch",
    label: |index| ["only_during", "never_during"][index].into(),
    may_be_empty: true,
};

pub struct Switch {
    this: Weak<Self>,
    /// It emits `switched`. A hot reload loses it, but the editor emits nothing.
    announce: Option<Callable>,
    state: Lock<State>,
    /// Writing to the parent can run scripts, so this is only ever tried. A call that finds it
    /// locked sets `State::write`, and the call that holds it then does that write too.
    target: Lock<Option<SwitchTarget>>,
}

struct State {
    watch: PeriodWatch,
    /// Without the periods, which the watch has.
    times: SwitchTimes,
    fade_seconds: f64,
    stagger_seconds: f64,
    fade: Fade,
    /// From when it has found a cycle in a game, until it leaves the tree.
    nodes: Option<Nodes>,
    /// While it is in a tree, even in the editor or without a cycle.
    parent_mark: Option<Mark>,
    /// What the parent has yet to be shown.
    write: Option<PendingWrite>,
    announced: Option<bool>,
    has_warned_of_hours: bool,
}

struct Nodes {
    switch: Gd<Node>,
    parent: InstanceId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PendingWrite {
    Step,
    AtOnce,
}

impl Switch {
    pub fn new(announce: Option<Callable>) -> Arc<Self> {
        Arc::new_cyclic(|this: &Weak<Self>| {
            let state = State {
                watch: PeriodWatch::new(&SLOTS, this.clone()),
                times: SwitchTimes::default(),
                fade_seconds: 0.0,
                stagger_seconds: 0.0,
                fade: Fade::default(),
                nodes: None,
                parent_mark: None,
                write: None,
                announced: None,
                has_warned_of_hours: false,
            };
            Self { this: this.clone(), announce, state: Lock::new(state), target: Lock::default() }
        })
    }

    pub fn set_node(&self, node_id: i64) {
        self.state().watch.node_id = node_id;
    }

    pub fn fade(&self) -> Fade {
        self.state().fade
    }

    pub fn set_times(&self, by: SwitchBy, weather_kinds: i64) {
        self.edit(|state| {
            state.times = SwitchTimes { by, weather_kinds, ..SwitchTimes::default() };
            state.has_warned_of_hours = false;
            state.watch.report(ChangedPeriods::All)
        });
    }

    pub fn set_periods(&self, periods: [Option<Arc<SharedPeriod>>; 2]) {
        self.edit(|state| state.watch.set_periods(periods.into()));
    }

    pub fn set_transition(&self, fade_seconds: f64, stagger_seconds: f64) {
        let mut state = self.state();
        (state.fade_seconds, state.stagger_seconds) = (fade_seconds, stagger_seconds);
    }

    /// With a cycle, it sets its parent at once. Without, it only ends a fade that is under way.
    pub fn set_followers(&self, followers: Option<Arc<Followers>>) {
        let is_due = self.update(|state| {
            if state.watch.is_following(followers.as_ref()) {
                return Report::default();
            }
            let report = state.watch.set_followers(followers);
            state.join_followers(self.this.clone());
            report
        });
        let state = self.state();
        let unfinished = (!state.fade.is_at_rest()).then_some(state.fade.is_on());
        drop(state);
        if let Some(is_on) = is_due.or(unfinished) {
            self.set_at_once(is_on);
        }
    }

    /// Tells cycles and other switches that the parent has a switch, until [`Self::release`].
    pub fn mark_parent(&self) {
        let mut state = self.state();
        let switch = script_core::owner::<Node>(state.watch.node_id);
        let parent = switch.filter(|it| it.is_inside_tree()).and_then(|it| it.get_parent());
        state.parent_mark = parent.map(|it| SWITCH_PARENTS.mark(it.instance_id()));
    }

    /// Gives the parent its own values back.
    pub fn release(&self) {
        let mut state = self.state();
        (state.nodes, state.parent_mark, state.write) = (None, None, Some(PendingWrite::AtOnce));
        drop(state);
        self.write_parent(&mut 0);
    }

    /// What is wrong with its settings.
    pub fn warnings(&self) -> Vec<String> {
        let state = self.state();
        let own = state.times.warnings().map(String::from);
        own.chain(state.missing_hour()).chain(state.watch.problem()).collect()
    }

    /// If it is then due to turn, it fades.
    fn edit(&self, change: impl FnOnce(&mut State) -> Report) {
        if let Some(is_due) = self.update(change) {
            self.set_due(is_due);
        }
    }

    /// If the cycle was given new times, it returns whether the switch is due to be on.
    fn update(&self, change: impl FnOnce(&mut State) -> Report) -> Option<bool> {
        list_edits::apply();
        let mut state = self.state();
        let report = change(&mut state);
        let is_due = state.send(report.changed);
        let warning = state.take_hour_warning();
        drop(state);
        report.show();
        if let Some(warning) = warning {
            godot_warn!("{warning}");
        }
        is_due
    }

    fn write_parent(&self, fade_starts_left: &mut usize) {
        let Some(mut target) = self.target.try_lock() else { return };
        loop {
            let mut state = self.state();
            let Some(write) = state.write.take() else { return };
            let (parent, level) = (state.nodes.as_ref().map(|it| it.parent), state.fade.level());
            drop(state);
            if target.as_ref().map(SwitchTarget::id) != parent {
                if let Some(former) = target.take() {
                    former.release();
                }
                *target = parent.and_then(SwitchTarget::new);
            }
            let Some(target) = target.as_mut() else { continue };
            let starts_fade = target.would_start_fade(level);
            if !starts_fade || *fade_starts_left > 0 {
                *fade_starts_left -= usize::from(starts_fade);
                target.show(level, write == PendingWrite::AtOnce);
            }
        }
    }

    fn announce(&self) {
        let mut state = self.state();
        let is_on = state.fade.is_on();
        let has_changed = state.nodes.is_some() && state.announced.replace(is_on) != Some(is_on);
        drop(state);
        if let Some(announce) = self.announce.as_ref().filter(|_| has_changed) {
            announce.call(vslice![is_on]);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

impl State {
    /// In the editor it follows the calendar for its warnings, and has no parent to drive.
    fn join_followers(&mut self, this: Weak<Switch>) {
        let (Some(followers), Some(switch)) =
            (self.watch.followers(), script_core::owner::<Node>(self.watch.node_id))
        else {
            return;
        };
        let tree = switch.get_tree_or_null().filter(|_| !self.watch.in_editor);
        let parent = switch.get_parent().filter(|_| tree.is_some());
        followers.add_switch(self.watch.key, this, tree);
        self.nodes = parent.map(|parent| Nodes { switch, parent: parent.instance_id() });
    }

    /// Gives the cycle its times, and returns whether it is due to be on.
    fn send(&self, changed: ChangedPeriods) -> Option<bool> {
        if self.nodes.is_none()
            || changed == ChangedPeriods::None && self.watch.accepted().is_some()
        {
            return None;
        }
        // Until there are good periods, the cycle gets the faulty ones, which never apply.
        let periods = self.watch.accepted().map_or_else(|| self.watch.latest(), <[_]>::to_vec);
        let [only_during, never_during] =
            [0, 1].map(|it| Some(periods.get(it)?.as_ref()?.times.clone()));
        let times = SwitchTimes { only_during, never_during, ..self.times };
        self.watch.with_cycle(|cycle| cycle.watch_switch(self.watch.key, times))
    }

    fn set_due(&mut self, is_due: bool) {
        let (Some(nodes), Some(followers)) = (&self.nodes, self.watch.followers()) else { return };
        let longest = self.stagger_seconds;
        self.fade.set_due(is_due, || {
            if longest > 0.0 { longest * stagger_share(&nodes.switch) } else { 0.0 }
        });
        if !self.fade.is_at_rest() {
            followers.start_stepping(self.watch.key);
        }
    }

    fn missing_hour(&self) -> Option<String> {
        self.watch.with_cycle(|cycle| self.times.missing_hour(cycle.calendar()))?
    }

    fn take_hour_warning(&mut self) -> Option<String> {
        let switch = &self.nodes.as_ref().filter(|_| !self.has_warned_of_hours)?.switch;
        let problem = self.missing_hour()?;
        self.has_warned_of_hours = true;
        Some(format!("DayNightSwitch {}: {problem}", switch.get_path()))
    }
}

/// From 0 to 1. It uses MD5, because Godot's `hash` is similar for paths that differ in one digit.
fn stagger_share(switch: &Node) -> f64 {
    let digest = GString::from(&switch.get_path()).md5_buffer();
    digest.decode_u16(0).map_or(0.0, |bits| f64::from(bits) / (f64::from(u16::MAX) + 1.0))
}

impl PeriodUser for Switch {
    fn follow_edit(&self, index: usize) {
        self.edit(|state| state.watch.follow_edit(index));
    }
}

impl Follower for Switch {
    fn follow_calendar(&self) {
        self.edit(|state| state.watch.follow_calendar());
    }

    fn log_unfit_periods(&self) {
        let report = self.state().watch.report_unfit_periods();
        report.show();
    }
}

impl SwitchFollower for Switch {
    fn set_due(&self, is_on: bool) {
        self.state().set_due(is_on);
    }

    fn set_at_once(&self, is_on: bool) {
        let mut state = self.state();
        state.fade.set_at_once(is_on);
        state.write = Some(PendingWrite::AtOnce);
        drop(state);
        self.write_parent(&mut 0);
        self.announce();
    }

    fn step(&self, fade_starts_left: &mut usize) -> bool {
        let mut state = self.state();
        let Some(Nodes { switch, .. }) = &state.nodes else { return false };
        if !switch.can_process() {
            return true;
        }
        let (delta_seconds, fade_seconds) = (switch.get_process_delta_time(), state.fade_seconds);
        state.fade.step(delta_seconds, fade_seconds);
        state.write = state.write.max(Some(PendingWrite::Step));
        let goes_on = !state.fade.is_at_rest();
        drop(state);
        self.write_parent(fade_starts_left);
        self.announce();
        goes_on
    }
}
