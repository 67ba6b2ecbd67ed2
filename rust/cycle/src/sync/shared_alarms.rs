//! Makes an alarm fire only once on a client, when the client and the server have both scheduled
//! it.
//!
//! The firing that comes first, the client's or the server's, is delivered. The other is dropped.

use std::collections::HashMap;

use clock::AlarmId;

/// The server never matches alarms that only the client has, so all counts are cleared at this
/// size.
const MOST_IDS: usize = 1 << 16;

/// By id, how many more times the client's alarm has fired than the server's.
#[derive(Debug, Default)]
pub(crate) struct SharedAlarms(HashMap<AlarmId, i64>);

impl SharedAlarms {
    /// Counts a firing of the client's own alarm, and tells whether to deliver it.
    pub fn note_own_firing(&mut self, id: &AlarmId) -> bool {
        if self.0.len() >= MOST_IDS {
            self.0.clear();
        }
        self.add(id, 1) > 0
    }

    /// Counts a firing of the server's alarm, and tells whether to deliver it.
    pub fn note_server_firing(&mut self, id: &AlarmId, is_scheduled_here: bool) -> bool {
        !(is_scheduled_here || self.0.contains_key(id)) || self.add(id, -1) < 0
    }

    /// The client's alarm is gone, and won't catch up with the server's firings.
    pub fn note_cancel(&mut self, id: &str) {
        if self.0.get(id).is_some_and(|lead| *lead < 0) {
            self.0.remove(id);
        }
    }

    fn add(&mut self, id: &AlarmId, firings: i64) -> i64 {
        let lead = self.0.remove(id).unwrap_or(0) + firings;
        if lead != 0 {
            self.0.insert(id.clone(), lead);
        }
        lead
    }
}
