//! Makes each day from the settings that hold on it, with its spells.

use std::ops::Range;

use clock::{Instant, Span};

use crate::climate::Climate;
use crate::day::Day;
use crate::kind::Kind;
use crate::outline::{MOST_DAYS, NaturalWeather, Outline};
use crate::plan::Plan;
use crate::settings::Change;
use crate::year::Year;

/// All that the weather is a function of.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub plan: &'a Plan,
    pub year: &'a Year,
    /// A region's, which takes the place of the plan's.
    pub climate: Option<&'a Climate>,
}

/// The part of a day in which the settings stay the same, before its hours have been worked out.
pub struct DayPart<'a> {
    pub index: i64,
    pub span: Range<Instant>,
    /// Yesterday, today and tomorrow.
    pub outlines: [Outline; 3],
    change: &'a Change,
}

impl<'a> Model<'a> {
    pub fn natural(&self, change: &'a Change) -> NaturalWeather<'a> {
        let scene = &self.plan.scene;
        let climate = self.climate.or(change.climate.as_deref()).unwrap_or(&scene.climate);
        NaturalWeather { climate, year: self.year, seed: change.seed.unwrap_or(scene.seed) }
    }

    pub fn natural_at(&self, instant: Instant) -> NaturalWeather<'a> {
        self.natural(self.plan.change_at(instant).value)
    }

    /// A day as it would be if this change held through all of it.
    pub fn day(&self, change: &'a Change, index: i64) -> Day {
        let mut outlines = [Outline::default(); 3];
        self.natural(change).draw(index - 1, &mut outlines);
        self.day_of(&DayPart { index, span: self.span_of(index), outlines, change })
    }

    /// The whole day, as it would be if the settings of this part held through all of it.
    pub fn day_of(&self, part: &DayPart) -> Day {
        let span = self.span_of(part.index);
        let spells = self.plan.spells().acting_in(&span);
        Day::new(part.index, span, part.outlines, self.fixed_kind(part.change), spells)
    }

    /// False if it is certain that no kind that `matters` is fixed or forced in this part.
    pub fn may_force(&self, part: &DayPart, matters: impl Fn(Kind) -> bool) -> bool {
        self.fixed_kind(part.change).is_some() || self.forced_kinds(part).any(matters)
    }

    /// The fixed kind, and the kind of each spell that may act in this part.
    pub fn forced_kinds(&self, part: &DayPart) -> impl Iterator<Item = Kind> {
        let spells = self.plan.spells().near(&part.span).map(|(_, spell)| spell.kind);
        self.fixed_kind(part.change).into_iter().chain(spells)
    }

    pub fn span_of(&self, day_index: i64) -> Range<Instant> {
        self.year.midnight(day_index)..self.year.midnight(day_index + 1)
    }

    /// Each day that a span touches, with its part of the span. A day on which the settings change
    /// comes once for each of them.
    pub fn days(&self, span: Range<Instant>) -> impl Iterator<Item = (Day, Range<Instant>)> {
        self.day_parts(span).map(|part| (self.day_of(&part), part.span))
    }

    /// Like [`Self::days`], for a caller that can skip most days after a look at their outlines.
    pub fn day_parts(self, span: Range<Instant>) -> impl Iterator<Item = DayPart<'a>> {
        let (mut from, mut change) = (span.start, self.plan.change_at(span.start));
        // Days are much quicker to draw in a run than one by one.
        let (mut outlines, mut drawn) = ([Outline::default(); MOST_DAYS], 0..0);
        std::iter::from_fn(move || {
            if from >= span.end {
                return None;
            }
            if from >= change.until {
                (change, drawn) = (self.plan.change_at(from), 0..0);
            }
            let (index, end) = (self.year.read(from).0, change.until.min(span.end));
            if !drawn.contains(&index) {
                // Each day needs the outlines of the days on either side.
                let last = self.year.read(end - Span::MICROSECOND).0;
                drawn = index..(last + 1).min(index + MOST_DAYS as i64 - 2);
                self.natural(change.value)
                    .draw(index - 1, &mut outlines[..(drawn.end - index + 2) as usize]);
            }
            let outlines =
                std::array::from_fn(|day| outlines[(index - drawn.start) as usize + day]);
            let until = end.min(self.year.midnight(index + 1));
            let span = std::mem::replace(&mut from, until)..until;
            Some(DayPart { index, span, outlines, change: change.value })
        })
    }

    fn fixed_kind(&self, change: &Change) -> Option<Kind> {
        change.fixed_kind.unwrap_or(self.plan.scene.fixed_kind)
    }
}
