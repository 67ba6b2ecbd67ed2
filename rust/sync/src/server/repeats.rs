//! Which bytes of a broadcast are due to be sent, for the first time or again.

use std::collections::VecDeque;
use std::ops::Range;

use super::send_timer::{FIRST_REPEAT_SECONDS, HEARTBEAT_SECONDS, has_waited};
use crate::wire::PART_OVERHEAD_BYTES;

/// How many times each byte is sent. The last time comes 16 seconds after the first.
const SENDS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Repeats {
    /// One queue for each number of times that a part has been sent. A part is a range of offsets,
    /// with the steady seconds at which it was last sent.
    waiting: [VecDeque<(Range<u64>, f64)>; SENDS],
    end_offset: u64,
}

impl Repeats {
    /// Adds what is new in the backlog, and forgets what the backlog has dropped.
    pub fn follow(&mut self, kept: &Range<u64>) {
        if kept.end > self.end_offset {
            self.waiting[0].push_back((self.end_offset..kept.end, 0.0));
            self.end_offset = kept.end;
        }
        for queue in &mut self.waiting {
            while queue.front().is_some_and(|(range, _)| range.end <= kept.start) {
                queue.pop_front();
            }
            if let Some((range, _)) = queue.front_mut() {
                range.start = range.start.max(kept.start);
            }
        }
    }

    pub fn first_offset(&self) -> u64 {
        let fronts = self.waiting.iter().filter_map(VecDeque::front);
        fronts.map(|(range, _)| range.start).min().unwrap_or(self.end_offset)
    }

    pub fn has_due(&self, now_seconds: f64) -> bool {
        self.first_due(now_seconds).is_some()
    }

    pub fn has_unsent(&self) -> bool {
        !self.waiting[0].is_empty()
    }

    /// Keeps only the bytes that have never been sent.
    pub fn forget_sent(&mut self) {
        for queue in &mut self.waiting[1..] {
            queue.clear();
        }
    }

    /// How many times we have sent the least-sent part that is ready to go again. That part goes
    /// first, so new bytes never wait for repeats.
    fn first_due(&self, now_seconds: f64) -> Option<usize> {
        (0..SENDS).find(|sends| {
            let is_due = |(_, sent_seconds): &(_, f64)| {
                *sends == 0 || has_waited(*sent_seconds, now_seconds, gap_seconds(*sends))
            };
            self.waiting[*sends].front().is_some_and(is_due)
        })
    }

    pub fn take_due(&mut self, now_seconds: f64, mut room: usize) -> Vec<Range<u64>> {
        let mut taken: Vec<Range<u64>> = Vec::new();
        while room > PART_OVERHEAD_BYTES
            && let Some(sends) = self.first_due(now_seconds)
            && let Some((waiting, _)) = self.waiting[sends].front_mut()
        {
            room -= PART_OVERHEAD_BYTES;
            let length = (waiting.end - waiting.start).min(room as u64);
            let range = waiting.start..waiting.start + length;
            room -= length as usize;
            waiting.start = range.end;
            if waiting.is_empty() {
                self.waiting[sends].pop_front();
            }
            if let Some(queue) = self.waiting.get_mut(sends + 1) {
                match queue.back_mut() {
                    Some((last, seconds)) if *seconds == now_seconds => last.end = range.end,
                    _ => queue.push_back((range.clone(), now_seconds)),
                }
            }
            match taken.last_mut().filter(|last| last.end == range.start) {
                Some(last) => last.end = range.end,
                None => taken.push(range),
            }
        }
        taken
    }
}

/// How long a part waits after it has been sent this many times. The send timer has the same gaps,
/// so repeats need no snapshots of their own.
fn gap_seconds(sends: usize) -> f64 {
    (FIRST_REPEAT_SECONDS * f64::from(1 << (sends - 1))).min(HEARTBEAT_SECONDS)
}
