//! The ticker, as a plain `Node`. It is the internal node that ticks a cycle, and is the parent of the
//! nodes that the cycle creates.
//!
//! Its class, `Ticker`, has the methods that are called by name here.

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, RenderingServer};
use godot::prelude::*;

use crate::drivers::NodeIndex;
use crate::drivers::nodes::set_connected;

pub const NAME: &str = "_Ticker";
const REFRESH: &str = "refresh";
const FOLLOW_FRAME: &str = "follow_frame";
const RESEND: &str = "resend";
const NOTE_LISTED_NODE: &str = "note_listed_node";
const ANNOUNCE_SETTINGS: &str = "announce_settings";
const UPDATE_CALENDAR: &str = "update_calendar";

/// A ticker that is in the tree.
pub struct TickerInTree {
    pub node: Gd<Node>,
    /// Kept, since a tween asks for a refresh in every frame, and looking a name up is slow.
    refresh: Callable,
}

impl TickerInTree {
    pub fn new(node: Gd<Node>) -> Self {
        Self { refresh: node.callable(REFRESH), node }
    }

    /// It runs no script now.
    pub fn refresh_later(&self) {
        self.refresh.call_deferred(&[]);
    }
}

pub fn of(cycle: &Gd<Node>) -> Option<Gd<Node>> {
    cycle.get_node_or_null(NAME)
}

pub fn announce_settings_later(mut ticker: Gd<Node>) {
    ticker.call_deferred(ANNOUNCE_SETTINGS, &[]);
}

pub fn update_calendar_later(mut ticker: Gd<Node>) {
    ticker.call_deferred(UPDATE_CALENDAR, &[]);
}

/// Starts or stops calling the scene's `follow_frame`. Frames come in a paused tree too.
pub fn follow_frames(ticker: &Gd<Node>, follows: bool) {
    if let Some(tree) = Engine::singleton().get_main_loop() {
        set_connected(&tree, "process_frame", &ticker.callable(FOLLOW_FRAME), follows);
    }
}

/// This refresh happens after every script and tween of the frame.
pub fn refresh_before_drawing(ticker: &Gd<Node>) {
    let (mut server, refresh) = (RenderingServer::singleton(), ticker.callable(REFRESH));
    if !server.is_connected("frame_pre_draw", &refresh) {
        server.connect_flags("frame_pre_draw", &refresh, ConnectFlags::ONE_SHOT);
    }
}

/// Starts or stops calling the driver's `resend` just before each frame is drawn. What is written
/// at that moment doesn't make an idle editor or application draw another frame.
pub fn resend_before_drawing(ticker: &Gd<Node>, resends: bool) {
    let server = RenderingServer::singleton();
    set_connected(&server, "frame_pre_draw", &ticker.callable(RESEND), resends);
}

/// Starts or stops watching for lights, environments and similar nodes that enter the tree.
pub fn watch_tree(ticker: &Gd<Node>, watches: bool) {
    let Some(tree) = ticker.get_tree_or_null() else { return };
    let callable = ticker.callable(NOTE_LISTED_NODE);
    if watches {
        NodeIndex::subscribe(tree, &callable)
    } else {
        NodeIndex::unsubscribe(tree, &callable)
    }
}
