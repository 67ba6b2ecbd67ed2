//! The clock as data: saved states, and snapshots for a game's own network transport.

use cycle::Cycle;
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime};
use crate::convert::state;
use crate::report;

#[godot_api(secondary)]
impl DayNightCycle {
    /// The exact instant, `speed`, `paused`, the alarms and any fast-forward, as plain data that
    /// survives `JSON`, `ConfigFile`, `store_var` and `var_to_str`. Other properties belong to the
    /// scene. Holds and timers are not saved.
    #[func]
    fn save_state(&self) -> VarDictionary {
        state::to_variant(&self.read(Cycle::save_state)).try_to().unwrap_or_default()
    }

    /// Jumps to a state from `save_state`, whose alarms replace the present ones. A damaged
    /// state, a newer one, or one made under another calendar is refused and changes nothing.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, state: Variant) -> Error {
        let state = state::from_variant(&state);
        runtime(&this).request(|cycle| cycle.load_state(&state?))
    }

    /// For your own transport, on the server: a snapshot for a client that has just joined.
    #[func]
    fn get_sync_snapshot(&self) -> PackedByteArray {
        self.runtime.sync_snapshot()
    }

    /// For your own transport, on the server: call it each frame, and send the result to every
    /// client unless it is empty.
    #[func(gd_self)]
    fn poll_sync_snapshot(this: Gd<Self>) -> PackedByteArray {
        runtime(&this).poll_sync_snapshot().unwrap_or_default()
    }

    /// For your own transport, on a client: follows the server that made this snapshot. A late
    /// or repeated one is ignored, and a damaged one is refused. Checking the sender is up to you.
    #[func(gd_self)]
    fn apply_sync_snapshot(this: Gd<Self>, snapshot: Variant) -> Error {
        let outcome = runtime(&this).apply_sync_snapshot(&snapshot);
        outcome.unwrap_or_else(|refusal| report::code(Err(refusal)))
    }

    /// Whether this clock follows a server, and so refuses to be changed.
    #[func]
    fn is_following_server(&self) -> bool {
        self.read(Cycle::is_following)
    }

    /// For your own transport, on a client that has left: lets the clock run on by itself.
    #[func(gd_self)]
    fn stop_following_server(this: Gd<Self>) {
        runtime(&this).command(Cycle::stop_following);
    }
}
