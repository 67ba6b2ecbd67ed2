//! All the spells of a game, kept so that those of one day are found without looking at the rest.

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Range;

use clock::{Instant, Span};

use crate::spell::{JoinedSpell, ShortList, Spell};

/// Spells in the order in which they were forced. Where they overlap, a later one lies over an
/// earlier one.
///
/// ```
/// assert!(weather::Spells::default().list().is_empty());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spells {
    /// The key is the logarithm of a spell's length, then its start, then its place in the order of
    /// forcing. Among spells of about the same length, those that act at an instant all started
    /// shortly before it, so one range of keys finds them.
    sorted: BTreeMap<(u32, Instant, u64), Spell>,
    next_order: u64,
    longest_ease: Span,
}

impl Spells {
    /// The number of spells, past ones included.
    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    /// All spells, in the order in which they were forced.
    pub fn list(&self) -> Vec<Spell> {
        in_order(self.sorted.iter().map(|((.., order), spell)| (*order, *spell)).collect())
            .into_vec()
    }

    /// Adds a spell over the others. It takes over from those of its own kind that it outlasts, so
    /// that a game may force the same weather on every frame and pile nothing up.
    pub(crate) fn force(&mut self, spell: Spell) {
        let is_outlasted =
            |(_, it): &(u64, Spell)| it.kind == spell.kind && it.until <= spell.until;
        let outlasted: ShortList<_> =
            self.overlapping(spell.from..spell.end()).filter(is_outlasted).collect();
        for (order, earlier) in outlasted {
            self.sorted.remove(&key(order, &earlier));
            if order + 1 == self.next_order && earlier.can_go_on_as(&spell) {
                return self.insert(order, Spell { until: spell.until, ..earlier });
            }
            if earlier.from < spell.from {
                self.insert(order, earlier.cleared_at(spell.whole_from()));
            }
        }
        self.push(spell);
    }

    fn push(&mut self, spell: Spell) {
        self.insert(self.next_order, spell);
        self.next_order += 1;
        self.longest_ease = self.longest_ease.max(spell.ease);
    }

    /// Drops the spells to come, and ends those under way.
    pub(crate) fn clear_from(&mut self, now: Instant) {
        let unfinished: Vec<_> =
            self.overlapping(now - self.longest_ease..Instant::NEVER).collect();
        for (order, spell) in unfinished {
            self.sorted.remove(&key(order, &spell));
            if spell.from < now {
                self.insert(order, spell.cleared_at(now));
            }
        }
        // A copy that is made from the list must agree on which spell is the latest.
        self.next_order = self.sorted.keys().map(|(.., order)| order + 1).max().unwrap_or(0);
    }

    /// Up to `most` of the spells that act in a span. It prefers those that decide how the span
    /// starts.
    pub(crate) fn excerpt(&self, span: Range<Instant>, most: usize) -> Self {
        if self.count() <= most {
            return self.clone();
        }
        let mut found: ShortList<_> = self.overlapping(span.clone()).collect();
        found.sort_by_key(|(order, spell)| (spell.from.max(span.start), u64::MAX - order));
        found.truncate(most);
        in_order(found).into_iter().collect()
    }

    /// The spells that act in a span, joined to one another, in the order in which they were
    /// forced.
    pub(crate) fn acting_in(&self, span: &Range<Instant>) -> ShortList<JoinedSpell> {
        if self.sorted.is_empty() {
            return ShortList::new();
        }
        let mut near: ShortList<_> = self.near(span).collect();
        near.sort_by_key(|(_, spell)| spell.from);
        let started_by = |instant: Instant| near.partition_point(|(_, it)| it.from <= instant);
        let join = |&(order, spell): &(u64, Spell)| {
            let until = near[started_by(spell.until - self.longest_ease)..started_by(spell.until)]
                .iter()
                .filter(|(later, next)| {
                    *later > order && spell.until < next.until && !next.is_sudden
                })
                .fold(spell.until, |until, (_, next)| until.max(next.from + next.ease));
            (order, JoinedSpell { spell: Spell { until, ..spell }, own_until: spell.until })
        };
        in_order(near.iter().map(join).filter(|(_, it)| it.spell.acts_in(span)).collect())
    }

    /// Those that act in a span, and those that would if they were joined to the next. Each comes
    /// with its order.
    pub(crate) fn near(&self, span: &Range<Instant>) -> impl Iterator<Item = (u64, Spell)> {
        self.overlapping(span.start - self.longest_ease * 2..span.end)
    }

    fn insert(&mut self, order: u64, spell: Spell) {
        self.sorted.insert(key(order, &spell), spell);
    }

    /// The spells that overlap a span, each with its place in the order of forcing.
    fn overlapping(&self, span: Range<Instant>) -> impl Iterator<Item = (u64, Spell)> {
        let first_class_from = |least: u32| {
            self.sorted.range((least, Instant::DISTANT_PAST, 0)..).next().map(|(key, _)| key.0)
        };
        let Range { start, end } = span;
        successors(first_class_from(0), move |class| first_class_from(class + 1))
            .flat_map(move |class| {
                let longest = Span(i64::MAX >> (62 - class));
                self.sorted.range((class, start - longest, 0)..(class, end, 0))
            })
            .filter(move |(_, spell)| start < spell.end())
            .map(|((.., order), spell)| (*order, *spell))
    }
}

impl FromIterator<Spell> for Spells {
    fn from_iter<T: IntoIterator<Item = Spell>>(spells: T) -> Self {
        let mut all = Self::default();
        for spell in spells {
            all.push(spell);
        }
        all
    }
}

impl PartialEq for Spells {
    fn eq(&self, other: &Self) -> bool {
        self.count() == other.count() && self.list() == other.list()
    }
}

fn key(order: u64, spell: &Spell) -> (u32, Instant, u64) {
    ((spell.end() - spell.from).0.max(1).ilog2(), spell.from, order)
}

fn in_order<T>(mut numbered: ShortList<(u64, T)>) -> ShortList<T> {
    numbered.sort_by_key(|(order, _)| *order);
    numbered.into_iter().map(|(_, it)| it).collect()
}
