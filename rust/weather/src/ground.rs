//! How wet the ground is, and how deep its snow.
//!
//! Each depends on a fixed number of earlier days, so that any date takes as long as any other.

use std::array::from_fn;
use std::ops::Range;

use clock::{Instant, Span};

use crate::day::Day;
use crate::forcing;
use crate::hour::Hour;
use crate::hourly::{HOURS, Hourly};
use crate::kind::Kind;
use crate::maths::lerp;
use crate::model::Model;
use crate::outline::{MOST_DAYS, Outline};
use crate::settings::Change;
use crate::temperature::{self, snow_share};

/// Snow that never melts settles and evaporates over this many days.
const SNOW_MEMORY_DAYS: usize = MOST_DAYS - 4;
const MELT_MM_PER_DEGREE_HOUR: f32 = 0.17;
/// A millimetre of rain wets all but `exp(-this)` of the ground.
const WETTING_PER_MM: f32 = 2.5;
/// Less than this counts as dry, so that the ground gets quite dry.
const DAMP: f32 = 0.04;

/// The ground from some instant of a day to its end, while the settings stay the same.
#[derive(Clone, Debug)]
pub struct Ground {
    start: Instant,
    /// At the start of each hour, or at `start` if that is later.
    wetness: [f32; HOURS],
    rain_mm_per_hour: Hourly,
    /// The water in the snow of earlier days, at this day's start and at its end.
    old_snow_mm: [f32; 2],
    snow_gain_mm_per_hour: Hourly,
    /// From midnight up to the instants of `wetness`.
    snow_changes: [SnowChange; HOURS],
}

/// What a stretch of time does to the water in the snow.
#[derive(Clone, Copy, Debug, Default)]
struct SnowChange {
    /// Snowfall less melting.
    gain_mm: f32,
    /// The least that this has been. Bare ground can't melt, so what falls after that lies.
    least_mm: f32,
}

impl SnowChange {
    fn then(self, gain_mm: f32) -> Self {
        let gain_mm = self.gain_mm + gain_mm;
        Self { gain_mm, least_mm: if gain_mm < self.least_mm { gain_mm } else { self.least_mm } }
    }

    fn through_hour(self, day: &Day, hour: &Hour, rates: &Hourly, span: Range<Instant>) -> Self {
        let gains = hour.smooth_pieces(span).map(|it| hour.sum(day, rates, it, forced_snow_gain));
        gains.fold(self, Self::then)
    }

    fn through(self, day: &Day, span: Range<Instant>) -> Self {
        let rates = snow_gain_rates(day);
        Hour::each_in(day, span)
            .fold(self, |so_far, (hour, part)| so_far.through_hour(day, &hour, &rates, part))
    }

    /// The water that is left of `mm`, if a share of this change counts.
    fn applied_to(self, mm: f32, share: f32) -> f32 {
        mm.max(-share * self.least_mm) + share * self.gain_mm
    }
}

impl Ground {
    /// `today` must have the settings that hold from `start`.
    pub fn of(model: &Model, today: &Day, start: Instant) -> Self {
        let (mut wetness, mut snow) = (0.0, SnowChange::default());
        for (day, part) in model.days(model.span_of(today.index - 1).start..start) {
            let rates = rain_rates(&day);
            wetness = Hour::each_in(&day, part.clone())
                .fold(wetness, |before, (hour, part)| wetted(&day, &hour, &rates, before, part));
            if day.index == today.index {
                snow = snow.through(&day, part);
            }
        }
        let mut ground = Self {
            start,
            wetness: [0.0; HOURS],
            rain_mm_per_hour: rain_rates(today),
            old_snow_mm: old_snow_mm(model, today.index),
            snow_gain_mm_per_hour: snow_gain_rates(today),
            snow_changes: [SnowChange::default(); HOURS],
        };
        for (hour, part) in Hour::each_in(today, start..today.span.end) {
            (ground.wetness[hour.index], ground.snow_changes[hour.index]) = (wetness, snow);
            wetness = wetted(today, &hour, &ground.rain_mm_per_hour, wetness, part.clone());
            snow = snow.through_hour(today, &hour, &ground.snow_gain_mm_per_hour, part);
        }
        ground
    }

    /// From 0 to 1.
    pub fn wetness(&self, day: &Day, hour: &Hour, instant: Instant) -> f32 {
        let span = hour.span.start.max(self.start)..instant;
        let wetness = wetted(day, hour, &self.rain_mm_per_hour, self.wetness[hour.index], span);
        ((wetness - DAMP) / (1.0 - 2.0 * DAMP)).clamp(0.0, 1.0)
    }

