//! The server's side: encodes the cycle's log, and hands it to each session.

mod backlog;
mod broadcast;
mod repeats;
mod send_timer;
mod session;
mod state;
mod subscription;

use std::collections::{BTreeMap, VecDeque};

use cycle::{Action, Cycle, LogEntry};

use crate::messages::Receipt;
use crate::options::Options;
use broadcast::Broadcast;
use session::{BATCH_ENTRIES, encode_batches};
pub(crate) use state::PollContext;
use state::ServerState;
use subscription::Subscription;

/// Entries stay in the cycle's log until some client is due to get a snapshot. That way they are
/// encoded in batches, which take fewer bytes.
#[derive(Debug, Default)]
pub(crate) struct Server {
    /// For the game's own transport, once it has asked for a snapshot.
    broadcast: Option<Broadcast>,
    /// The snapshots that end the broadcast from before the last change of calendar.
    last_broadcasts: VecDeque<Vec<u8>>,
    /// The key is the peer's id.
    subscriptions: BTreeMap<i32, Subscription>,
}

impl Server {
    /// Follows any change of calendar, and keeps the cycle's log from growing without limit. Call
    /// it before any other method.
    pub fn keep_up_with(&mut self, cycle: &mut Cycle, options: Options) {
        for mut closed in cycle.take_closed_logs() {
            self.add_to_journals(std::mem::take(&mut closed.entries));
            self.restart(&ServerState::at_end_of(&closed, options));
        }
        if cycle.log().len() >= BATCH_ENTRIES {
            self.add_to_journals(cycle.take_log());
        }
    }

    /// Whether a subscriber has not been sent some entry, be that in its journal or still in the
    /// `log`. Firings in the log count only if `counts_firings`.
    pub fn has_unsent(&self, log: &[LogEntry], counts_firings: bool) -> bool {
        let counts = |entry: &LogEntry| counts_firings || !matches!(entry.action, Action::Emit(_));
        let is_in_log = log.iter().any(counts);
        self.subscriptions.values().any(|subscription| is_in_log || subscription.has_unsent())
    }

    pub fn is_unused(&self) -> bool {
        self.broadcast.is_none() && self.last_broadcasts.is_empty() && self.subscriptions.is_empty()
    }

    /// A snapshot of the broadcast for one client.
    pub fn snapshot_for_one(&mut self, cycle: &mut Cycle, context: PollContext) -> Vec<u8> {
        self.add_to_journals(cycle.take_log());
        self.broadcast.get_or_insert_default().snapshot_for_one(&ServerState::of(cycle, context))
    }

    /// A snapshot for every client of the broadcast, if they need one now.
    pub fn poll_broadcast(&mut self, cycle: &mut Cycle, context: PollContext) -> Option<Vec<u8>> {
        if let Some(snapshot) = self.last_broadcasts.pop_front() {
            return Some(snapshot);
        }
        if let Some(broadcast) = &self.broadcast
            && !broadcast.is_due(&ServerState::of(cycle, context), !cycle.log().is_empty())
        {
            return None;
        }
        self.add_to_journals(cycle.take_log());
        Some(self.broadcast.get_or_insert_default().next_snapshot(&ServerState::of(cycle, context)))
    }

    pub fn subscribers(&self) -> impl Iterator<Item = i32> {
        self.subscriptions.keys().copied()
    }

    pub fn take_receipt(&mut self, id: i32, receipt: Receipt) {
        match self.subscriptions.get_mut(&id).filter(|it| it.is_for(&receipt)) {
            Some(subscription) => subscription.take_receipt(receipt),
            None => _ = self.subscriptions.insert(id, Subscription::new(receipt.client_id)),
        }
    }

    pub fn unsubscribe(&mut self, id: i32) {
        self.subscriptions.remove(&id);
    }

    /// The next snapshot for one subscriber, if it needs one now.
    pub fn poll_subscriber(
        &mut self,
        cycle: &mut Cycle,
        id: i32,
        context: PollContext,
    ) -> Option<Vec<u8>> {
        let subscription = self.subscriptions.get(&id)?;
        if !subscription.is_due(&ServerState::of(cycle, context), !cycle.log().is_empty()) {
            return None;
        }
        self.add_to_journals(cycle.take_log());
        Some(self.subscriptions.get_mut(&id)?.next_snapshot(&ServerState::of(cycle, context)))
    }

    /// Starts every session again, so that each client joins anew. The old sessions' last entries are
    /// sent first. If they don't all fit, their snapshots tell a client that it has missed some.
    fn restart(&mut self, state: &ServerState) {
        if let Some(broadcast) = self.broadcast.take() {
            self.last_broadcasts.extend(broadcast.last_snapshots(state));
        }
        for subscription in self.subscriptions.values_mut() {
            subscription.restart(state);
        }
    }

    /// Encodes the entries once, for all sessions.
    fn add_to_journals(&mut self, entries: Vec<LogEntry>) {
        for batch in encode_batches(entries) {
            let broadcast = self.broadcast.iter_mut().map(|it| &mut it.session);
            let subscriptions = self.subscriptions.values_mut().map(|it| &mut it.session);
            for session in broadcast.chain(subscriptions) {
                session.backlog.push(batch.clone());
            }
        }
    }
}
