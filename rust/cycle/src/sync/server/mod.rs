//! The server's side: fills the journal, and hands it to each stream.

mod backlog;
mod broadcast;
mod cadence;
mod stream;
mod subscription;

use std::collections::BTreeMap;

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

    /// Starts every stream again, so that each client joins anew.
    pub fn restart(&mut self) {
        self.pending.clear();
        self.broadcast = None;
        self.subscriptions.values_mut().for_each(Subscription::restart);
    }

    pub fn is_unused(&self) -> bool {
        self.broadcast.is_none() && self.subscriptions.is_empty()
    }

    /// A snapshot of the broadcast for one client.
    pub fn welcome(&mut self, present: &Present) -> Vec<u8> {
        self.flush();
        self.broadcast.get_or_insert_default().welcome(present)
    }

    /// A snapshot for every client of the broadcast, if they need one now.
    pub fn poll_broadcast(&mut self, present: &Present) -> Option<Vec<u8>> {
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
