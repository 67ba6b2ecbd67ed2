//! One hour of a day, with its spells laid over the natural weather.

use std::ops::Range;

use clock::{Held, Instant, Span};

use crate::air::Air;
use crate::day::Day;
use crate::forcing;
use crate::hourly::{self, HOURS, Hourly};
use crate::kind::Kind;
use crate::maths::lerp;
use crate::spell::{Few, JoinedSpell, Spell};

/// A change of kind is timed to this share of a day: about a second on Earth.
const KIND_STEPS_A_DAY: i64 = 86_400;

/// The rate under a spell of some kind, from the rate without it.
pub type ForcedRate = fn(Kind, f32) -> f32;

/// Its methods take the day that it was made from.
#[derive(Clone, Debug)]
pub struct Hour {
    pub index: usize,
    pub span: Range<Instant>,
    spells: Few<JoinedSpell>,
}

impl Hour {
    pub fn at(day: &Day, instant: Instant) -> Self {
        Self::new(day, day.whole_hour_of(instant))
    }

    /// Each hour that part of a day touches, with its own part of that.
    pub fn each_in(
        day: &Day,
        span: Range<Instant>,
    ) -> impl Iterator<Item = (Self, Range<Instant>)> {
        let hours = (day.whole_hour_of(span.start)..HOURS).map(|index| Self::new(day, index));
        hours.take_while(move |hour| hour.span.start < span.end).map(move |hour| {
            let part = span.start.max(hour.span.start)..span.end.min(hour.span.end);
            (hour, part)
        })
    }

    fn new(day: &Day, index: usize) -> Self {
        let span = day.instant_of(index)..day.instant_of(index + 1);
        let spells = day.spells.iter().filter(|it| it.spell.acts_in(&span)).copied().collect();
        Self { index, span, spells }
    }

    pub fn air(&self, day: &Day, instant: Instant) -> Air {
        self.air_under_spells_of(instant, day, instant)
    }

    /// The kind, and a stretch of the hour through which it stays.
    ///
    /// It is read at the ends of each smooth piece, and changes between those are found by
    /// halving. So queries and signals agree, whatever steps the clock takes. The search ignores
    /// spells that start or are cleared later, since those must not move an earlier change.
    pub fn kind(&self, day: &Day, instant: Instant) -> Held<Kind> {
        let kind_at = |other: Instant| self.air_under_spells_of(instant, day, other).kind();
        let piece = self.smooth_piece(instant);
        let acting = self.spells.iter().filter(|it| it.spell.acts_at(instant));
        let corners = acting.flat_map(JoinedSpell::corners).filter(|corner| *corner > instant);
        let (mut from, end) = (piece.start, corners.fold(self.span.end, Instant::min));
        let step = Span((day.length().0 / KIND_STEPS_A_DAY).max(1));
        let last = kind_at(end);
        loop {
            let (value, mut same, mut until) = (kind_at(from), from, end);
            while value != last && until - same > step {
                let middle = same + Span((until - same).0 / 2);
                *if kind_at(middle) == value { &mut same } else { &mut until } = middle;
            }
            if instant < until {
                return Held { value, from, until: until.min(piece.end) };
            }
            from = until;
        }
    }

    /// What a rate for each hour adds up to over part of this one.
    pub fn sum(&self, day: &Day, rates: &Hourly, span: Range<Instant>, forced: ForcedRate) -> f32 {
        if !self.spells.iter().any(|it| it.spell.acts_in(&span)) {
            return hourly::sum(rates, day.hour_of(span.start), day.hour_of(span.end));
        }
        self.smooth_pieces(span).fold(0.0, |sum, Range { start, end }| {
            let [first, middle, last] = [start, start + Span((end - start).0 / 2), end].map(|at| {
                let natural = hourly::at(rates, day.hour_of(at));
                self.acting_at(start).fold(natural, |rate, spell| {
                    let weight = forcing::precipitation_weight(spell.kind, spell.weight(at));
                    lerp(rate, forced(spell.kind, rate), weight)
                })
            });
            // Simpson's rule, which is exact for a piece.
            sum + (first + 4.0 * middle + last) / 6.0 * (day.hour_of(end) - day.hour_of(start))
        })
    }

    /// Splits part of this hour wherever a spell starts, ends or changes its course.
    pub fn smooth_pieces(&self, mut span: Range<Instant>) -> impl Iterator<Item = Range<Instant>> {
        std::iter::from_fn(move || {
            let until =
                (!span.is_empty()).then(|| self.smooth_piece(span.start).end.min(span.end))?;
            Some(std::mem::replace(&mut span.start, until)..until)
        })
    }

    /// Whether a spell is easing in or out.
    pub fn is_easing(&self, instant: Instant) -> bool {
        self.acting_at(instant).any(|spell| spell.weight(instant) < 1.0)
    }

    fn smooth_piece(&self, instant: Instant) -> Range<Instant> {
        let mut piece = self.span.clone();
        for joined in &self.spells {
            for corner in joined.corners().map(|corner| corner.min(joined.spell.end())) {
                match corner <= instant {
                    true => piece.start = piece.start.max(corner),
                    false => piece.end = piece.end.min(corner),
                }
            }
        }
        piece
    }

    /// The air at `instant`, if the spells that act at `reference` were the only ones.
    fn air_under_spells_of(&self, reference: Instant, day: &Day, instant: Instant) -> Air {
        self.acting_at(reference).fold(day.air(day.hour_of(instant)), |air, spell| {
            forcing::apply(air, spell.kind, spell.weight(instant))
        })
    }

    fn acting_at(&self, instant: Instant) -> impl Iterator<Item = &Spell> {
        self.spells.iter().map(|it| &it.spell).filter(move |spell| spell.acts_at(instant))
    }
}
