//! Makes an alarm fire only once on a client, when the client and the server have both scheduled
//! it.
//!
//! The firing that comes first, the client's or the server's, is delivered. The other is dropped.
//! Firings are not saved up: an id that only one side has had for a while hides none of the other's.

use std::collections::{HashMap, VecDeque};

use clock::{AlarmId, Instant, Span};

const LEAST_IDS_TO_PRUNE: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct SharedAlarms {
    unmatched: HashMap<AlarmId, Unmatched>,
    /// Instants are stored relative to this, so that a jump moves them all at once.
    origin: Span,
    ids_after_pruning: usize,
}

#[derive(Debug)]
enum Unmatched {
    /// For each of the client's firings, the last instant at which the server's is the same one.
    Own(VecDeque<Instant>),
    /// The server's firing came first, and stands for the client's next.
    Server,
}

impl SharedAlarms {
    /// Notes a firing of the client's own alarm, and tells whether to deliver it. The server's
    /// firing may come until `until`. All of the server's firings before `confirmed` have come.
    pub fn note_own_firing(&mut self, id: &AlarmId, until: Instant, confirmed: Instant) -> bool {
        let new = || Unmatched::Own(VecDeque::new());
        let Unmatched::Own(firings) = self.unmatched.entry(id.clone()).or_insert_with(new) else {
            self.unmatched.remove(id);
            return false;
        };
        firings.push_back(until - self.origin);
        drop_expired(firings, confirmed - self.origin, 1);
        true
    }

    /// Notes a firing of the server's alarm, and tells whether to deliver it. `is_pending` says
    /// that the client's own alarm will still fire. The two may then be out of step.
    pub fn note_server_firing(&mut self, id: &AlarmId, now: Instant, is_pending: bool) -> bool {
        if let Some(Unmatched::Own(firings)) = self.unmatched.get_mut(id) {
            drop_expired(firings, now - self.origin, is_pending.into());
            if firings.pop_front().is_some() {
                return false;
            }
        }
        if is_pending {
            self.unmatched.insert(id.clone(), Unmatched::Server);
        }
        true
    }

    /// The client's alarm is a new one, so the server's firing stands for none of its own.
    pub fn note_replacement(&mut self, id: &str) {
        if matches!(self.unmatched.get(id), Some(Unmatched::Server)) {
            self.unmatched.remove(id);
        }
    }

    /// The last firing is kept, since a handler on each side may have cancelled its alarm.
    pub fn note_cancel(&mut self, id: &str) {
        if self.unmatched.get_mut(id).is_some_and(|unmatched| !unmatched.keep_last_own()) {
            self.unmatched.remove(id);
        }
    }

    pub fn note_cancel_all(&mut self) {
        self.unmatched.retain(|_, unmatched| unmatched.keep_last_own());
    }

    pub fn note_jump(&mut self, shift: Span) {
        self.origin = self.origin + shift;
    }

    /// Time will pass through the same instants again, and both alarms will fire again.
    pub fn note_turn(&mut self) {
        *self = Self::default();
    }

    /// Forgets the ids that can't be matched any more, each time that their number has doubled.
    pub fn prune(&mut self, confirmed: Instant, is_pending: impl Fn(&str) -> bool) {
        if self.unmatched.len() < (2 * self.ids_after_pruning).max(LEAST_IDS_TO_PRUNE) {
            return;
        }
        let is_open = |until: &Instant| *until >= confirmed - self.origin;
        self.unmatched.retain(|id, unmatched| {
            matches!(unmatched, Unmatched::Own(it) if it.back().is_some_and(is_open))
                || is_pending(id)
        });
        self.ids_after_pruning = self.unmatched.len();
    }
}

impl Unmatched {
    /// Returns false for the server's firing.
    fn keep_last_own(&mut self) -> bool {
        let Self::Own(firings) = self else { return false };
        drop_expired(firings, Instant::NEVER, 1);
        true
    }
}

fn drop_expired(firings: &mut VecDeque<Instant>, now: Instant, least_kept: usize) {
    while firings.len() > least_kept && firings.front().is_some_and(|until| *until < now) {
        firings.pop_front();
    }
}
