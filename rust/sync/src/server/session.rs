//! One run of numbered snapshots, and the journal's bytes that they carry.

use std::ops::Range;
use std::sync::Arc;

use cycle::{Action, AlarmEdit, LogEntry};
use weather::Edit;

use super::backlog::Backlog;
use super::state::ServerState;
use crate::messages::{Part, ServerSettings, Snapshot, random_id};
use crate::wire;

/// A client can't replay a batch until all of it has arrived.
pub(super) const BATCH_ENTRIES: usize = 1 << 15;
/// The weather can fill a small message by itself, and the journal must still get through.
const LEAST_ROOM_BYTES: usize = 128;

#[derive(Debug)]
pub(super) struct ServerSession {
    pub backlog: Backlog,
    id: u32,
    sequence: u64,
    /// Whether a client may have joined without all the alarms, or without the whole weather.
    has_left_out_alarms: bool,
    has_left_out_weather: bool,
}

impl Default for ServerSession {
    fn default() -> Self {
        Self {
            backlog: Backlog::default(),
            id: random_id(),
            sequence: 0,
            has_left_out_alarms: false,
            has_left_out_weather: false,
        }
    }
}

impl ServerSession {
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Whether a client that has joined needs more than it had from the settings.
    pub fn has_lists(&self, state: &ServerState) -> bool {
        self.has_left_out_alarms && state.status.shares_alarms && state.cycle.is_some()
            || self.has_left_out_weather && state.weather().is_some()
    }

    /// Adds what a client that has just joined lacks: the weather's whole plan, and all the alarms
    /// if `lists_alarms`.
    pub fn add_lists(&mut self, state: &ServerState, lists_alarms: bool) {
        let mut actions = Vec::new();
        if let Some(plan) = state.weather().filter(|_| self.has_left_out_weather) {
            actions.push(Action::EditWeather(Edit::Replace(plan.clone().into())));
            actions.push(Action::AnnounceWeather);
        }
        if let Some(cycle) = state.cycle.filter(|_| lists_alarms && self.has_left_out_alarms) {
            actions.extend(AlarmEdit::whole_list(cycle.alarm_rules()).map(Action::EditAlarms));
        }
        let (at, backwards) = (state.at.instant(), state.status.motion.backwards);
        let batches =
            encode_batches(actions.into_iter().map(|action| LogEntry { at, backwards, action }));
        self.backlog.allow_extra(batches.iter().map(|batch| batch.len() as u64).sum());
        for batch in batches {
            self.backlog.push(batch);
        }
    }

    /// The next snapshot. `pick` is given the bytes of room that are left, and chooses the offsets
    /// to send. Each range takes [`wire::PART_OVERHEAD_BYTES`] besides its length.
    pub fn snapshot(
        &mut self,
        state: &ServerState,
        settings: Option<ServerSettings>,
        pick: impl FnOnce(usize) -> Vec<Range<u64>>,
    ) -> Vec<u8> {
        self.sequence += 1;
        if let Some(ServerSettings { has_alarms, weather, .. }) = &settings {
            self.has_left_out_alarms |= *has_alarms;
            self.has_left_out_weather |= weather.as_ref().is_some_and(|it| !it.is_whole);
        }
        let mut snapshot = Snapshot {
            session: self.id,
            sequence: self.sequence,
            instant: state.at.instant(),
            kept: self.backlog.kept(),
            settings,
            parts: Vec::new(),
        };
        let header_bytes = wire::encode_snapshot(snapshot.clone()).len();
        let ranges = pick(state.message_bytes.saturating_sub(header_bytes).max(LEAST_ROOM_BYTES));
        let part =
            |range: Range<u64>| Part { offset: range.start, bytes: self.backlog.read(range) };
        snapshot.parts = ranges.into_iter().filter(|it| !it.is_empty()).map(part).collect();
        wire::encode_snapshot(snapshot)
    }
}

/// Encodes entries in as few batches as [`BATCH_ENTRIES`] allows.
pub(super) fn encode_batches(entries: impl IntoIterator<Item = LogEntry>) -> Vec<Arc<[u8]>> {
    let (mut entries, mut batches) = (entries.into_iter().peekable(), Vec::new());
    while entries.peek().is_some() {
        batches.push(wire::encode_batch(entries.by_ref().take(BATCH_ENTRIES)).into());
    }
    batches
}
