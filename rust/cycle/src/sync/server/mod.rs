//! The server's side: fills the journal, and hands it to each stream.

mod backlog;
mod broadcast;
mod cadence;
mod repeats;
mod stream;
mod subscription;

use std::collections::{BTreeMap, VecDeque};

use clock::{Held, Span};

use crate::messages::{Action, Entry, Receipt};
use broadcast::Broadcast;
pub(crate) use stream::Present;
use stream::{BATCH_ENTRIES, Stream};
use subscription::Subscription;

#[derive(Debug, Default)]
pub(crate) struct Leader {
    /// The entries that no stream has yet.
    pending: Vec<Entry>,
    /// For the game's own transport, once it has asked for a snapshot.
    broadcast: Option<Broadcast>,
    /// Of the broadcast before the last restart.
    last_broadcasts: VecDeque<Vec<u8>>,
    /// By peer.
    subscriptions: BTreeMap<i32, Subscription>,
}

impl Leader {
    pub fn record(&mut self, entry: Entry) {
        if self.pending.len() == BATCH_ENTRIES {
            self.flush();
        }
        self.pending.push(entry);
    }

    /// The latest entry, if that is an unsent change of place within `stretch`, with no shift.
    pub fn unsent_relocation(&mut self, stretch: Held<()>) -> Option<&mut Action> {
        let Entry { at, action, .. } = self.pending.last_mut()?;
        let is_plain = matches!(action, Action::Relocate { shift: Span::ZERO, .. });
        (is_plain && stretch.covers(*at)).then_some(action)
    }

    /// Starts every stream again, so that each client joins anew. The old streams' last entries are
    /// sent first. If they don't all fit, their snapshots tell a client that it has missed some.
    pub fn restart(&mut self, present: &Present) {
        self.flush();
        if let Some(broadcast) = self.broadcast.take() {
            self.last_broadcasts.extend(broadcast.last_snapshots(present));
        }
        self.subscriptions.values_mut().for_each(|subscription| subscription.restart(present));
    }

    /// Whether a subscriber has not been sent some entry. Firings count only if `counts_firings`.
    pub fn has_unsent(&self, counts_firings: bool) -> bool {
        let counts = |entry: &Entry| counts_firings || !matches!(entry.action, Action::Emit(_));
        let is_pending = self.pending.iter().any(counts);
        self.subscriptions.values().any(|subscription| is_pending || subscription.has_unsent())
    }

    pub fn is_unused(&self) -> bool {
        self.broadcast.is_none() && self.last_broadcasts.is_empty() && self.subscriptions.is_empty()
    }

    /// A snapshot of the broadcast for one client.
    pub fn welcome(&mut self, present: &Present) -> Vec<u8> {
        self.flush();
        self.broadcast.get_or_insert_default().welcome(present)
    }

    /// A snapshot for every client of the broadcast, if they need one now.
    pub fn poll_broadcast(&mut self, present: &Present) -> Option<Vec<u8>> {
        if let Some(snapshot) = self.last_broadcasts.pop_front() {
            return Some(snapshot);
        }
        let has_entries = !self.pending.is_empty();
        if self.broadcast.as_ref().is_some_and(|it| !it.is_due(present, has_entries)) {
            return None;
        }
        self.flush();
        Some(self.broadcast.get_or_insert_default().next_snapshot(present))
    }

    pub fn subscribers(&self) -> impl Iterator<Item = i32> {
        self.subscriptions.keys().copied()
    }

    pub fn take_receipt(&mut self, peer: i32, receipt: Receipt) {
        match self.subscriptions.get_mut(&peer).filter(|it| it.is_for(&receipt)) {
            Some(subscription) => subscription.take_receipt(receipt),
            None => _ = self.subscriptions.insert(peer, Subscription::new(receipt.follower)),
        }
    }

    pub fn unsubscribe(&mut self, peer: i32) {
        self.subscriptions.remove(&peer);
    }

    /// The next snapshot for one subscriber, if it needs one now.
    pub fn poll_subscriber(&mut self, peer: i32, present: &Present) -> Option<Vec<u8>> {
        if !self.subscriptions.get(&peer)?.is_due(present, !self.pending.is_empty()) {
            return None;
        }
        self.flush();
        Some(self.subscriptions.get_mut(&peer)?.next_snapshot(present))
    }

    /// Encodes the pending entries once, for all streams.
    fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let batch = Stream::batch_of(std::mem::take(&mut self.pending));
        let broadcast = self.broadcast.iter_mut().map(|it| &mut it.stream);
        let subscriptions = self.subscriptions.values_mut().map(|it| &mut it.stream);
        broadcast.chain(subscriptions).for_each(|stream| stream.backlog.push(batch.clone()));
    }
}
