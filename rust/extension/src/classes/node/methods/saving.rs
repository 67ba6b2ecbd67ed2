//! The clock as data: saved states, and snapshots for a game's own network transport.

use cycle::Cycle;
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime};
use crate::convert::state;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Returns the exact date and time, `speed`, `paused`, `wind`, the alarms and any running
    /// fast-forward. The result is plain data that you can store with `JSON`, `ConfigFile`,
    /// `store_var` or `var_to_str`. With `save_and_sync_clouds`, it also has `cloud_cover` and
    /// `cloud_seed`. With a `DayNightWeather`, it has its seed, fixed kind and forced spells. Other
    /// properties belong to the scene, and are not included. Holds and timers are not saved.
    #[func]
    fn save_state(&self) -> VarDictionary {
        self.runtime.migrate();
        state::to_variant(&self.read(Cycle::save_state)).try_to().unwrap_or_default()
    }

    /// Jumps to a state from `save_state`. The saved alarms replace all current alarms. A state is
    /// refused, and changes nothing, if it is damaged, has a newer format, or was saved with a
    /// different calendar.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, state: Variant) -> Error {
        let state = state::from_variant(&state);
        runtime(&this).migrate();
        runtime(&this).request(|cycle| cycle.load_state(&state?))
    }

    /// For your own networking code, on the server. Returns a snapshot (a message that describes
    /// the clock) to send to a client that has just joined.
    #[func]
    fn get_sync_snapshot(&self) -> PackedByteArray {
        self.runtime.sync_snapshot()
    }

    /// For your own networking code, on the server. Call it each frame, and send the result to
    /// every client unless it is empty.
    #[func(gd_self)]
    fn poll_sync_snapshot(this: Gd<Self>) -> PackedByteArray {
        runtime(&this).poll_sync_snapshot().unwrap_or_default()
    }

    /// For your own networking code, on a client. Makes the clock follow the server that made this
    /// snapshot. Snapshots may come late, twice or out of order, and a damaged one is refused. You
    /// must check yourself that the server sent it.
    #[func(gd_self)]
    fn apply_sync_snapshot(this: Gd<Self>, snapshot: Variant) -> Error {
        runtime(&this).apply_sync_snapshot(&snapshot)
    }

    /// Whether this clock follows a server. If it does, changes to the time are refused.
    #[func]
    fn is_following_server(&self) -> bool {
        self.read(Cycle::is_following)
    }

    /// For your own networking code, on a client that has left the server. The clock then continues
    /// by itself.
    #[func(gd_self)]
    fn stop_following_server(this: Gd<Self>) {
        runtime(&this).command(Cycle::stop_following);
    }
}
