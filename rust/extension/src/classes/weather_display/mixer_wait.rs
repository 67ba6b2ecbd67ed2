//! Holds a quitting game back until the audio thread has let go of the sounds that were stopped.
//!
//! That thread fades a stopped sound out in its next mix. Godot doesn't wait for that as it quits,
//! and then reports the sound as leaked.

use std::cell::Cell;
use std::time::{Duration, Instant};

use godot::classes::{AudioServer, Window};
use godot::prelude::*;

/// A driver's buffer can be shorter than one of Godot's own mixes, which is 512 samples.
const MIX_SECONDS: f64 = 0.025;
/// A driver that has stopped never mixes again.
const LONGEST_WAIT_SECONDS: f64 = 0.5;

thread_local! {
    static LAST_STOP: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// The root leaves the tree only when the game quits, and after all other nodes.
pub fn note_stop(root: &mut Gd<Window>) {
    // A browser's main thread must not wait.
    if !cfg!(target_family = "wasm") && LAST_STOP.replace(Some(Instant::now())).is_none() {
        root.connect("tree_exiting", &Callable::from_fn("wait_for_the_mixer", |_| wait()));
    }
}

fn wait() {
    while let Some(seconds) = LAST_STOP.get().map(|it| it.elapsed().as_secs_f64())
        && seconds - AudioServer::singleton().get_time_since_last_mix() <= MIX_SECONDS
        && seconds <= LONGEST_WAIT_SECONDS
    {
        std::thread::sleep(Duration::from_millis(2));
    }
}
