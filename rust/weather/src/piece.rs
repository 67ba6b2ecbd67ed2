//! Splits an hour wherever a spell starts, ends or changes the way in which it eases.
//!
//! Within such a piece the same spells act and every value follows a smooth curve, so a sum or a
//! change of kind can be worked out from a few points.

use std::cmp::Reverse;
use std::iter::from_fn;
use std::ops::Range;
use std::ptr;

use clock::{Held, Instant, Span};
use smallvec::SmallVec;

use crate::air::Air;
use crate::day::Day;
use crate::forcing;
use crate::hourly::{self, Hourly};
use crate::kind::Kind;
use crate::maths::lerp;
use crate::spell::{JoinedSpell, ShortList};

/// A change of kind is timed to this share of a day: about a second on Earth.
const KIND_STEPS_A_DAY: i64 = 86_400;

/// A stretch of an hour, with the spells that act all through it.
pub struct Piece<'a> {
    pub span: Range<Instant>,
    /// From the lowest up.
    acting: ShortList<&'a JoinedSpell>,
}

/// Goes through the pieces of a span in order. Each step looks only at the spells that act, so
/// a crowd of short spells takes time in proportion to their number.
pub struct Pieces<'a> {
    piece: Piece<'a>,
    /// Where the remaining pieces end, with the next one last.
    ends: SmallVec<[Instant; 32]>,
    /// The spells that have not started yet, with the next one last.
    upcoming: ShortList<&'a JoinedSpell>,
}

impl<'a> Pieces<'a> {
    /// `spells` must be in order from the lowest up.
    pub fn new(spells: &'a [JoinedSpell], span: Range<Instant>) -> Self {
        let piece = Piece { span: span.start..span.start, acting: ShortList::new() };
        let mut pieces = Self { piece, ends: SmallVec::new(), upcoming: ShortList::new() };
        if span.is_empty() {
            return pieces;
        }
        pieces.ends.push(span.end);
        for joined in spells.iter().filter(|it| it.spell.acts_in(&span)) {
            for corner in joined.reached_corners() {
                if span.start < corner && corner < span.end {
                    pieces.ends.push(corner);
                }
            }
            match joined.spell.from <= span.start {
                true => pieces.piece.acting.push(joined),
                false => pieces.upcoming.push(joined),
            }
        }
        pieces.ends.sort_unstable_by_key(|end| Reverse(*end));
        pieces.ends.dedup();
        pieces.upcoming.sort_unstable_by_key(|it| Reverse(it.spell.from));
        pieces
    }

    /// The next piece, or `None` at the end of the span.
    pub fn advance(&mut self) -> Option<&Piece<'a>> {
        let start = self.piece.span.end;
        self.piece.span = start..self.ends.pop()?;
        let acting = &mut self.piece.acting;
        while let Some(&started) = self.upcoming.last().filter(|it| it.spell.from <= start) {
            // All spells are in one slice, so their addresses give their order.
            let place = acting.partition_point(|it| ptr::from_ref(*it) < ptr::from_ref(started));
            acting.insert(place, started);
            self.upcoming.pop();
        }
        acting.retain(|it| start < it.spell.end());
        Some(&self.piece)
    }
}

impl<'a> Piece<'a> {
    /// The piece of an `hour` that has this instant.
    pub fn at(spells: &'a [JoinedSpell], hour: Range<Instant>, instant: Instant) -> Self {
        let mut span = hour;
        for corner in spells.iter().flat_map(JoinedSpell::reached_corners) {
            match corner <= instant {
                true => span.start = span.start.max(corner),
                false => span.end = span.end.min(corner),
            }
        }
        Self { span, acting: spells.iter().filter(|it| it.spell.acts_at(instant)).collect() }
    }

    pub fn has_spells(&self) -> bool {
        !self.acting.is_empty()
    }

    /// The air under this piece's spells, even at an instant after its end.
    pub fn air(&self, day: &Day, instant: Instant) -> Air {
        day.air_under(self.acting.iter().copied(), instant)
    }

    /// Each kind that this piece has in turn, with the air at the start of that kind.
    ///
    /// The kind is read at both ends of a stretch, and changes between those are found by halving.
    /// So queries and signals agree, whatever steps the clock takes. That stretch may be longer
    /// than the piece: it ignores spells that start or are cleared later, since those must not move
    /// an earlier change.
    pub fn kinds(&self, day: &Day, hour_end: Instant) -> impl Iterator<Item = (Held<Kind>, Air)> {
        let corners = self.acting.iter().flat_map(|it| it.corners());
        let end = corners.filter(|corner| *corner > self.span.start).fold(hour_end, Instant::min);
        let (mut start, last) = (self.span.start, self.air(day, end).kind());
        from_fn(move || {
            if start >= self.span.end {
                return None;
            }
            let air = self.air(day, start);
            let value = air.kind();
            let until = if value == last { end } else { self.end_of_kind(day, value, start..end) };
            let from = std::mem::replace(&mut start, until);
            Some((Held { value, from, until: until.min(self.span.end) }, air))
        })
    }

    /// What each of some hourly rates adds up to over this piece. `forced` gives the rates under a
    /// whole spell of some kind, from the rates without it.
    #[inline]
    pub fn sums<const COUNT: usize>(
        &self,
        day: &Day,
        rates: [&Hourly; COUNT],
        forced: impl Fn(Kind, [f32; COUNT]) -> [f32; COUNT],
    ) -> [f32; COUNT] {
        let Range { start, end } = self.span;
        let instants = [start, start + Span((end - start).0 / 2), end];
        let hours = instants.map(|instant| day.hour_of(instant));
        let mut points = hours.map(|hour| rates.map(|rates| hourly::at(rates, hour)));
        for JoinedSpell { spell, .. } in &self.acting {
            for (point, instant) in points.iter_mut().zip(instants) {
                let weight = forcing::precipitation_weight(spell.kind, spell.weight(instant));
                let whole = forced(spell.kind, *point);
                *point = std::array::from_fn(|index| lerp(point[index], whole[index], weight));
            }
        }
        // Simpson's rule, which is exact for a piece.
        let [first, middle, last] = points;
        std::array::from_fn(|index| {
            (first[index] + 4.0 * middle[index] + last[index]) / 6.0 * (hours[2] - hours[0])
        })
    }

    /// Finds by halving where a `kind` ends that a span has at its start and not at its end.
    fn end_of_kind(&self, day: &Day, kind: Kind, mut span: Range<Instant>) -> Instant {
        let step = Span((day.length().0 / KIND_STEPS_A_DAY).max(1));
        while span.end - span.start > step {
            let middle = span.start + Span((span.end - span.start).0 / 2);
            match self.air(day, middle).kind() == kind {
                true => span.start = middle,
                false => span.end = middle,
            }
        }
        span.end
    }
}
