//! Ticks the clock, and hosts the lights and the environment that the node makes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use godot::classes::RenderingServer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::{ensure_child, runtime_of};
use crate::drivers::{NodeIndex, SceneMode};
use crate::runtime::Runtime;

const NAME: &str = "_Ticker";
/// Lets scripts find every cycle without searching the tree. `cycle_roster.gd` names it too.
const GROUP: &str = "_day_night_cycle_tickers";
/// Nothing announces a new `process_physics_priority`, and asking costs a sixth of a tick.
const PRIORITY_POLL_TICKS: u32 = 32;

/// What a tick needs of the ticker's parent.
struct Parent {
    node: Gd<Node>,
    runtime: Weak<Runtime>,
    tick_count: u32,
}

thread_local! {
    /// By ticker. Borrowing a Rust node makes system calls, which a tick can't afford.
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
        runtime.pick_scene_mode();
        runtime.enter_tree(this.instance_id());
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        let this = this.upcast::<Node>();
        PARENTS.with_borrow_mut(|parents| parents.remove(&this.instance_id()));
        Self::watch_tree(&this, false);
        runtime_of(&this).inspect(|runtime| runtime.exit_tree());
    }

    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        if let Some(runtime) = PARENTS.with_borrow_mut(|parents| due_runtime(&mut this, parents)) {
            runtime.tick(delta);
        }
    }
}

/// The runtime to tick, if the parent's physics processing is on.
#[inline]
fn due_runtime(
    ticker: &mut Gd<Ticker>,
    parents: &mut BTreeMap<InstanceId, Parent>,
) -> Option<Arc<Runtime>> {
    let id = ticker.instance_id_unchecked();
    if let Some(parent) = parents.get_mut(&id)
        && let Some(runtime) = parent.runtime.upgrade()
    {
        return parent.is_due(ticker).then_some(runtime);
    }
    parents.retain(|_, parent| parent.runtime.strong_count() > 0);
    let (node, runtime) = (ticker.get_parent()?, runtime_of(ticker)?);
    let parent = Parent { node, runtime: Arc::downgrade(&runtime), tick_count: 0 };
    parents.entry(id).or_insert(parent).is_due(ticker).then_some(runtime)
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
    fn refresh(this: Gd<Self>) {
        runtime_of(&this).inspect(|runtime| runtime.run_queued_refresh());
    }

    #[func(gd_self)]
    fn note_listed_node(this: Gd<Self>, is_2d: bool) {
        let is_wanted =
            |it: &Arc<Runtime>| (it.scene_settings().mode == SceneMode::Canvas) == is_2d;
        runtime_of(&this).filter(is_wanted).inspect(|runtime| runtime.recast());
    }
}

impl Ticker {
    pub fn attach(parent: &mut Gd<Node>) {
        ensure_child::<Self>(parent, NAME).add_to_group(GROUP);
    }

    pub fn of(parent: &Gd<Node>) -> Option<Gd<Node>> {
        parent.get_node_or_null(NAME)
    }

    pub fn refresh_later(ticker: &mut Gd<Node>) {
        ticker.call_deferred("refresh", &[]);
    }

    /// It comes in a paused tree too.
    pub fn refresh_next_frame(ticker: &Gd<Node>) {
        if let Some(tree) = ticker.get_tree_or_null() {
            refresh_once_on(ticker, tree.upcast(), "process_frame");
        }
    }

    /// It comes after every script and tween of the frame.
    pub fn refresh_before_drawing(ticker: &Gd<Node>) {
        refresh_once_on(ticker, RenderingServer::singleton().upcast(), "frame_pre_draw");
    }

    /// Starts or stops looking out for lights and the like that enter the tree.
    pub fn watch_tree(ticker: &Gd<Node>, watches: bool) {
        let Some(tree) = ticker.get_tree_or_null() else { return };
        let callable = ticker.callable("note_listed_node");
        if watches {
            NodeIndex::subscribe(tree, &callable)
        } else {
            NodeIndex::unsubscribe(tree, &callable)
        }
    }
}

fn refresh_once_on(ticker: &Gd<Node>, mut source: Gd<Object>, signal: &str) {
    let callable = ticker.callable("refresh");
    if !source.is_connected(signal, &callable) {
        source.connect_flags(signal, &callable, ConnectFlags::ONE_SHOT);
    }
}
