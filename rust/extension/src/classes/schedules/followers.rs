//! The schedules and switches of one cycle.
//!
//! They share one connection to each signal that they need, and one call in each frame. So a node
//! costs nothing until its own state changes.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, MutexGuard, Weak};

use cycle::{Calendar, Cycle};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::init::is_main_thread;
use godot::prelude::*;

use crate::classes::node::{DayNightCycle, runtime_of_cycle};
use crate::drivers::nodes::LATE_PRIORITY;
use crate::lock::Lock;
use crate::runtime::Runtime;
use crate::runtime::period_listener::PeriodListener;

/// Starting a fade costs several times as much as continuing it. When a whole town lights up, the
/// other parents join in over the next frames, at the level that their switch has reached by then.
const MOST_FADES_STARTED_PER_FRAME: usize = 250;

/// Each method may run scripts.
pub trait Follower {
    fn follow_calendar(&self);
    fn log_unfit_periods(&self);
}

pub trait ScheduleFollower: Follower {
    fn follow_period(&self, index: Option<usize>);
}

pub trait SwitchFollower: Follower {
    fn set_due(&self, is_on: bool);
    fn set_at_once(&self, is_on: bool);
    /// Returns whether it needs the next frame too.
    fn step(&self, fade_starts_left: &mut usize) -> bool;
}

pub struct Followers {
    this: Weak<Self>,
    runtime: Weak<Runtime>,
    relay: Gd<Relay>,
    state: Lock<State>,
}

struct State {
    schedules: BTreeMap<i64, Weak<dyn ScheduleFollower>>,
    switches: BTreeMap<i64, Weak<dyn SwitchFollower>>,
    /// The switches that wait or fade.
    moving: BTreeSet<i64>,
    /// The calendar that the followers were last told of.
    calendar: Calendar,
    /// While there are switches, the tree whose frames they get.
    tree: Option<InstanceId>,
    stepper: Option<InstanceId>,
    is_log_queued: bool,
}

impl Followers {
    /// They last as long as any follower keeps them.
    pub fn of(cycle: &Gd<DayNightCycle>) -> Arc<Self> {
        let runtime = runtime_of_cycle(cycle);
        let listener = runtime.clock.with(|state| state.period_listener.as_ref()?.upgrade());
        let known =
            listener.and_then(|it| (&*it as &dyn Any).downcast_ref::<Self>()?.this.upgrade());
        known.unwrap_or_else(|| Self::new(cycle.clone().upcast(), &runtime))
    }

    fn new(mut cycle: Gd<Node>, runtime: &Arc<Runtime>) -> Arc<Self> {
        let state = State {
            schedules: BTreeMap::new(),
            switches: BTreeMap::new(),
            moving: BTreeSet::new(),
            calendar: runtime.read(|it| it.calendar().clone()),
            tree: None,
            stepper: None,
            is_log_queued: false,
        };
        let followers = Arc::new_cyclic(|this: &Weak<Self>| Self {
            this: this.clone(),
            runtime: Arc::downgrade(runtime),
            relay: Gd::from_object(Relay { followers: this.clone() }),
            state: Lock::new(state),
        });
        cycle.connect("settings_changed", &followers.relay.callable("follow_settings"));
        cycle.connect("time_jumped", &followers.relay.callable("follow_jump").unbind(2));
        runtime.clock.with(|state| state.period_listener = Some(followers.this.clone()));
        followers
    }

    /// None once the cycle has been freed. `work` must run no script.
    pub fn with_cycle<T>(&self, work: impl FnOnce(&mut Cycle) -> T) -> Option<T> {
        Some(self.runtime.upgrade()?.clock.with(|state| work(&mut state.cycle)))
    }

    pub fn add_schedule(&self, key: i64, schedule: Weak<dyn ScheduleFollower>) {
        self.state().schedules.insert(key, schedule);
    }

    /// Without a `tree`, it needs no frames.
    pub fn add_switch(
        &self,
        key: i64,
        switch: Weak<dyn SwitchFollower>,
        tree: Option<Gd<SceneTree>>,
    ) {
        let mut state = self.state();
        state.switches.insert(key, switch);
        if let Some(mut tree) = tree.filter(|_| state.tree.is_none()) {
            state.tree = Some(tree.instance_id());
            tree.connect("process_frame", &self.relay.callable("follow_frame"));
        }
    }

    pub fn remove(&self, key: i64) {
        self.with_cycle(|cycle| cycle.stop_watching_periods(key));
        let mut state = self.state();
        state.schedules.remove(&key);
        state.switches.remove(&key);
        state.moving.remove(&key);
        if state.switches.is_empty()
            && let Some(Ok(mut tree)) = state.tree.take().map(Gd::<SceneTree>::try_from_instance_id)
        {
            tree.disconnect("process_frame", &self.relay.callable("follow_frame"));
        }
    }

    /// The switch is stepped in each frame, until it is at rest.
    pub fn start_stepping(&self, key: i64) {
        self.state().moving.insert(key);
    }

    /// At the end of the frame, since a script may be fitting its periods to a new calendar.
    pub fn log_unfit_periods_later(&self) {
        if !std::mem::replace(&mut self.state().is_log_queued, true) {
            self.relay.callable("log_unfit_periods").call_deferred(&[]);
        }
    }

    fn follow_settings(&self) {
        self.follow_switch_changes();
        let Some(calendar) = self.with_cycle(|it| it.calendar().clone()) else { return };
        let former = std::mem::replace(&mut self.state().calendar, calendar.clone());
        if !former.is_same(&calendar) {
            self.for_all(|follower| follower.follow_calendar());
            self.log_unfit_periods_later();
        }
    }

    fn log_unfit_periods(&self) {
        self.state().is_log_queued = false;
        self.for_all(|follower| follower.log_unfit_periods());
    }

