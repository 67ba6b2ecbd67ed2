//! Ticks the clock, and is the parent of the lights and the environment that the node creates.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use godot::init::is_main_thread;
use godot::prelude::*;

use super::attachment::{ensure_child, runtime_of};
use crate::classes::calendar::GameCalendar;
use crate::drivers::{HOST_GROUP, SceneMode};
use crate::runtime::{Runtime, host, threads};

/// No signal reports a new `process_physics_priority`, and reading it costs a sixth of a tick.
const PRIORITY_POLL_TICKS: u32 = 32;

/// What a tick needs of the ticker's parent.
struct Parent {
    node: Gd<Node>,
    runtime: Weak<Runtime>,
    tick_count: u32,
}

thread_local! {
    /// By ticker id. Borrowing a Rust node makes system calls, which are too slow for a tick.
    static PARENTS: RefCell<BTreeMap<InstanceId, Parent>> = RefCell::default();
}

#[derive(GodotClass)]
#[class(base = Node, init, tool, internal, rename = DayNightCycleTicker)]
pub struct Ticker;

#[godot_api]
impl INode for Ticker {
    #[func(gd_self)]
    fn enter_tree(this: Gd<Self>) {
        let mut this = this.upcast::<Node>();
        let Some(runtime) = runtime_of(&this) else { return };
        let priority = this.get_parent().map_or(0, |parent| parent.get_physics_process_priority());
        this.set_physics_process_priority(priority);
        runtime.enter_tree(this.instance_id());
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        let this = this.upcast::<Node>();
        PARENTS.with_borrow_mut(|parents| parents.remove(&this.instance_id()));
        host::watch_tree(&this, false);
        if let Some(runtime) = runtime_of(&this) {
            runtime.exit_tree();
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        tick(this, delta);
    }
}

#[inline]
fn tick(mut ticker: Gd<Ticker>, delta_seconds: f64) {
    let due = PARENTS.with_borrow_mut(|parents| due_runtime(&mut ticker, parents, delta_seconds));
    if let Some(runtime) = due {
        runtime.tick(delta_seconds);
    }
}

/// The runtime to tick, if the parent's physics processing is on.
#[inline]
fn due_runtime(
    ticker: &mut Gd<Ticker>,
    parents: &mut BTreeMap<InstanceId, Parent>,
    delta_seconds: f64,
) -> Option<Arc<Runtime>> {
    let id = ticker.instance_id_unchecked();
    if let Some(parent) = parents.get_mut(&id)
        && let Some(runtime) = parent.runtime.upgrade()
    {
        return parent.is_due(ticker).then_some(runtime);
    }
    // A sub-thread group must not touch lights and environments, which belong to other groups.
    if !is_main_thread() {
        ticker.call_deferred("tick_on_main_thread", &[delta_seconds.to_variant()]);
        return None;
    }
    parents.retain(|_, parent| parent.runtime.strong_count() > 0);
    let (node, runtime) = (ticker.get_parent()?, runtime_of(ticker)?);
    let parent = Parent { node, runtime: Arc::downgrade(&runtime), tick_count: 0 };
    parents.entry(id).or_insert(parent).is_due(ticker).then_some(runtime)
}

/// A ticker that has not ticked yet must ask its parent, which is much slower.
fn with_runtime(ticker: &Gd<Ticker>, work: impl FnOnce(&Runtime)) {
    let id = ticker.instance_id_unchecked();
    let known = PARENTS.with_borrow(|parents| parents.get(&id)?.runtime.upgrade());
    if let Some(runtime) = known.or_else(|| runtime_of(ticker)) {
        work(&runtime);
    }
}

impl Parent {
    #[inline]
    fn is_due(&mut self, ticker: &mut Gd<Ticker>) -> bool {
        if self.tick_count.is_multiple_of(PRIORITY_POLL_TICKS) {
            let priority = self.node.get_physics_process_priority();
            ticker.set_physics_process_priority(priority);
        }
        self.tick_count = self.tick_count.wrapping_add(1);
        self.node.is_physics_processing()
    }
}

#[godot_api]
impl Ticker {
    #[func(gd_self)]
    fn tick_on_main_thread(this: Gd<Self>, delta_seconds: f64) {
        if this.upcast_ref::<Node>().is_inside_tree() {
            tick(this, delta_seconds);
        }
    }

    #[func(gd_self)]
    fn note_probe(_this: Gd<Self>) {
        threads::note_probe();
    }

    #[func(gd_self)]
    fn announce_settings(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.clock.announce_settings());
    }

    #[func(gd_self)]
    fn update_calendar(this: Gd<Self>) {
        with_runtime(&this, GameCalendar::update);
    }

    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.scene.run_queued_refresh(&runtime.clock));
    }

    #[func(gd_self)]
    fn follow_frame(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.scene.follow_frame(&runtime.clock));
    }

    #[func(gd_self)]
    fn resend(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.scene.resend());
    }

    #[func(gd_self)]
    fn note_listed_node(this: Gd<Self>, is_2d: bool) {
        with_runtime(&this, |runtime| {
            if (runtime.scene.settings().mode == SceneMode::Canvas) == is_2d {
                runtime.scene.queue_node_lookup();
            }
        });
    }
}

impl Ticker {
    pub fn attach(parent: &mut Gd<Node>) {
        ensure_child::<Self>(parent, host::NAME).add_to_group(HOST_GROUP);
    }
}
