//! The bytes of a journal that a client may still need.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::limits::MOST_BACKLOG_BYTES;

/// All sessions share a batch's bytes, so 32 clients need no more memory than one.
#[derive(Debug, Default)]
pub(super) struct Backlog {
    /// Each batch, with the offset at which it starts.
    batches: VecDeque<(u64, Arc<[u8]>)>,
    end: u64,
    /// This many bytes are allowed on top of the limit. Otherwise a long list of alarms or spells
    /// could never arrive.
    extra_bytes: u64,
}

impl Backlog {
    pub fn kept(&self) -> Range<u64> {
        self.batches.front().map_or(self.end, |(offset, _)| *offset)..self.end
    }

    /// Adds a batch, and drops the oldest ones while the backlog is over its limit.
    pub fn push(&mut self, batch: Arc<[u8]>) {
        let offset = self.end;
        self.end += batch.len() as u64;
        self.batches.push_back((offset, batch));
        while self.end - self.kept().start > MOST_BACKLOG_BYTES + self.extra_bytes {
            self.batches.pop_front();
        }
    }

    pub fn allow_extra(&mut self, bytes: u64) {
        self.extra_bytes = bytes;
    }

    pub fn drop_before(&mut self, offset: u64) {
        while self.batches.front().is_some_and(|(from, it)| from + it.len() as u64 <= offset) {
            self.batches.pop_front();
        }
    }

    /// `range` must lie within [`Self::kept`].
    pub fn read(&self, range: Range<u64>) -> Vec<u8> {
        let first =
            self.batches.partition_point(|(from, it)| from + it.len() as u64 <= range.start);
        let mut bytes = Vec::new();
        for (from, batch) in self.batches.range(first..).take_while(|(from, _)| *from < range.end) {
            let index = |offset: u64| (offset.saturating_sub(*from) as usize).min(batch.len());
            bytes.extend(&batch[index(range.start)..index(range.end)]);
        }
        bytes
    }
}
