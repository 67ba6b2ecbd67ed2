//! All of a clock's alarms. Finding the next one takes the same time, however many there are.

use std::collections::HashMap;
use std::sync::Arc;

use super::queue::SlotQueue;
use crate::{AlarmRule, Instant};

/// An alarm's name. It is shared so that firing allocates nothing.
///
/// ```
/// let id = clock::AlarmId::from("lunch");
/// let mut book = clock::AlarmBook::default();
/// book.insert(id.clone(), clock::AlarmRule::Daily { time: clock::Span::ZERO }, None);
/// assert_eq!(book.list()[0].0, id);
/// ```
pub type AlarmId = Arc<str>;

/// Identifies one scheduling of an alarm. Replacing the alarm makes the old ticket invalid. Alarms
/// that are due together fire in the order of their tickets.
///
/// ```
/// let mut book = clock::AlarmBook::default();
/// let midnight = clock::AlarmRule::Daily { time: clock::Span::ZERO };
/// book.insert("bell".into(), midnight.clone(), None);
/// let (_, old_ticket) = book.get("bell").unwrap();
/// book.insert("bell".into(), midnight, None);
/// assert!(book.get("bell").is_some_and(|(_, ticket)| ticket > old_ticket));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

#[derive(Clone, Debug)]
struct Entry {
    id: AlarmId,
    rule: AlarmRule,
    ticket: Ticket,
}

impl Entry {
    fn queue_key(&self, due: Option<Instant>) -> (Instant, Ticket) {
        (due.unwrap_or(Instant::NEVER), self.ticket)
    }
}

/// Alarms by id and by due time. Only adding one allocates.
///
/// Methods take a function that gives a rule's next firing, since that can depend on the sun.
///
/// ```
/// let (mut book, due) = (clock::AlarmBook::default(), clock::Instant(500));
/// book.insert("bread".into(), clock::AlarmRule::Once(due), Some(due));
/// assert!(book.take_due(clock::Instant(499), |_| None).is_none(), "too early");
/// assert!(book.take_due(due, |_| None).is_some_and(|(id, _)| &*id == "bread"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct AlarmBook {
    /// An entry's index here is its slot in `slots` and in `queue`.
    entries: Vec<Entry>,
    slots: HashMap<AlarmId, usize>,
    queue: SlotQueue<(Instant, Ticket)>,
    tickets_issued: u64,
}

impl AlarmBook {
    /// Adds an alarm, in place of any with the same id.
    pub fn insert(&mut self, id: AlarmId, rule: AlarmRule, due: Option<Instant>) {
        self.remove(&id);
        self.tickets_issued += 1;
        let entry = Entry { id: id.clone(), rule, ticket: Ticket(self.tickets_issued) };
        self.slots.insert(id, self.entries.len());
        self.queue.push(entry.queue_key(due));
        self.entries.push(entry);
    }

    /// Removes an alarm, and tells whether there was one.
    pub fn remove(&mut self, id: &str) -> bool {
        let Some(slot) = self.slots.remove(id) else {
            return false;
        };
        self.entries.swap_remove(slot);
        self.queue.swap_remove(slot);
        if let Some(moved) = self.entries.get(slot).and_then(|it| self.slots.get_mut(&it.id)) {
            *moved = slot;
        }
        true
    }

    /// Removes every alarm. Old tickets stay invalid, since no ticket is used twice.
    pub fn clear(&mut self) {
        *self = Self { tickets_issued: self.tickets_issued, ..Self::default() };
    }

    /// An alarm's rule and its current ticket.
    pub fn get(&self, id: &str) -> Option<(&AlarmRule, Ticket)> {
        let entry = &self.entries[*self.slots.get(id)?];
        Some((&entry.rule, entry.ticket))
    }

    /// How many alarms there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Every alarm, in the order of scheduling.
    pub fn list(&self) -> Vec<(AlarmId, AlarmRule)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|entry| entry.ticket);
        entries.into_iter().map(|entry| (entry.id.clone(), entry.rule.clone())).collect()
    }

    /// When the next alarm is due.
    #[inline]
    pub fn next_due(&self) -> Instant {
        self.queue.first().map_or(Instant::NEVER, |((due, _), _)| due)
    }

    /// Takes the first alarm due by `now`, and queues it again for its `next` firing.
    pub fn take_due(
        &mut self,
        now: Instant,
        next: impl FnOnce(&AlarmRule) -> Option<Instant>,
    ) -> Option<(AlarmId, Ticket)> {
        let is_due = |due| due <= now && due != Instant::NEVER;
        let (_, slot) = self.queue.first().filter(|((due, _), _)| is_due(*due))?;
        let entry = &self.entries[slot];
        self.queue.set(slot, entry.queue_key(next(&entry.rule)));
        Some((entry.id.clone(), entry.ticket))
    }

    /// Works out every due time again. Call it after a jump, or after time ran backwards.
    pub fn rearm(&mut self, next: impl Fn(&AlarmRule) -> Option<Instant>) {
        self.queue.set_all(|slot| self.entries[slot].queue_key(next(&self.entries[slot].rule)));
    }

    /// Edits every alarm's rule, and tells whether any has changed. [`Self::rearm`] must then
    /// follow.
    pub fn edit_rules(&mut self, edit: impl Fn(&mut AlarmRule)) -> bool {
        let mut has_changed = false;
        for Entry { rule, .. } in &mut self.entries {
            let before = rule.clone();
            edit(rule);
            has_changed |= *rule != before;
        }
        has_changed
    }
}
