//! All of a clock's alarms, ordered so that asking for the next costs the same however many
//! there are.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::{AlarmRule, Instant, Span};

/// An alarm's name. It is shared so that firing allocates nothing.
pub type AlarmId = Arc<str>;

/// One scheduling of an alarm. Replacing the alarm voids it. Earlier tickets fire first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

#[derive(Clone, Debug)]
struct Entry {
    rule: AlarmRule,
    ticket: Ticket,
    due: Option<Instant>,
}

/// Alarms by id and by due time.
///
/// Methods take a function that gives a rule's next firing, since that can depend on the sun.
#[derive(Clone, Debug, Default)]
pub struct AlarmBook {
    entries: HashMap<AlarmId, Entry>,
    queue: BTreeMap<(Instant, Ticket), (AlarmId, AlarmRule)>,
    tickets_issued: u64,
}

impl AlarmBook {
    /// Adds an alarm, in place of any with the same id.
    pub fn insert(&mut self, id: AlarmId, rule: AlarmRule, due: Option<Instant>) {
        self.remove(&id);
        self.tickets_issued += 1;
        let ticket = Ticket(self.tickets_issued);
        if let Some(due) = due {
            self.queue.insert((due, ticket), (id.clone(), rule));
        }
        self.entries.insert(id, Entry { rule, ticket, due });
    }

    /// Removes an alarm, and tells whether there was one.
    pub fn remove(&mut self, id: &str) -> bool {
        let Some(entry) = self.entries.remove(id) else {
            return false;
        };
        if let Some(due) = entry.due {
            self.queue.remove(&(due, entry.ticket));
        }
        true
    }

    /// Removes every alarm. Old tickets stay void.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.queue.clear();
    }

    /// An alarm's rule and its current ticket.
    pub fn get(&self, id: &str) -> Option<(AlarmRule, Ticket)> {
        self.entries.get(id).map(|entry| (entry.rule, entry.ticket))
    }

    /// Every alarm, in the order of scheduling.
    pub fn list(&self) -> Vec<(AlarmId, AlarmRule)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(_, entry)| entry.ticket);
        entries.into_iter().map(|(id, entry)| (id.clone(), entry.rule)).collect()
    }

    /// When the next alarm is due.
    pub fn next_due(&self) -> Instant {
        self.queue.first_key_value().map_or(Instant::NEVER, |((due, _), _)| *due)
    }

    /// Takes the first alarm due by `now`, and queues it again for its `next` firing.
    pub fn take_due(
        &mut self,
        now: Instant,
        next: impl FnOnce(&AlarmRule) -> Option<Instant>,
    ) -> Option<(AlarmId, Ticket)> {
        let first = self.queue.first_entry().filter(|first| first.key().0 <= now)?;
        let ((_, ticket), (id, rule)) = first.remove_entry();
        let due = next(&rule);
        self.entries.get_mut(&id)?.due = due;
        if let Some(due) = due {
            self.queue.insert((due, ticket), (id.clone(), rule));
        }
        Some((id, ticket))
    }

    /// Works out every due time afresh, as is needed after any move but forward.
    pub fn rearm(&mut self, next: impl Fn(&AlarmRule) -> Option<Instant>) {
        let queued = self.entries.iter_mut().filter_map(|(id, entry)| {
            entry.due = next(&entry.rule);
            Some(((entry.due?, entry.ticket), (id.clone(), entry.rule)))
        });
        self.queue = queued.collect();
    }

    /// Applies [`AlarmRule::shift`] to every alarm. [`Self::rearm`] must follow.
    pub fn shift(&mut self, shift: Span) {
        self.entries.values_mut().for_each(|entry| entry.rule.shift(shift));
    }
}
