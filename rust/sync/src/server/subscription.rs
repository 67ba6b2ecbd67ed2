//! Snapshots for one client over a reliable transport. Each byte is sent once, and the client's
//! receipts set the pace.

use std::collections::VecDeque;
use std::ops::Range;

use super::send_timer::{SendTimer, has_waited};
use super::session::ServerSession;
use super::state::ServerState;
use crate::limits::WINDOW_BYTES;
use crate::messages::Receipt;
use crate::wire::PART_OVERHEAD_BYTES;

/// Gives a full buffer time to empty, and limits what a client can cause by asking again.
const RESEND_GAP_SECONDS: f64 = 0.25;
const LOSS_CHECK_SECONDS: f64 = 0.5;
const SMALLEST_PART_BYTES: u64 = 256;

#[derive(Debug)]
pub(super) struct Subscription {
    pub session: ServerSession,
    client_id: u32,
    /// The snapshots that end the session from before the last restart.
    last_snapshots: VecDeque<Vec<u8>>,
    /// `None` if the client needs the settings.
    send_timer: Option<SendTimer>,
    sent_offset: u64,
    received_offset: u64,
    /// Where the client last joined, once it has said so.
    joined_offset: Option<u64>,
    /// Where the latest lists of the weather and the alarms start.
    lists_offset: Option<u64>,
    last_sent_seconds: f64,
    is_resending: bool,
    largest_part_bytes: u64,
}

impl Subscription {
    pub fn new(client_id: u32) -> Self {
        Self {
            session: ServerSession::default(),
            client_id,
            last_snapshots: VecDeque::new(),
            send_timer: None,
            sent_offset: 0,
            received_offset: 0,
            joined_offset: None,
            lists_offset: None,
            last_sent_seconds: 0.0,
            is_resending: false,
            largest_part_bytes: WINDOW_BYTES,
        }
    }

    pub fn restart(&mut self, state: &ServerState) {
        let mut last_snapshots = std::mem::take(&mut self.last_snapshots);
        // Even if the window is full, one snapshot must tell the client that there was more.
        if self.has_unsent() {
            last_snapshots.push_back(self.next_snapshot(state));
        }
        while !self.sendable().is_empty() {
            last_snapshots.push_back(self.next_snapshot(state));
        }
        *self = Self { last_snapshots, ..Self::new(self.client_id) };
    }

    pub fn has_unsent(&self) -> bool {
        self.sendable().start < self.session.backlog.kept().end
    }

    /// False if the peer has started to follow anew, as after a change of scene.
    pub fn is_for(&self, receipt: &Receipt) -> bool {
        receipt.client_id == self.client_id
    }

    pub fn take_receipt(&mut self, Receipt { progress, needs_resend, reports_loss, .. }: Receipt) {
        if let Some(progress) = progress.filter(|it| it.session == self.session.id()) {
            let end_offset = self.session.backlog.kept().end;
            self.joined_offset = Some(progress.joined_offset.min(end_offset));
            self.received_offset =
                self.received_offset.max(progress.received_offset.min(end_offset));
            self.session.backlog.drop_before(self.received_offset);
        }
        self.is_resending |= needs_resend;
        // The game may have set buffers that are too small for a whole message.
        if reports_loss {
            self.largest_part_bytes = (self.largest_part_bytes / 2).max(SMALLEST_PART_BYTES);
        }
    }

    pub fn is_due(&self, state: &ServerState, has_entries: bool) -> bool {
        if self.is_resending {
            return has_waited(self.last_sent_seconds, state.steady_seconds, RESEND_GAP_SECONDS);
        }
        let end_offset = self.session.backlog.kept().end;
        !self.sendable().is_empty()
            || self.needs_lists(state)
            || self.send_timer.as_ref().is_none_or(|it| it.is_due(state, end_offset, has_entries))
    }

    pub fn next_snapshot(&mut self, state: &ServerState) -> Vec<u8> {
        if let Some(snapshot) = self.last_snapshots.pop_front() {
            return snapshot;
        }
        if std::mem::take(&mut self.is_resending) {
            (self.sent_offset, self.send_timer) = (0, None);
        }
        if self.needs_lists(state) {
            self.lists_offset = Some(self.session.backlog.kept().end);
            self.session.add_lists(state, state.status.shares_alarms);
        }
        let has_settings = self.send_timer.as_ref().is_some_and(|it| it.status() == state.status);
        let settings = if has_settings { None } else { Some(state.settings(true)) };
        let mut range = self.sendable();
        let snapshot = self.session.snapshot(state, settings, |room| {
            let room = room.saturating_sub(PART_OVERHEAD_BYTES).max(1) as u64;
            range.end = range.end.min(range.start + room.min(self.largest_part_bytes));
            vec![range.clone()]
        });
        (self.sent_offset, self.last_sent_seconds) = (range.end, state.steady_seconds);
        let send_timer =
            self.send_timer.insert(SendTimer::new(true, state, self.session.backlog.kept().end));
        // A client notices a lost snapshot only when the next one comes.
        if !(has_settings && range.is_empty()) {
            send_timer.repeat_after(LOSS_CHECK_SECONDS);
        }
        snapshot
    }

    /// What has not been sent, as far as the window allows.
    fn sendable(&self) -> Range<u64> {
        let kept = self.session.backlog.kept();
        let window_start = self.received_offset.max(kept.start);
        let start = self.sent_offset.max(window_start);
        start..kept.end.min(window_start + WINDOW_BYTES).max(start)
    }

    fn needs_lists(&self, state: &ServerState) -> bool {
        self.session.has_lists(state) && self.lists_offset < self.joined_offset
    }
}
