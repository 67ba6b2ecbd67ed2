//! Ticks the clock, and hosts the lights and the environment that the node makes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use godot::classes::{DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;

use super::{ensure_child, runtime_of};
use crate::runtime::Runtime;

const NAME: &str = "_Ticker";

/// What a tick needs of the ticker's parent.
#[derive(Clone)]
struct Parent {
    node: Gd<Node>,
    runtime: Weak<Runtime>,
    physics_priority: i32,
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
    fn physics_process(this: Gd<Self>, delta: f64) {
        if let Some(runtime) = PARENTS.with_borrow_mut(|parents| due_runtime(this, parents)) {
            runtime.tick(delta);
        }
    }
}

/// The runtime to tick, if the parent's physics processing is on.
#[inline]
fn due_runtime(
    mut ticker: Gd<Ticker>,
    parents: &mut BTreeMap<InstanceId, Parent>,
) -> Option<Arc<Runtime>> {
    let id = ticker.instance_id_unchecked();
    if parents.get(&id).is_none_or(|parent| parent.runtime.strong_count() == 0) {
        parents.retain(|_, parent| parent.runtime.strong_count() > 0);
        let (node, runtime) = (ticker.get_parent()?, Arc::downgrade(&runtime_of(&ticker)?));
        let physics_priority = ticker.get_physics_process_priority();
        parents.insert(id, Parent { node, runtime, physics_priority });
    }
    let parent = parents.get_mut(&id)?;
    let priority = parent.node.get_physics_process_priority();
    if std::mem::replace(&mut parent.physics_priority, priority) != priority {
        ticker.set_physics_process_priority(priority);
    }
    parent.runtime.upgrade().filter(|_| parent.node.is_physics_processing())
}

#[godot_api]
impl Ticker {
    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        runtime_of(&this).inspect(|runtime| runtime.run_queued_refresh());
    }

    #[func(gd_self)]
    fn note_node(this: Gd<Self>, node: Gd<Node>) {
        let is_wanted = match node.try_cast::<DirectionalLight3D>() {
            Ok(_) => true,
            Err(node) => node.try_cast::<WorldEnvironment>().is_ok(),
        };
        if is_wanted {
            runtime_of(&this).inspect(|runtime| runtime.recast());
        }
    }
}

impl Ticker {
    pub fn attach(parent: &mut Gd<Node>) {
        ensure_child::<Self>(parent, NAME);
    }

    pub fn of(parent: &Gd<Node>) -> Option<Gd<Node>> {
        parent.get_node_or_null(NAME)
    }

    pub fn refresh_later(ticker: &mut Gd<Node>) {
        ticker.call_deferred("refresh", &[]);
    }

    /// Starts or stops looking out for lights and environments that enter the tree.
    pub fn watch_tree(ticker: &Gd<Node>, watches: bool) {
        let Some(mut tree) = ticker.get_tree_or_null() else { return };
        let callable = ticker.callable("note_node");
        match (tree.is_connected("node_added", &callable), watches) {
            (false, true) => {
                _ = tree.connect("node_added", &callable);
            }
            (true, false) => tree.disconnect("node_added", &callable),
            _ => {}
        }
    }
}
