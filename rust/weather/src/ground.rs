//! How wet the ground is, and how deep its snow.
//!
//! Each depends on a fixed number of earlier days, so that any date takes as long as any other.

use std::array::from_fn;
use std::ops::Range;

use clock::Instant;

use crate::day::Day;
use crate::forcing;
use crate::hourly::{HOURS, Hourly};
use crate::kind::Kind;
use crate::maths::lerp;
use crate::model::Model;
use crate::outline::{MOST_DAYS, Outline};
use crate::temperature::{self, snow_share};

/// Snow that never melts settles and evaporates over this many days.
const SNOW_MEMORY_DAYS: usize = MOST_DAYS - 4;
const MELT_MM_PER_DEGREE_HOUR: f32 = 0.17;
/// A millimetre of rain wets all but `exp(-this)` of the ground.
const WETTING_PER_MM: f32 = 2.5;
/// Less than this counts as dry, so that the ground gets quite dry.
const DAMP: f32 = 0.04;

/// The ground through one day.
#[derive(Clone, Debug)]
pub struct Ground {
    wetness: Hourly,
    rain_mm_per_hour: Hourly,
    /// The water in the snow of earlier days, at this day's start and at its end.
    old_snow_mm: [f32; 2],
    snow_gain_mm_per_hour: Hourly,
    /// Up to the start of each hour.
    snow_changes: [SnowChange; HOURS + 1],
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

    fn through(
        mut self,
        model: &Model,
        day: &Day,
        rates: &Hourly,
        mut span: Range<Instant>,
    ) -> Self {
        while !span.is_empty() {
            let until = model.smooth_piece(day, span.start).end.min(span.end);
            self = self.then(model.sum(day, rates, span.start..until, forced_snow_gain));
            span.start = until;
        }
        self
    }

    /// The water that is left of `mm`, if a share of this change counts.
    fn applied_to(self, mm: f32, share: f32) -> f32 {
        mm.max(-share * self.least_mm) + share * self.gain_mm
    }
}

impl Ground {
    pub fn of(model: &Model, today: &Day) -> Self {
        // From the day before the oldest snow to today.
        let mut outlines = [Outline::default(); SNOW_MEMORY_DAYS + 2];
        let first_day = today.index - SNOW_MEMORY_DAYS as i64;
        model.source.draw(first_day - 1, &mut outlines);
        let around = |day: usize| from_fn(|offset| outlines[day + offset]);
        let mut old_snow_mm = [0.0_f32; 2];
        for (day, index) in (first_day..today.index).enumerate() {
            let change = days_snow_change(model, index, around(day), old_snow_mm != [0.0; 2]);
            let kept = [day + 1, day].map(|days_left| days_left as f32 / SNOW_MEMORY_DAYS as f32);
            old_snow_mm = from_fn(|end| change.applied_to(old_snow_mm[end], kept[end]));
        }
        let yesterday = model.day_from(today.index - 1, around(SNOW_MEMORY_DAYS - 1));
        let last_night = hourly_wetness(model, &yesterday, 0.0)[HOURS];
        let (snow_gain_mm_per_hour, mut snow_changes) =
            (snow_gain_rates(today), [SnowChange::default(); HOURS + 1]);
        for hour in 0..HOURS {
            let span = today.instant_of(hour)..today.instant_of(hour + 1);
            snow_changes[hour + 1] =
                snow_changes[hour].through(model, today, &snow_gain_mm_per_hour, span);
        }
        Self {
            wetness: hourly_wetness(model, today, last_night),
            rain_mm_per_hour: rain_rates(today),
            old_snow_mm,
            snow_gain_mm_per_hour,
            snow_changes,
        }
    }

    /// From 0 to 1.
    pub fn wetness(&self, model: &Model, day: &Day, instant: Instant) -> f32 {
        let hour = day.whole_hour_of(instant);
        let wetness =
            wetted(model, day, &self.rain_mm_per_hour, (hour, self.wetness[hour]), instant);
        ((wetness - DAMP) / (1.0 - 2.0 * DAMP)).clamp(0.0, 1.0)
    }

    pub fn snow_depth_metres(&self, model: &Model, day: &Day, instant: Instant) -> f32 {
        let [at_start, at_end] = self.old_snow_mm;
        let old_mm = lerp(at_start, at_end, day.hour_of(instant) / HOURS as f32);
        let hour = day.whole_hour_of(instant);
        let (rates, span) = (&self.snow_gain_mm_per_hour, day.instant_of(hour)..instant);
        let mm = self.snow_changes[hour].through(model, day, rates, span).applied_to(old_mm, 1.0);
        // Fresh snow is ten times as deep as its water, and deep snow packs down.
        0.01 * mm / (1.0 + mm / 40.0).sqrt()
    }
}

/// Most days can be seen to change nothing without working out their hours.
fn days_snow_change(
    model: &Model,
    index: i64,
    outlines: [Outline; 3],
    has_snow: bool,
) -> SnowChange {
    let (has_spells, none) = (model.has_spells_in(&model.span_of(index)), SnowChange::default());
    if model.fixed_kind.is_none() && !has_spells {
        let celsius = temperature::reached(outlines.map(|it| it.celsius));
        let may_snow = outlines[1].shower.is_some() && snow_share(celsius.low) > 0.0;
        if !(may_snow || has_snow && celsius.high > 0.0) {
            return none;
        }
    }
    let day = model.day_from(index, outlines);
    let rates = snow_gain_rates(&day);
    match has_spells {
        true => none.through(model, &day, &rates, day.span.clone()),
        false => {
            rates.windows(2).map(|ends| 0.5 * (ends[0] + ends[1])).fold(none, SnowChange::then)
        }
    }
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

fn hourly_wetness(model: &Model, day: &Day, at_start: f32) -> Hourly {
    let (mut wetness, rates) = ([at_start; HOURS + 1], rain_rates(day));
    for hour in 0..HOURS {
        wetness[hour + 1] =
            wetted(model, day, &rates, (hour, wetness[hour]), day.instant_of(hour + 1));
    }
    wetness
}

/// The wetness at an instant, from that at the start of its hour.
fn wetted(
    model: &Model,
    day: &Day,
    rates: &Hourly,
    (hour, wetness): (usize, f32),
    until: Instant,
) -> f32 {
    let forced = |kind, _| if kind == Kind::Snow { 0.0 } else { forcing::mm_per_hour(kind) };
    let wetting = WETTING_PER_MM * model.sum(day, rates, day.instant_of(hour)..until, forced);
    let drying_per_hour = 0.3 + 0.012 * day.celsius[hour].clamp(0.0, 40.0);
    let change = wetting + drying_per_hour * (day.hour_of(until) - hour as f32).max(0.0);
    if change <= 0.0 || wetness + wetting == 0.0 {
        return wetness;
    }
    lerp(wetting / change, wetness, libm::expf(-change))
}
