//! Passes the node's sync calls to the [`Peer`] that is kept beside its cycle.

use cycle::{Cycle, RealTime};
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;
use sync::Peer;

use super::Runtime;
use crate::{convert, report};

impl Runtime {
    /// For sync's work that emits nothing and doesn't show in the scene, such as making a snapshot.
    pub fn with_peer<T>(&self, work: impl FnOnce(&mut Peer, &mut Cycle) -> T) -> T {
        super::list_edits::apply();
        self.clock.with(|state| work(&mut state.peer, &mut state.cycle))
    }

    /// Like [`Self::command`], for a change of the peer's role.
    pub fn command_peer(&self, change: impl FnOnce(&mut Peer, &mut Cycle)) {
        _ = self.change_and_emit(|state| {
            change(&mut state.peer, &mut state.cycle);
            Ok(())
        });
    }

    pub fn steady_seconds(&self) -> f64 {
        self.clock.with(|state| state.time.steady_seconds())
    }

    pub fn sync_snapshot(&self) -> PackedByteArray {
        self.migrate();
        let (steady_seconds, time_scale) = (self.steady_seconds(), self.owner.time_scale());
        self.with_peer(|peer, cycle| peer.snapshot(cycle, steady_seconds, time_scale)).into()
    }

    pub fn poll_sync_snapshot(&self) -> Option<PackedByteArray> {
        self.migrate();
        let (steady_seconds, time_scale) = (self.steady_seconds(), self.owner.time_scale());
        self.with_peer(|peer, cycle| peer.poll_snapshot(cycle, steady_seconds, time_scale))
            .map(Into::into)
    }

    pub fn apply_sync_snapshot(&self, snapshot: &Variant) -> Error {
        self.migrate();
        let bytes = convert::snapshot(snapshot);
        let outcome = self.change_and_emit(|state| {
            let steady_seconds = state.time.steady_seconds();
            state.peer.apply_snapshot(&mut state.cycle, bytes?.as_slice(), steady_seconds)
        });
        let code = outcome.unwrap_or_else(|refusal| report::code(Err(refusal)));
        self.follow_server_while_paused();
        code
    }

    /// A client runs a little late. In a paused tree, no tick would take it to where its server has
    /// stopped.
    pub fn follow_server_while_paused(&self) {
        let is_paused = is_main_thread() && self.owner.is_tree_paused();
        if is_paused && self.with_peer(Peer::reach_standing_server) {
            self.follow_change();
        }
    }
}
