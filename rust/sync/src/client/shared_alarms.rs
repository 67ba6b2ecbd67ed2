//! Makes an alarm fire only once on a client, when the client and the server have both scheduled
//! it.
//!
//! The firing that comes first, the client's or the server's, is delivered. The other is dropped.
//! Firings are not saved up: if only one side has had an alarm for a while, its firings from that
//! time don't cancel out later ones of the other side.

use std::collections::{HashMap, VecDeque};

use clock::{AlarmId, Instant, Span, Ticket};
use cycle::Cycle;

const LEAST_IDS_TO_PRUNE: usize = 1024;

#[derive(Debug, Default)]
pub(super) struct SharedAlarms {
    unmatched: HashMap<AlarmId, Unmatched>,
    /// Instants are stored relative to this, so that a jump moves them all at once.
    origin: Span,
    ids_after_pruning: usize,
}

/// Firings of one side that the other side has not had yet.
#[derive(Debug)]
enum Unmatched {
    /// For each of the client's firings, the last instant at which the server's is the same one.
    Own(VecDeque<Instant>),
    /// The server's firing came first, and takes the place of the next firing of the client's alarm
    /// with this ticket. If the client replaces that alarm, the new one fires as usual.
    Server(Ticket),
}

impl SharedAlarms {
    /// Notes a firing of the client's own alarm, and tells whether to deliver it. The server's
    /// firing may come until `until`. All of the server's firings before `confirmed` have come.
    pub fn note_own_firing(
        &mut self,
        cycle: &Cycle,
        id: &AlarmId,
        until: Instant,
        confirmed: Instant,
    ) -> bool {
        self.prune(cycle, confirmed);
        let mut firings = match self.unmatched.remove(id) {
            Some(Unmatched::Server(ticket)) if Some(ticket) == ticket_of(cycle, id) => {
                return false;
            }
            Some(Unmatched::Own(firings)) => firings,
            Some(Unmatched::Server(_)) | None => VecDeque::new(),
        };
        firings.push_back(until - self.origin);
        drop_expired(&mut firings, confirmed - self.origin, 1);
        self.unmatched.insert(id.clone(), Unmatched::Own(firings));
        true
    }

    /// Notes a firing of the server's alarm, and tells whether to deliver it.
    pub fn note_server_firing(&mut self, cycle: &Cycle, id: &AlarmId, now: Instant) -> bool {
        let ticket = ticket_of(cycle, id);
        // If the client's alarm will still fire, the two may be out of step by up to one firing.
        let is_pending = cycle.alarm(id).is_some();
        if let Some(Unmatched::Own(firings)) = self.unmatched.get_mut(id) {
            // After a cancel only the last firing counts: a handler on each side may have
            // cancelled.
            if ticket.is_none() {
                drop_expired(firings, Instant::NEVER, 1);
            }
            drop_expired(firings, now - self.origin, is_pending.into());
            if firings.pop_front().is_some() {
                return false;
            }
        }
        if let Some(ticket) = ticket.filter(|_| is_pending) {
            self.unmatched.insert(id.clone(), Unmatched::Server(ticket));
        }
        true
    }

    pub fn note_jump(&mut self, shift: Span) {
        self.origin = self.origin + shift;
    }

    /// Time will pass through the same instants again, and both alarms will fire again.
    pub fn note_turn(&mut self) {
        *self = Self::default();
    }

    /// Forgets the ids that can't be matched any more, each time that their number has doubled.
    fn prune(&mut self, cycle: &Cycle, confirmed: Instant) {
        if self.unmatched.len() < (2 * self.ids_after_pruning).max(LEAST_IDS_TO_PRUNE) {
            return;
        }
        let is_open = |until: &Instant| *until >= confirmed - self.origin;
        self.unmatched.retain(|id, unmatched| {
            matches!(unmatched, Unmatched::Own(it) if it.back().is_some_and(is_open))
                || cycle.alarm(id).is_some()
        });
        self.ids_after_pruning = self.unmatched.len();
    }
}

fn ticket_of(cycle: &Cycle, id: &str) -> Option<Ticket> {
    cycle.alarm_rule(id).map(|(_, ticket)| ticket)
}

fn drop_expired(firings: &mut VecDeque<Instant>, now: Instant, least_kept: usize) {
    while firings.len() > least_kept && firings.front().is_some_and(|until| *until < now) {
        firings.pop_front();
    }
}
