//! Makes each day from the settings that hold on it, with its spells.

use std::ops::Range;

use clock::Instant;

use crate::climate::Climate;
use crate::day::Day;
use crate::kind::Kind;
use crate::outline::{Outline, Source};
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

impl<'a> Model<'a> {
    pub fn source(&self, change: &'a Change) -> Source<'a> {
        let scene = &self.plan.scene;
        let climate = self.climate.or(change.climate.as_deref()).unwrap_or(&scene.climate);
        Source { climate, year: self.year, seed: change.seed.unwrap_or(scene.seed) }
    }

    pub fn source_at(&self, instant: Instant) -> Source<'a> {
        self.source(self.plan.change_at(instant).value)
    }

    /// A day as it would be if this change held through all of it.
    pub fn day(&self, change: &'a Change, index: i64) -> Day {
        let mut outlines = [Outline::default(); 3];
        self.source(change).draw(index - 1, &mut outlines);
        self.day_from(change, index, outlines)
    }

    pub fn day_from(&self, change: &Change, index: i64, outlines: [Outline; 3]) -> Day {
        let span = self.span_of(index);
        let spells = self.plan.spells().acting_in(&span);
        Day::new(index, span, outlines, self.fixed_kind(change), spells)
    }

    /// Whether nothing is fixed or forced on a day.
    pub fn is_natural(&self, change: &Change, day_index: i64) -> bool {
        self.fixed_kind(change).is_none()
            && self.plan.spells().acting_in(&self.span_of(day_index)).is_empty()
    }

    pub fn span_of(&self, day_index: i64) -> Range<Instant> {
        self.year.midnight(day_index)..self.year.midnight(day_index + 1)
    }

    /// The index of each day that a span touches, with its part of the span.
    pub fn day_parts(
        &self,
        span: Range<Instant>,
    ) -> impl Iterator<Item = (i64, Range<Instant>)> + use<'a> {
        let model = *self;
        let days = (self.year.read(span.start).0..).map(move |index| (index, model.span_of(index)));
        days.take_while(move |(_, day)| day.start < span.end)
            .map(move |(index, day)| (index, span.start.max(day.start)..span.end.min(day.end)))
    }

    /// Each day that a span touches, with its part of the span. A day on which the settings change
    /// comes once for each of them.
    pub fn days(&self, span: Range<Instant>) -> impl Iterator<Item = (Day, Range<Instant>)> {
        self.plan.stretches(span).flat_map(move |(change, stretch)| {
            self.day_parts(stretch).map(move |(index, part)| (self.day(change, index), part))
        })
    }

    fn fixed_kind(&self, change: &Change) -> Option<Kind> {
        change.fixed_kind.unwrap_or(self.plan.scene.fixed_kind)
    }
}
