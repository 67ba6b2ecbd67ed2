//! Puts the parts of a journal back in order, and reads the entries from them.

use std::collections::BTreeMap;

use clock::{Cause, Clock, Refusal};

use crate::messages::{Part, check_entry};
use crate::wire;
use cycle::LogEntry;

#[derive(Debug)]
pub(super) struct Inbox {
    received_offset: u64,
    /// The bytes before `received_offset` that are not a whole batch yet.
    unread: Vec<u8>,
    /// The parts that arrived while an earlier one was still missing. The key is their offset.
    early: BTreeMap<u64, Vec<u8>>,
}

impl Inbox {
    /// `offset` must lie between two batches.
    pub fn starting_at(offset: u64) -> Self {
        Self { received_offset: offset, unread: Vec::new(), early: BTreeMap::new() }
    }

    /// Every byte before this offset has arrived.
    pub fn received_offset(&self) -> u64 {
        self.received_offset
    }

    /// The entries that these parts complete. After a refusal, the rest can't be read.
    pub fn receive(&mut self, parts: Vec<Part>, clock: &Clock) -> Result<Vec<LogEntry>, Refusal> {
        for Part { offset, bytes } in parts {
            let known = self.early.entry(offset).or_default();
            if bytes.len() > known.len() {
                *known = bytes;
            }
        }
        while let Some(first) =
            self.early.first_entry().filter(|it| *it.key() <= self.received_offset)
        {
            let known_bytes = usize::try_from(self.received_offset - first.key());
            let bytes = first.remove();
            let new = known_bytes.ok().and_then(|known| bytes.get(known..)).unwrap_or_default();
            self.unread.extend(new);
            self.received_offset += new.len() as u64;
        }
        self.read_batches(clock)
    }

    fn read_batches(&mut self, clock: &Clock) -> Result<Vec<LogEntry>, Refusal> {
        let damaged = |_| Refusal::new(Cause::Data, "its events are damaged");
        let (mut entries, mut read_bytes) = (Vec::new(), 0);
        while let Some((batch, size)) =
            wire::decode_batch(&self.unread[read_bytes..]).map_err(damaged)?
        {
            for entry in &batch {
                check_entry(entry, clock)?;
            }
            entries.extend(batch);
            read_bytes += size;
        }
        self.unread.drain(..read_bytes);
        Ok(entries)
    }
}
