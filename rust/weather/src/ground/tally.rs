//! Adds up the rain and the snow as a day goes on.

use std::ops::Range;

use clock::Instant;

use super::snow::{self, SnowChange};
use crate::day::Day;
use crate::forcing;
use crate::hour::Hour;
use crate::hourly::Hourly;
use crate::kind::Kind;
use crate::maths::lerp;
use crate::temperature::snow_share;

/// A millimetre of rain wets all but `exp(-this)` of the ground.
const WETTING_PER_MM: f32 = 2.5;

/// What a day does to the ground in each hour, without its spells.
#[derive(Clone, Debug)]
pub struct Rates {
    rain_mm: Hourly,
    snow_gain_mm: Hourly,
}

impl Rates {
    pub fn of(day: &Day) -> Self {
        let rain_mm = |hour: usize| day.mm_per_hour[hour] * (1.0 - snow_share(day.celsius[hour]));
        Self { rain_mm: std::array::from_fn(rain_mm), snow_gain_mm: snow::gain_rates(day) }
    }
}

/// The state of the ground at one instant of a day.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The wetness of ground that was dry as yesterday began. This is the one that a game sees.
    wetness: f32,
    /// The wetness of ground that was dry as this day began. Tomorrow goes on from this one.
    wetness_since_midnight: f32,
    /// What this day has done to the snow so far.
    pub snow: SnowChange,
}

impl Totals {
    /// Turns the totals at the end of a day into those at the start of the next.
    pub fn for_next_day(self) -> Self {
        Self { wetness: self.wetness_since_midnight, ..Self::default() }
    }
}

/// The sums over a stretch of one hour in which the settings stay the same.
///
/// It keeps the sums of the pieces that it has been through, so a later instant costs only the
/// pieces since then. The additions and their order are the same either way, and so are the
/// results.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// The start of the hour, or a later instant at which the settings changed.
    pub start: Instant,
    pub at_start: Totals,
    /// The end of the last whole piece in `rain_mm` and `snow`.
    summed_until: Instant,
    rain_mm: f32,
    snow: SnowChange,
}

impl Tally {
    pub fn new(start: Instant, at_start: Totals) -> Self {
        Self { start, at_start, summed_until: start, rain_mm: 0.0, snow: at_start.snow }
    }

    /// The wetness at an instant, and what the day has done to the snow by then.
    pub fn read(
        &mut self,
        day: &Day,
        hour: &Hour,
        rates: &Rates,
        instant: Instant,
    ) -> (f32, SnowChange) {
        let (rain_mm, snow) = self.sums_until(day, hour, rates, instant);
        (wetted(self.at_start.wetness, rain_mm, day, hour, self.start..instant), snow)
    }

    /// The totals at the `end` of the stretch.
    pub fn finish(mut self, day: &Day, hour: &Hour, rates: &Rates, end: Instant) -> Totals {
        let (rain_mm, snow) = self.sums_until(day, hour, rates, end);
        let [wetness, wetness_since_midnight] =
            [self.at_start.wetness, self.at_start.wetness_since_midnight]
                .map(|before| wetted(before, rain_mm, day, hour, self.start..end));
        Totals { wetness, wetness_since_midnight, snow }
    }

    /// The rain since `start`, and the change to the snow since midnight.
    fn sums_until(
        &mut self,
        day: &Day,
        hour: &Hour,
        rates: &Rates,
        instant: Instant,
    ) -> (f32, SnowChange) {
        let span = self.start..instant;
        if !hour.has_spells_in(&span) {
            let snow = self.at_start.snow.plus(day.sum(&rates.snow_gain_mm, &span));
            return (day.sum(&rates.rain_mm, &span), snow);
        }
        if instant < self.summed_until {
            *self = Self::new(self.start, self.at_start);
        }
        let forced = |kind, [_, gain]: [f32; 2]| {
            let rain = if kind == Kind::Snow { 0.0 } else { forcing::mm_per_hour(kind) };
            [rain, snow::forced_gain(kind, gain)]
        };
        let (mut rain_mm, mut snow) = (self.rain_mm, self.snow);
        let mut pieces = hour.pieces(self.summed_until..instant);
        while let Some(piece) = pieces.advance() {
            // The last piece is cut short at `instant`, so it is never kept.
            (self.summed_until, self.rain_mm, self.snow) = (piece.span.start, rain_mm, snow);
            let [rain, gain] = piece.sums(day, [&rates.rain_mm, &rates.snow_gain_mm], forced);
            rain_mm += rain;
            snow = snow.plus_piece(day, piece, &rates.snow_gain_mm, gain);
        }
        (rain_mm, snow)
    }
}

/// The wetness at the end of part of an hour, from that at its start and the rain in it.
fn wetted(wetness: f32, rain_mm: f32, day: &Day, hour: &Hour, span: Range<Instant>) -> f32 {
    let wetting = WETTING_PER_MM * rain_mm;
    if wetness + wetting == 0.0 {
        return wetness;
    }
    let drying_per_hour = 0.3 + 0.012 * day.celsius[hour.index].clamp(0.0, 40.0);
    let change = wetting + drying_per_hour * (day.hour_of(span.end) - day.hour_of(span.start));
    if change <= 0.0 { wetness } else { lerp(wetting / change, wetness, libm::expf(-change)) }
}
