//! Snapshots for a game's own transport. No client answers, and any message may be lost. So each
//! byte is sent a fixed number of times, at growing gaps.

use std::ops::Range;

use clock::Instant;

use super::repeats::Repeats;
use super::send_timer::{SendTimer, has_waited};
use super::session::ServerSession;
use super::state::ServerState;
use crate::messages::Status;
use crate::wire::PART_OVERHEAD_BYTES;

/// A backlog of at most this size goes whole into every snapshot. A client that has lost one
/// snapshot then only has to wait for the next.
const SMALL_BACKLOG_BYTES: usize = 400;
/// The lists of the alarms and the weather are sent a second time after this wait, since a client
/// whose first snapshot is lost or late joins too late for the first.
const RELIST_SECONDS: f64 = 2.0;
/// A client may join unnoticed, or again after an outage. So a plan for the weather that doesn't
/// fit in the settings is listed from time to time, and a long one less often.
const SHORTEST_WEATHER_GAP_SECONDS: f64 = 60.0;
const WEATHER_BYTES_A_SECOND: f64 = 32.0;

/// What decides a snapshot's contents: the steady seconds, the instant, the status and the end of
/// the journal.
type SnapshotInputs = (f64, Instant, Status, u64);

#[derive(Debug, Default)]
pub(super) struct Broadcast {
    pub session: ServerSession,
    repeats: Repeats,
    /// `None` until the game polls.
    send_timer: Option<SendTimer>,
    /// Whether the last snapshot had no room for all that was due.
    has_more: bool,
    /// A client may have joined since the lists were last sent.
    needs_lists: bool,
    /// When the lists were sent for a new client. It is `None` once they have been sent a second
    /// time.
    listed_seconds: Option<f64>,
    list_end_offset: u64,
    /// When the weather was last listed, and how long to wait from then.
    weather_listed_seconds: f64,
    weather_gap_seconds: f64,
    /// The latest snapshot of a game that never polls, and what it was made from.
    unpolled: Option<(SnapshotInputs, Vec<u8>)>,
}

impl Broadcast {
    pub fn is_due(&self, state: &ServerState, has_entries: bool) -> bool {
        let end_offset = self.session.backlog.kept().end;
        self.has_more
            || self.are_lists_due(state)
            || self.is_weather_due(state)
            || self.send_timer.as_ref().is_none_or(|it| it.is_due(state, end_offset, has_entries))
    }

    /// A snapshot for every client.
    pub fn next_snapshot(&mut self, state: &ServerState) -> Vec<u8> {
        let snapshot = self.send_due(state, SMALL_BACKLOG_BYTES);
        let end_offset = self.session.backlog.kept().end;
        match &mut self.send_timer {
            Some(send_timer) if send_timer.is_due(state, end_offset, false) => {
                send_timer.note_sent(state, end_offset);
            }
            Some(_) => {}
            None => {
                self.send_timer = Some(SendTimer::new(false, state, end_offset));
                self.needs_lists = true;
            }
        }
        snapshot
    }

    /// A snapshot for one client.
    pub fn snapshot_for_one(&mut self, state: &ServerState) -> Vec<u8> {
        let snapshot = if self.send_timer.is_none() {
            self.send_without_polls(state)
        } else {
            let kept = self.session.backlog.kept();
            let pick = |room| if fits(&kept, room) { vec![kept] } else { Vec::new() };
            self.session.snapshot(state, Some(state.settings(false)), pick)
        };
        self.needs_lists = true;
        snapshot
    }

    /// Ends the broadcast with snapshots that carry each byte that has never been sent, one time
    /// only.
    pub fn last_snapshots(mut self, state: &ServerState) -> Vec<Vec<u8>> {
        self.repeats.follow(&self.session.backlog.kept());
        self.repeats.forget_sent();
        let status = Status { shares_alarms: false, ..state.status };
        let state = ServerState { status, ..*state };
        let mut snapshots = Vec::new();
        while self.repeats.has_unsent() {
            snapshots.push(self.send_due(&state, 0));
        }
        snapshots
    }

    /// A game may never poll, and ask for each client's snapshots one by one instead. All that it
    /// asks for at one moment must then have the same parts.
    fn send_without_polls(&mut self, state: &ServerState) -> Vec<u8> {
        let inputs = |session: &ServerSession| {
            (state.steady_seconds, state.at.instant(), state.status, session.backlog.kept().end)
        };
        if let Some((_, snapshot)) =
            self.unpolled.as_ref().filter(|it| it.0 == inputs(&self.session))
        {
            return snapshot.clone();
        }
        let snapshot = self.send_due(state, usize::MAX);
        self.unpolled = Some((inputs(&self.session), snapshot.clone()));
        snapshot
    }

    fn are_lists_due(&self, state: &ServerState) -> bool {
        let is_old = |seconds| has_waited(seconds, state.steady_seconds, RELIST_SECONDS);
        self.session.has_lists(state)
            && self.has_room_for_lists()
            && (self.needs_lists || self.listed_seconds.is_some_and(is_old))
    }

    fn is_weather_due(&self, state: &ServerState) -> bool {
        has_waited(self.weather_listed_seconds, state.steady_seconds, self.weather_gap_seconds)
            && state.weather().is_some_and(|plan| !plan.is_own_excerpt())
            && self.has_room_for_lists()
    }

    /// In a game that never polls, any snapshot may be for a new client. New lists then wait until
    /// the last ones have been sent, or they would pile up.
    fn has_room_for_lists(&self) -> bool {
        self.send_timer.is_some() || self.session.backlog.kept().start >= self.list_end_offset
    }

    fn add_lists(&mut self, state: &ServerState, lists_alarms: bool) {
        let start_offset = self.session.backlog.kept().end;
        self.session.add_lists(state, lists_alarms);
        self.list_end_offset = self.session.backlog.kept().end;
        let gap_seconds = (self.list_end_offset - start_offset) as f64 / WEATHER_BYTES_A_SECOND;
        self.weather_listed_seconds = state.steady_seconds;
        self.weather_gap_seconds = gap_seconds.max(SHORTEST_WEATHER_GAP_SECONDS);
    }

    /// Sends the whole backlog if it is within `whole_bytes`, and else the parts that are due.
    fn send_due(&mut self, state: &ServerState, whole_bytes: usize) -> Vec<u8> {
        if self.are_lists_due(state) {
            self.add_lists(state, state.status.shares_alarms);
            self.listed_seconds = self.needs_lists.then_some(state.steady_seconds);
        } else if self.is_weather_due(state) {
            self.add_lists(state, false);
        }
        self.needs_lists = false;
        let (kept, now_seconds) = (self.session.backlog.kept(), state.steady_seconds);
        self.repeats.follow(&kept);
        let snapshot = self.session.snapshot(state, Some(state.settings(false)), |room| {
            let sends_whole = fits(&kept, room.min(whole_bytes));
            let due =
                self.repeats.take_due(now_seconds, if sends_whole { usize::MAX } else { room });
            if sends_whole { vec![kept] } else { due }
        });
        self.has_more = self.repeats.has_due(now_seconds);
        self.session.backlog.drop_before(self.repeats.first_offset());
        snapshot
    }
}

fn fits(range: &Range<u64>, room: usize) -> bool {
    (range.end - range.start) as usize + PART_OVERHEAD_BYTES <= room
}
