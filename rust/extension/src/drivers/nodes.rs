//! The nodes that a driver works with, in 2D and 3D: the author's, and those created under the
//! ticker.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;
use scenery::plan::Origin;

/// Every cycle's ticker is in this group, so scripts needn't search the tree for cycles.
pub const TICKER_GROUP: &str = "_day_night_cycle_tickers";
/// A cycle that enters emits this on the tree, if a script has added it there. The tree's own
/// `node_added` would run that script for each node of a level.
pub const CYCLE_ENTERED_SIGNAL: &str = "_day_night_cycle_entered";
pub const IGNORE_GROUP: &str = "day_night_ignore";
/// The default layer of a `DayNightSky2D`, behind any backdrop.
pub const SKY_2D_LAYER: i32 = -128;
/// A node with this process priority runs after a game's own nodes.
pub const LATE_PRIORITY: i32 = 1 << 20;

pub fn id_of<T: GodotClass>(object: Option<Gd<T>>) -> Option<InstanceId> {
    object.map(|object| object.instance_id_unchecked())
}

pub fn by_id<T: GodotClass>(id: impl Into<Option<InstanceId>>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id.into()?).ok()
}

/// Safe even if either object has been freed.
pub fn is_same<T: GodotClass>(one: Option<&Gd<T>>, other: Option<&Gd<T>>) -> bool {
    one.map(Gd::instance_id_unchecked) == other.map(Gd::instance_id_unchecked)
}

#[inline]
pub fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}

/// The node with the lowest rank. Among equal ranks, the first in the tree.
pub fn best<Rank: Ord>(ranked: impl Iterator<Item = (Rank, Gd<Node>)>) -> Option<Gd<Node>> {
    let first = ranked.reduce(|best, next| match next.0.cmp(&best.0) {
        Ordering::Less => next,
        Ordering::Equal if best.1.is_greater_than(&next.1) => next,
        _ => best,
    });
    first.map(|(_, node)| node)
}

/// Keeps or creates one driver for each of `objects`. The other drivers are restored and dropped.
pub fn retarget_each<T: GodotClass, Driver>(
    drivers: &mut Vec<Driver>,
    objects: impl Iterator<Item = Gd<T>>,
    object_of: fn(&Driver) -> &Gd<T>,
    make: impl Fn(Gd<T>) -> Driver,
    restore: impl Fn(&mut Driver),
) {
    let by_id =
        drivers.drain(..).map(|driver| (object_of(&driver).instance_id_unchecked(), driver));
    let mut former: BTreeMap<_, _> = by_id.collect();
    drivers.extend(objects.map(|it| former.remove(&it.instance_id()).unwrap_or_else(|| make(it))));
    for driver in former.values_mut() {
        restore(driver);
    }
}

pub fn is_ignored(node: &Node) -> bool {
    node.is_in_group(IGNORE_GROUP)
}

pub fn is_made(node: &Node) -> bool {
    node.get_parent().is_some_and(|parent| parent.is_in_group(TICKER_GROUP))
}

pub fn origin(node: &Node, has_proxy: bool) -> Origin {
    match has_proxy {
        true => Origin::Proxy,
        false if is_made(node) => Origin::Created,
        false => Origin::Authors,
    }
}

/// Connects or disconnects a method, unless that is so already. A connection outlasts a hot
/// reload.
pub fn set_connected<T: Inherits<Object>>(
    emitter: &Gd<T>,
    signal: &str,
    method: &Callable,
    is_wanted: bool,
) {
    let mut emitter = emitter.clone().upcast::<Object>();
    match (emitter.is_connected(signal, method), is_wanted) {
        (false, true) => _ = emitter.connect(signal, method),
        (true, false) => emitter.disconnect(signal, method),
        _ => {}
    }
}

/// Unlike `get_children`, it makes no array.
pub fn children(node: &Node) -> impl Iterator<Item = Gd<Node>> {
    (0..node.get_child_count()).filter_map(|index| node.get_child(index))
}

/// The editor may copy an author's node at any moment, so drivers never write to one in the editor.
pub fn needs_proxy(node: &Node) -> bool {
    Engine::singleton().is_editor_hint() && !is_made(node)
}

/// Creates or removes `ticker`'s child of this name. The child has no owner, so it is never saved.
pub fn child_if_wanted(
    ticker: &Gd<Node>,
    name: &str,
    is_wanted: bool,
    make: impl FnOnce() -> Gd<Node>,
) -> Option<Gd<Node>> {
    let present = ticker.get_node_or_null(name);
    if !is_wanted {
        if let Some(made) = present {
            discard(made);
        }
        return None;
    }
    present.or_else(|| {
        let mut node = make();
        node.set_name(name);
        ticker.clone().add_child(&node);
        Some(node)
    })
}

pub fn discard_all(ticker: &Gd<Node>) {
    for made in ticker.get_children().iter_shared() {
        discard(made);
    }
}

/// Removes the nodes created for 3D if `is_2d`, and otherwise those created for 2D.
pub fn discard_other_dimension(ticker: &Gd<Node>, is_2d: bool) {
    let is_other = |node: &Gd<Node>| node.clone().try_cast::<CanvasItem>().is_ok() != is_2d;
    for made in ticker.get_children().iter_shared().filter(is_other) {
        discard(made);
    }
}

fn discard(mut made: Gd<Node>) {
    made.queue_free();
    if let Some(mut ticker) = made.get_parent() {
        ticker.remove_child(&made);
    }
}