    pub fn snow_depth_metres(&self, day: &Day, hour: &Hour, instant: Instant) -> f32 {
        let [at_start, at_end] = self.old_snow_mm;
        let old_mm = lerp(at_start, at_end, day.hour_of(instant) / HOURS as f32);
        let (rates, span) = (&self.snow_gain_mm_per_hour, hour.span.start.max(self.start)..instant);
        let change = self.snow_changes[hour.index].through_hour(day, hour, rates, span);
        let mm = change.applied_to(old_mm, 1.0);
        // Fresh snow is ten times as deep as its water, and deep snow packs down.
        0.01 * mm / (1.0 + mm / 40.0).sqrt()
    }
}

/// The water in the snow of the days before one, at that day's start and at its end.
fn old_snow_mm(model: &Model, today: i64) -> [f32; 2] {
    let first_day = today - SNOW_MEMORY_DAYS as i64;
    let span = model.span_of(first_day).start..model.span_of(today).start;
    let (mut mm, mut days_change) = ([0.0_f32; 2], SnowChange::default());
    let mut outlines = [Outline::default(); SNOW_MEMORY_DAYS + 2];
    for (change, stretch) in model.plan.stretches(span) {
        let [first, last] =
            [stretch.start, stretch.end - Span::MICROSECOND].map(|it| model.year.read(it).0);
        // Each day needs the outlines of the days on either side.
        model.source(change).draw(first - 1, &mut outlines[..(last - first + 3) as usize]);
        for (index, part) in model.day_parts(stretch) {
            let around = from_fn(|offset| outlines[(index - first) as usize + offset]);
            let whole = model.span_of(index);
            days_change = match part == whole {
                true => days_snow_change(model, change, index, around, mm != [0.0; 2]),
                false => days_change.through(&model.day_from(change, index, around), part.clone()),
            };
            if part.end == whole.end {
                let (days_change, place) = (std::mem::take(&mut days_change), index - first_day);
                let kept =
                    [place + 1, place].map(|days_left| days_left as f32 / SNOW_MEMORY_DAYS as f32);
                mm = from_fn(|end| days_change.applied_to(mm[end], kept[end]));
            }
        }
    }
    mm
}

/// Most days can be seen to change nothing without working out their hours.
fn days_snow_change(
    model: &Model,
    change: &Change,
    index: i64,
    outlines: [Outline; 3],
    has_snow: bool,
) -> SnowChange {
    let (none, celsius) =
        (SnowChange::default(), temperature::reached(outlines.map(|it| it.celsius)));
    let may_snow = outlines[1].shower.is_some() && snow_share(celsius.low) > 0.0;
    if !(may_snow || has_snow && celsius.high > 0.0) && model.is_natural(change, index) {
        return none;
    }
    let day = model.day_from(change, index, outlines);
    if !day.spells.is_empty() {
        return none.through(&day, day.span.clone());
    }
    let rates = snow_gain_rates(&day);
    rates.windows(2).map(|ends| 0.5 * (ends[0] + ends[1])).fold(none, SnowChange::then)
}

/// Snowfall less melting.
fn snow_gain_rates(day: &Day) -> Hourly {
    from_fn(|hour| {
        let celsius = day.celsius[hour];
        day.mm_per_hour[hour] * snow_share(celsius) - MELT_MM_PER_DEGREE_HOUR * celsius.max(0.0)
    })
}

fn forced_snow_gain(kind: Kind, natural: f32) -> f32 {
    match kind {
        Kind::Snow => forcing::mm_per_hour(kind),
        _ => natural.min(-MELT_MM_PER_DEGREE_HOUR * forcing::celsius(kind, 0.0)),
    }
}

fn rain_rates(day: &Day) -> Hourly {
    from_fn(|hour| day.mm_per_hour[hour] * (1.0 - snow_share(day.celsius[hour])))
}

/// The wetness at the end of part of an hour, from that at its start.
fn wetted(day: &Day, hour: &Hour, rates: &Hourly, wetness: f32, span: Range<Instant>) -> f32 {
    let forced = |kind, _| if kind == Kind::Snow { 0.0 } else { forcing::mm_per_hour(kind) };
    let wetting = WETTING_PER_MM * hour.sum(day, rates, span.clone(), forced);
    let drying_per_hour = 0.3 + 0.012 * day.celsius[hour.index].clamp(0.0, 40.0);
    let hours = day.hour_of(span.end) - day.hour_of(span.start);
    let change = wetting + drying_per_hour * hours;
    if change <= 0.0 || wetness + wetting == 0.0 {
        return wetness;
    }
    lerp(wetting / change, wetness, libm::expf(-change))
}
