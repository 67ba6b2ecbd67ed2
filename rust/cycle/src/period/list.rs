//! Periods that compete, and which of them applies.

use std::cell::{Ref, RefCell};
use std::ops::RangeInclusive;

use clock::{Calendar, Held, Instant};

use super::rule::{Question, Rule, SkyCondition, Surroundings};
use super::search::Search;
use super::spec::Period;

/// Gives the periods of a list under any calendar.
pub(crate) trait PeriodSource {
    fn periods<T>(&self, calendar: &Calendar, read: impl FnOnce(&[Period]) -> T) -> T;
}

impl PeriodSource for Vec<Period> {
    fn periods<T>(&self, _: &Calendar, read: impl FnOnce(&[Period]) -> T) -> T {
        read(self)
    }
}

/// A period that the calendar can't have, as after a change of calendar, never applies.
#[derive(Debug)]
pub(crate) struct PeriodList<Source> {
    source: Source,
    rules: RefCell<Rules>,
}

/// The periods under the calendar that was last asked about.
#[derive(Debug)]
struct Rules {
    calendar: Calendar,
    each: Vec<Option<Rule>>,
}

impl Rules {
    fn new(source: &impl PeriodSource, calendar: &Calendar) -> Self {
        let each =
            source.periods(calendar, |all| all.iter().map(|it| Rule::new(it, calendar)).collect());
        Self { calendar: calendar.clone(), each }
    }
}

impl<Source: PeriodSource> PeriodList<Source> {
    pub fn new(source: Source, calendar: &Calendar) -> Self {
        Self { rules: Rules::new(&source, calendar).into(), source }
    }

    pub fn fits(&self, calendar: &Calendar) -> bool {
        self.rules(calendar).iter().all(Option::is_some)
    }

    pub fn depends_on_weather(&self, calendar: &Calendar) -> bool {
        self.rules(calendar).iter().flatten().any(|it| it.sky_flags(SkyCondition::Weather) != 0)
    }

    /// The index of the period that applies.
    pub fn applying(&self, around: Surroundings, instant: Instant) -> Held<Option<usize>> {
        let (rules, question) =
            (self.rules(around.almanac.calendar()), Question::new(around, instant));
        (0..rules.len()).fold(Held::always(None), |best, it| better_of(&rules, best, it, &question))
    }

    /// The first instant `within` at which the index of the period that applies is `wanted`.
    pub fn find(
        &self,
        around: Surroundings,
        within: RangeInclusive<Instant>,
        wanted: impl Fn(Option<usize>) -> bool,
    ) -> Option<Instant> {
        if wanted(self.applying(around, *within.start()).value) {
            return Some(*within.start());
        }
        Search::new(around, &self.rules(around.almanac.calendar()), within, wanted).find()
    }

    fn rules(&self, calendar: &Calendar) -> Ref<'_, [Option<Rule>]> {
        if !self.rules.borrow().calendar.is_same(calendar) {
            self.rules.replace(Rules::new(&self.source, calendar));
        }
        Ref::map(self.rules.borrow(), |rules| rules.each.as_slice())
    }
}

impl PeriodList<Vec<Period>> {
    /// Replaces one period, and returns which applies then. `before` is the answer until now.
    ///
    /// The others are tested again only if this one applied and may have lost its place.
    pub fn replace(
        &mut self,
        index: usize,
        period: Period,
        before: Held<Option<usize>>,
        around: Surroundings,
        now: Instant,
    ) -> Held<Option<usize>> {
        let Some(slot) = self.source.get_mut(index) else { return before };
        let keeps_rank = period.priority >= slot.priority;
        let rules = self.rules.get_mut();
        rules.each[index] = Rule::new(&period, &rules.calendar);
        *slot = period;
        if before.covers(now) {
            let (rules, question) =
                (self.rules(around.almanac.calendar()), Question::new(around, now));
            if before.value != Some(index) {
                return better_of(&rules, before, index, &question);
            }
            let holds = rules[index].as_ref().map(|rule| rule.holds(&question));
            if let Some(holds) = holds.filter(|holds| holds.value && keeps_rank) {
                return before.during(&holds);
            }
        }
        self.applying(around, now)
    }
}

/// The period at `index` if it holds and outranks the `best` so far, and otherwise that one.
fn better_of(
    rules: &[Option<Rule>],
    best: Held<Option<usize>>,
    index: usize,
    question: &Question,
) -> Held<Option<usize>> {
    let Some(rule) = &rules[index] else { return best };
    let outranks = |other: usize| {
        rules[other].as_ref().is_none_or(|it| (rule.priority, other) > (it.priority, index))
    };
    if !best.value.is_none_or(outranks) {
        return best;
    }
    let holds = rule.holds(question);
    best.during(&holds).with(if holds.value { Some(index) } else { best.value })
}
