//! Which threads may emit a node's signals.
//!
//! Godot drops a signal that a node in the tree emits on any thread but the main one, or that of
//! its own process group. It doesn't tell scripts which those are.

use std::cell::Cell;

use godot::global::{Error, godot_error};
use godot::init::is_main_thread;
use godot::prelude::*;

/// The `Ticker`'s method that calls [`note_probe`].
const PROBE: &str = "note_probe";

thread_local! {
    static WAS_PROBED: Cell<bool> = const { Cell::new(false) };
}

/// `call_thread_safe` runs a method at once on exactly those threads, and defers it on others.
pub fn may_emit_beside(mut ticker: Gd<Node>) -> bool {
    WAS_PROBED.set(false);
    ticker.call_thread_safe(PROBE, &[]);
    WAS_PROBED.get()
}

pub fn note_probe() {
    WAS_PROBED.set(true);
}

/// Logs a refusal unless this is the main thread.
pub fn require_main(what: &str) -> bool {
    is_main_thread() || {
        refuse(what);
        false
    }
}

pub fn refuse(what: &str) -> Error {
    godot_error!(
        "DayNightCycle: {what} on this thread, so nothing has changed. Use call_deferred or \
         set_deferred to do it on the main thread."
    );
    Error::ERR_UNAVAILABLE
}
