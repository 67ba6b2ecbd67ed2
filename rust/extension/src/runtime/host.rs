//! The host, as a plain `Node`: the internal node that ticks a cycle, and is the parent of the
//! nodes that the cycle creates.
//!
//! Its class, `Ticker`, has the methods that are called by name here.

use godot::classes::RenderingServer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::drivers::NodeIndex;

pub const NAME: &str = "_Ticker";
const REFRESH: &str = "refresh";
const RESEND: &str = "resend";
const NOTE_LISTED_NODE: &str = "note_listed_node";
const ANNOUNCE_SETTINGS: &str = "announce_settings";
const UPDATE_CALENDAR: &str = "update_calendar";

pub fn of(cycle: &Gd<Node>) -> Option<Gd<Node>> {
    cycle.get_node_or_null(NAME)
}

pub fn refresh_later(mut host: Gd<Node>) {
    host.call_deferred(REFRESH, &[]);
}

pub fn announce_settings_later(mut host: Gd<Node>) {
    host.call_deferred(ANNOUNCE_SETTINGS, &[]);
}

pub fn update_calendar_later(mut host: Gd<Node>) {
    host.call_deferred(UPDATE_CALENDAR, &[]);
}

/// This refresh happens in a paused tree too.
pub fn refresh_next_frame(host: &Gd<Node>) {
    if let Some(tree) = host.get_tree_or_null() {
        refresh_once_on(host, tree.upcast(), "process_frame");
    }
}

/// This refresh happens after every script and tween of the frame.
pub fn refresh_before_drawing(host: &Gd<Node>) {
    refresh_once_on(host, RenderingServer::singleton().upcast(), "frame_pre_draw");
}

/// Starts or stops calling the driver's `resend` just before each frame is drawn. What is written
/// at that moment doesn't make an idle editor or application draw another frame.
pub fn resend_before_drawing(host: &Gd<Node>, resends: bool) {
    let (mut server, callable) = (RenderingServer::singleton(), host.callable(RESEND));
    match (resends, server.is_connected("frame_pre_draw", &callable)) {
        (true, false) => _ = server.connect("frame_pre_draw", &callable),
        (false, true) => server.disconnect("frame_pre_draw", &callable),
        _ => {}
    }
}

/// Starts or stops watching for lights, environments and similar nodes that enter the tree.
pub fn watch_tree(host: &Gd<Node>, watches: bool) {
    let Some(tree) = host.get_tree_or_null() else { return };
    let callable = host.callable(NOTE_LISTED_NODE);
    if watches {
        NodeIndex::subscribe(tree, &callable)
    } else {
        NodeIndex::unsubscribe(tree, &callable)
    }
}

fn refresh_once_on(host: &Gd<Node>, mut source: Gd<Object>, signal: &str) {
    let callable = host.callable(REFRESH);
    if !source.is_connected(signal, &callable) {
        source.connect_flags(signal, &callable, ConnectFlags::ONE_SHOT);
    }
}
