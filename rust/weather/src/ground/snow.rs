//! How snow builds up and melts, measured as the water in it.

use std::ops::Range;

use clock::Instant;

use crate::day::Day;
use crate::forcing;
use crate::hour::Hour;
use crate::hourly::{self, Hourly};
use crate::kind::Kind;
use crate::model::{DayPart, Model};
use crate::piece::Piece;
use crate::temperature::{self, snow_share};

const MELT_MM_PER_DEGREE_HOUR: f32 = 0.17;

/// What a stretch of time does to the water in the snow.
#[derive(Clone, Copy, Debug, Default)]
pub struct SnowChange {
    /// The snowfall minus the melting.
    gain_mm: f32,
    /// The lowest value that `gain_mm` has had. Bare ground has nothing to melt, so the snow that
    /// falls after that moment stays, however little there was at the start.
    least_mm: f32,
}

impl SnowChange {
    /// This change, followed by a further gain.
    pub fn plus(self, gain_mm: f32) -> Self {
        let gain_mm = self.gain_mm + gain_mm;
        Self { gain_mm, least_mm: if gain_mm < self.least_mm { gain_mm } else { self.least_mm } }
    }

    /// This change, followed by part of a day.
    pub fn plus_part_of(mut self, day: &Day, span: Range<Instant>) -> Self {
        let rates = gain_rates(day);
        for (hour, part) in Hour::each_in(day, span) {
            if !hour.has_spells_in(&part) {
                self = self.plus(day.sum(&rates, &part));
                continue;
            }
            let mut pieces = hour.pieces(part);
            while let Some(piece) = pieces.advance() {
                let [gain_mm] = piece.sums(day, [&rates], |kind, [rate]| [forced_gain(kind, rate)]);
                self = self.plus_piece(day, piece, &rates, gain_mm);
            }
        }
        self
    }

    /// This change, followed by a piece whose [`Piece::sums`] gave `gain_mm`. Without a spell the
    /// day's own sum is used. It rounds differently, and saved games rely on its exact result.
    pub fn plus_piece(self, day: &Day, piece: &Piece, rates: &Hourly, gain_mm: f32) -> Self {
        self.plus(if piece.has_spells() { gain_mm } else { day.sum(rates, &piece.span) })
    }

    /// The change over a whole day whose settings stay the same.
    pub fn of_whole_day(day: &Day) -> Self {
        if !day.spells.is_empty() {
            return Self::default().plus_part_of(day, day.span.clone());
        }
        hourly::each_sum(&gain_rates(day)).fold(Self::default(), Self::plus)
    }

    /// The water that is left of `mm`, if a share of this change counts.
    pub fn applied_to(self, mm: f32, share: f32) -> f32 {
        mm.max(-share * self.least_mm) + share * self.gain_mm
    }
}

/// Whether a day's outline shows that it leaves the snow as it is. That is so for most days, and
/// their hours then need not be worked out.
pub fn stays_the_same(model: &Model, part: &DayPart, has_snow: bool) -> bool {
    let celsius = temperature::reached(part.outlines.map(|it| it.celsius));
    let may_snow = part.outlines[1].shower.is_some() && snow_share(celsius.low) > 0.0;
    let may_melt = has_snow && celsius.high > 0.0;
    // Any spell may melt snow, but only a spell of snow adds some.
    let matters = |kind: Kind| has_snow || kind == Kind::Snow;
    !may_snow && !may_melt && !model.may_force(part, matters)
}

/// The snowfall minus the melting, in each hour of a day without its spells.
pub fn gain_rates(day: &Day) -> Hourly {
    std::array::from_fn(|hour| {
        let celsius = day.celsius[hour];
        day.mm_per_hour[hour] * snow_share(celsius) - MELT_MM_PER_DEGREE_HOUR * celsius.max(0.0)
    })
}

/// The gain in an hour under a whole spell, from the gain without it.
#[inline]
pub fn forced_gain(kind: Kind, natural: f32) -> f32 {
    match kind {
        Kind::Snow => forcing::mm_per_hour(kind),
        _ => natural.min(-MELT_MM_PER_DEGREE_HOUR * forcing::celsius(kind, 0.0)),
    }
}
