//! The clock as data: saved states, and snapshots for a game's own network transport.

use cycle::{Cycle, Refusal};
use godot::global::Error;
use godot::prelude::*;
use serde_json::Value;
use sync::Peer;

use super::{DayNightCycle, runtime_of_cycle};
use crate::classes::calendar::GameCalendar;
use crate::convert::state;
use crate::runtime::list_edits;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Returns the exact date and time, the alarms, any running fast-forward, the weather's history
    /// and forced spells, and the settings that scripts have changed. What only the scene's file sets
    /// is left out, so an update of your game can change it. Holds and timers are not saved. The result
    /// is plain data that you can store with `JSON`, `ConfigFile`, `store_var` or `var_to_str`.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> VarDictionary {
        let runtime = runtime_of_cycle(&this);
        list_edits::apply_and_announce();
        runtime.migrate();
        runtime.clock.attribute_settings();
        state::to_variant(&runtime.read(Cycle::save_state)).try_to().unwrap_or_default()
    }

    /// Jumps to a state from `save_state`. If the calendar has changed since, it opens on the same
    /// date, or on the closest. The saved alarms replace all current alarms. A state is refused, and
    /// changes nothing, if it is damaged or has a newer format.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, state: Variant) -> Error {
        load(&this, &state, Cycle::load_state)
    }

    /// Like `load_state`, for a game that has changed its calendar while its players have states of
    /// version 1. Those don't describe their calendar, so pass a copy of the one that the game had
    /// then. Any other state loads as usual.
    #[func(gd_self)]
    fn load_state_saved_under(
        this: Gd<Self>,
        state: Variant,
        former_calendar: Option<Gd<GameCalendar>>,
    ) -> Error {
        let former = GameCalendar::for_node(former_calendar.as_ref());
        load(&this, &state, |cycle, state| {
            cycle.load_state_saved_under(state, &former.map_err(|it| it.within("former_calendar"))?)
        })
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
        runtime_of_cycle(&this).poll_sync_snapshot().unwrap_or_default()
    }

    /// For your own networking code, on a client. Makes the clock follow the server that made this
    /// snapshot. Snapshots may come late, twice or out of order, and a damaged one is refused. You
    /// must check yourself that the server sent it.
    #[func(gd_self)]
    fn apply_sync_snapshot(this: Gd<Self>, snapshot: Variant) -> Error {
        runtime_of_cycle(&this).apply_sync_snapshot(&snapshot)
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
        runtime_of_cycle(&this).command_peer(Peer::stop_following);
    }
}

fn load(
    this: &Gd<DayNightCycle>,
    state: &Variant,
    load: impl FnOnce(&mut Cycle, &Value) -> Result<(), Refusal>,
) -> Error {
    let (runtime, state) = (runtime_of_cycle(this), state::from_variant(state));
    runtime.migrate();
    runtime.clock.attribute_settings();
    runtime.request(|cycle| load(cycle, &state?))
}
