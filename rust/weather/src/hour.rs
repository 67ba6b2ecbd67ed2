//! One hour of a day, with its spells laid over the natural weather.

use std::ops::Range;

use clock::{Held, Instant};

use crate::air::Air;
use crate::day::Day;
use crate::hourly::HOURS;
use crate::kind::Kind;
use crate::piece::{Piece, Pieces};
use crate::spell::{JoinedSpell, ShortList};

/// One hour of a day. Pass its methods the day that it was made from.
#[derive(Clone, Debug)]
pub struct Hour {
    pub index: usize,
    pub span: Range<Instant>,
    spells: ShortList<JoinedSpell>,
}

impl Hour {
    pub fn at(day: &Day, instant: Instant) -> Self {
        Self::new(day, day.whole_hour_of(instant))
    }

    /// Each hour that part of a day touches, with the stretch of that part that lies in the hour.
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
        day.air_under(self.acting_at(instant), instant)
    }

    /// The kind, and a stretch of the hour through which it stays.
    pub fn kind(&self, day: &Day, instant: Instant) -> Held<Kind> {
        let piece = Piece::at(&self.spells, self.span.clone(), instant);
        let mut kinds = piece.kinds(day, self.span.end).map(|(kind, _)| kind);
        kinds.find(|kind| instant < kind.until).expect("a piece's kinds cover all of it")
    }

    pub fn has_spells_in(&self, span: &Range<Instant>) -> bool {
        self.spells.iter().any(|it| it.spell.acts_in(span))
    }

    /// The pieces of part of this hour.
    pub fn pieces(&self, span: Range<Instant>) -> Pieces<'_> {
        Pieces::new(&self.spells, span)
    }

    /// Whether a spell is easing in or out.
    pub fn is_easing(&self, instant: Instant) -> bool {
        self.acting_at(instant).any(|it| it.spell.weight(instant) < 1.0)
    }

    fn acting_at(&self, instant: Instant) -> impl Iterator<Item = &JoinedSpell> {
        self.spells.iter().filter(move |it| it.spell.acts_at(instant))
    }
}