    fn follow_jump(&self) {
        let keys: Vec<i64> = self.state().switches.keys().copied().collect();
        self.with_cycle(Cycle::take_switch_changes);
        for key in keys {
            self.set_at_once(key);
        }
    }

    fn follow_frame(&self) {
        self.follow_switch_changes();
        let state = self.state();
        let has_stepper = state.stepper.is_some_and(InstanceId::lookup_validity);
        let needs_stepper = !state.moving.is_empty() && !has_stepper;
        drop(state);
        if needs_stepper && let Some(cycle) = self.runtime.upgrade().and_then(|it| it.owner.node())
        {
            let stepper = Stepper::add_to(cycle, self.this.clone());
            self.state().stepper = Some(stepper);
        }
    }

    /// Returns whether any switch needs the next frame too.
    fn step(&self) -> bool {
        let moving = std::mem::take(&mut self.state().moving);
        let mut starts_left = MOST_FADES_STARTED_PER_FRAME;
        let goes_on = |key: &i64| self.switch(*key).is_some_and(|it| it.step(&mut starts_left));
        let mut moving: BTreeSet<i64> = moving.into_iter().filter(goes_on).collect();
        let mut state = self.state();
        state.moving.append(&mut moving);
        !state.moving.is_empty()
    }

    fn follow_switch_changes(&self) {
        let changes = self.with_cycle(Cycle::take_switch_changes).unwrap_or_default();
        for change in &changes {
            if let Some(switch) = self.switch(change.key) {
                switch.set_due(change.is_on);
            }
        }
        for change in changes.iter().filter(|it| it.is_sudden) {
            self.set_at_once(change.key);
        }
    }

    /// It asks the clock for each switch, since the handler of one may change anything.
    fn set_at_once(&self, key: i64) {
        if let Some((switch, is_on)) =
            self.switch(key).zip(self.with_cycle(|it| it.is_switch_due(key)))
        {
            switch.set_at_once(is_on);
        }
    }

    fn switch(&self, key: i64) -> Option<Arc<dyn SwitchFollower>> {
        self.state().switches.get(&key)?.upgrade()
    }

    fn for_all(&self, work: impl Fn(&dyn Follower)) {
        let state = self.state();
        let schedules = state.schedules.values().map(|it| it.clone() as Weak<dyn Follower>);
        let switches = state.switches.values().map(|it| it.clone() as Weak<dyn Follower>);
        let all: Vec<_> = schedules.chain(switches).collect();
        drop(state);
        for follower in all.iter().filter_map(Weak::upgrade) {
            work(&*follower);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

impl PeriodListener for Followers {
    fn follow_period(&self, key: i64, index: Option<usize>) {
        let schedule = self.state().schedules.get(&key).and_then(Weak::upgrade);
        if let Some(schedule) = schedule {
            schedule.follow_period(index);
        }
    }
}

/// Receives the engine's calls, since a closure would not survive a hot reload.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool, internal, rename = DayNightFollowerRelay)]
struct Relay {
    followers: Weak<Followers>,
}

#[godot_api]
impl Relay {
    #[func(gd_self)]
    fn follow_settings(this: Gd<Self>) {
        Self::on_main_thread(this, "follow_settings", Followers::follow_settings);
    }

    #[func(gd_self)]
    fn follow_jump(this: Gd<Self>) {
        Self::on_main_thread(this, "follow_jump", Followers::follow_jump);
    }

    #[func(gd_self)]
    fn follow_frame(this: Gd<Self>) {
        Self::run(&this, Followers::follow_frame);
    }

    #[func(gd_self)]
    fn log_unfit_periods(this: Gd<Self>) {
        Self::run(&this, Followers::log_unfit_periods);
    }
}

impl Relay {
    /// In a sub-thread group, Godot lets only the main thread show or hide a 3D node.
    fn on_main_thread(mut this: Gd<Self>, method: &str, work: fn(&Followers)) {
        if is_main_thread() {
            Self::run(&this, work);
        } else {
            this.call_deferred(method, &[]);
        }
    }

    fn run(this: &Gd<Self>, work: fn(&Followers)) {
        let followers = this.bind().followers.upgrade();
        if let Some(followers) = followers {
            work(&followers);
        }
    }
}

/// A hidden child of the cycle, which exists only while some switch waits or fades.
#[derive(GodotClass)]
#[class(base = Node, init, tool, internal, rename = DayNightSwitchStepper)]
struct Stepper {
    followers: Weak<Followers>,
}

#[godot_api]
impl INode for Stepper {
    #[func(gd_self)]
    fn process(mut this: Gd<Self>, _delta: f64) {
        // A sub-thread group must not touch the switches' parents, which belong to other groups.
        if is_main_thread() {
            Self::step(this);
        } else {
            this.call_deferred("step", &[]);
        }
    }
}

#[godot_api]
impl Stepper {
    #[func(gd_self)]
    fn step(mut this: Gd<Self>) {
        let followers = this.bind().followers.upgrade();
        // A handler may free the cycle, and this node with it.
        if !followers.is_some_and(|it| it.step()) && this.is_instance_valid() {
            this.upcast_mut::<Node>().queue_free();
        }
    }
}

impl Stepper {
    fn add_to(mut cycle: Gd<Node>, followers: Weak<Followers>) -> InstanceId {
        let mut stepper = Gd::from_object(Self { followers }).upcast::<Node>();
        // Each switch decides for itself whether it is paused.
        stepper.set_process_mode(ProcessMode::ALWAYS);
        // A torch that a script makes flicker must still fade.
        stepper.set_process_priority(LATE_PRIORITY);
        let id = stepper.instance_id();
        cycle.add_child_ex(&stepper).internal(InternalMode::BACK).done();
        id
    }
}
