//! Lets a script's edits in place, such as to a climate's rows, apply before time passes or is saved.
//!
//! Nothing announces such an edit, so `list_poller.gd` looks for them at the end of the frame. An
//! `advance` in that same frame would otherwise pass under the old values.

use std::sync::atomic::{AtomicI64, Ordering};

use godot::init::is_main_thread;
use godot::prelude::*;

/// The poller's instance id while it has lists to look at, and else 0.
static POLLER: AtomicI64 = AtomicI64::new(0);

pub fn expect(poller_id: i64) {
    POLLER.store(poller_id, Ordering::Relaxed);
}

/// It may run scripts, so no lock may be held.
pub fn catch_up() {
    if POLLER.load(Ordering::Relaxed) == 0 || !is_main_thread() {
        return;
    }
    let id = InstanceId::try_from_i64(POLLER.swap(0, Ordering::Relaxed));
    if let Some(Ok(mut poller)) = id.map(Gd::<Object>::try_from_instance_id) {
        poller.call("look_at_read", &[]);
    }
}
