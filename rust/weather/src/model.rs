//! The natural weather with the designer's plan laid over it.

use std::ops::Range;

use clock::{Held, Instant, Span};

use crate::air::Air;
use crate::day::Day;
use crate::forcing;
use crate::hourly::{self, Hourly};
use crate::kind::Kind;
use crate::maths::lerp;
use crate::outline::{Outline, Source};
use crate::plan::Spell;

/// A change of kind is timed to this share of a day: about a second on Earth.
const KIND_STEPS_A_DAY: i64 = 86_400;

/// All that the weather is a function of.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub source: Source<'a>,
    pub fixed_kind: Option<Kind>,
    pub spells: &'a [Spell],
}

impl Model<'_> {
    pub fn day(&self, index: i64) -> Day {
        let mut outlines = [Outline::default(); 3];
        self.source.draw(index - 1, &mut outlines);
        self.day_from(index, outlines)
    }

    pub fn day_from(&self, index: i64, outlines: [Outline; 3]) -> Day {
        Day::new(index, self.span_of(index), outlines, self.fixed_kind)
    }

    pub fn span_of(&self, day_index: i64) -> Range<Instant> {
        self.source.year.midnight(day_index)..self.source.year.midnight(day_index + 1)
    }

    pub fn has_spells_in(&self, span: &Range<Instant>) -> bool {
        self.spells.iter().any(|spell| spell.from < span.end && span.start < spell.end())
    }

    pub fn air(&self, day: &Day, instant: Instant) -> Air {
        let natural = day.air(day.hour_of(instant));
        let air = self.fixed_kind.map_or(natural, |kind| forcing::apply(natural, kind, 1.0));
        self.weights(instant).fold(air, |air, (kind, weight)| forcing::apply(air, kind, weight))
    }

    /// The kind, and a stretch of the day through which it stays.
    ///
    /// It is read at the ends of each smooth piece, and changes between those are found by
    /// halving. So queries and signals agree, whatever steps the clock takes.
    pub fn kind(&self, day: &Day, instant: Instant) -> Held<Kind> {
        let kind_at = |instant: Instant| self.air(day, instant).kind();
        let Range { start: mut from, end } = self.smooth_piece(day, instant);
        let step = Span((self.source.year.day().0 / KIND_STEPS_A_DAY).max(1));
        let last = kind_at(end);
        loop {
            let (value, mut same, mut until) = (kind_at(from), from, end);
            while value != last && until - same > step {
                let middle = same + Span((until - same).0 / 2);
                *if kind_at(middle) == value { &mut same } else { &mut until } = middle;
            }
            if instant < until {
                return Held { value, from, until };
            }
            from = until;
        }
    }

    /// What a rate for each hour adds up to over part of a day. `forced` gives the rate under a
    /// spell of some kind, from the rate without it.
    pub fn sum(
        &self,
        day: &Day,
        rates: &Hourly,
        span: Range<Instant>,
        forced: fn(Kind, f32) -> f32,
    ) -> f32 {
        if !self.has_spells_in(&span) {
            return hourly::sum(rates, day.hour_of(span.start), day.hour_of(span.end));
        }
        let rate = |instant: Instant| {
            let natural = hourly::at(rates, day.hour_of(instant));
            self.weights(instant).fold(natural, |rate, (kind, weight)| {
                lerp(rate, forced(kind, rate), forcing::precipitation_weight(kind, weight))
            })
        };
        let (mut sum, mut from, mut first) = (0.0, span.start, rate(span.start));
        while from < span.end {
            let until = self.smooth_piece(day, from).end.min(span.end);
            let (middle, last) = (rate(from + Span((until - from).0 / 2)), rate(until));
            // Simpson's rule, which is exact for a piece.
            sum += (first + 4.0 * middle + last) / 6.0 * (day.hour_of(until) - day.hour_of(from));
            (from, first) = (until, last);
        }
        sum
    }

    /// The part of an hour round `instant` in which no spell starts, ends or changes its course.
    pub fn smooth_piece(&self, day: &Day, instant: Instant) -> Range<Instant> {
        let hour = day.whole_hour_of(instant);
        let mut piece = day.instant_of(hour)..day.instant_of(hour + 1);
        let whole = piece.clone();
        let near = self.spells.iter().filter(|it| it.from < whole.end && whole.start < it.end());
        for corner in near.flat_map(Spell::corners) {
            match corner <= instant {
                true => piece.start = piece.start.max(corner),
                false => piece.end = piece.end.min(corner),
            }
        }
        piece
    }

    fn weights(&self, instant: Instant) -> impl Iterator<Item = (Kind, f32)> {
        let acts = move |spell: &&Spell| spell.from < instant && instant < spell.end();
        self.spells.iter().filter(acts).map(move |spell| (spell.kind, spell.weight(instant)))
    }
}
