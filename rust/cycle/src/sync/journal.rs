//! The server's list of changes that clients can't work out by themselves. Each entry is sent
//! several times, in case the network loses some snapshots.

use std::collections::VecDeque;

use clock::{Held, Span};

use super::snapshot::{Action, Entry};

/// Pairs of (entries, broadcasts). While the journal has more entries than that, each entry is
/// dropped after that many broadcasts.
const SIZE_LIMITS: [(usize, u64); 2] = [(16, 12), (256, 6)];
/// Otherwise an entry stays this long, so that it outlasts a short loss of connection.
const KEEP_SECONDS: f64 = 17.5;
/// Limits the journal of a game that has stopped asking for snapshots.
const MOST_ENTRIES: usize = 1 << 17;

#[derive(Debug)]
struct Line {
    entry: Entry,
    first_sent_seconds: Option<f64>,
    broadcasts_before: u64,
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    lines: VecDeque<Line>,
    broadcasts: u64,
    /// How many entries it has ever had.
    pub entry_count: u64,
    /// The number, from 1, of the latest dropped entry that a client can't do without.
    pub least_entry_count: u64,
}

impl Journal {
    pub fn push(&mut self, entry: Entry) {
        if self.lines.len() == MOST_ENTRIES {
            self.drop_oldest();
        }
        let broadcasts_before = self.broadcasts;
        self.lines.push_back(Line { entry, first_sent_seconds: None, broadcasts_before });
        self.entry_count += 1;
    }

    /// The latest entry, if that is an unsent change of place within `stretch`, with no shift.
    pub fn unsent_relocation(&mut self, stretch: Held<()>) -> Option<&mut Action> {
        let line = self.lines.back_mut().filter(|line| line.first_sent_seconds.is_none())?;
        let Entry { at, action, .. } = &mut line.entry;
        let is_plain = matches!(action, Action::Relocate { shift: Span::ZERO, .. });
        (is_plain && stretch.covers(*at)).then_some(action)
    }

    /// The entries for a snapshot made now.
    pub fn send(&mut self, steady_seconds: f64) -> Vec<Entry> {
        while self.lines.front().is_some_and(|line| self.has_expired(line, steady_seconds)) {
            self.drop_oldest();
        }
        let send = |line: &mut Line| {
            line.first_sent_seconds.get_or_insert(steady_seconds);
            line.entry.clone()
        };
        self.lines.iter_mut().map(send).collect()
    }

    pub fn note_broadcast(&mut self) {
        self.broadcasts += 1;
    }

    fn has_expired(&self, line: &Line, steady_seconds: f64) -> bool {
        let is_recent =
            |sent_seconds| (0.0..KEEP_SECONDS).contains(&(steady_seconds - sent_seconds));
        let broadcasts = self.broadcasts - line.broadcasts_before;
        let is_over_limit = |(entries, enough)| self.lines.len() > entries && broadcasts >= enough;
        !line.first_sent_seconds.is_none_or(is_recent) || SIZE_LIMITS.into_iter().any(is_over_limit)
    }

    fn drop_oldest(&mut self) {
        if self.lines.pop_front().is_some_and(|line| line.entry.action.is_essential()) {
            self.least_entry_count = self.entry_count - self.lines.len() as u64;
        }
    }
}
