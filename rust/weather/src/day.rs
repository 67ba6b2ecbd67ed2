//! One day's weather from moment to moment.

use std::ops::Range;

use clock::{Instant, Span};

use crate::air::Air;
use crate::forcing;
use crate::hourly::{self, HOURS, Hourly};
use crate::kind::Kind;
use crate::maths::{lerp, smoothstep};
use crate::outline::{Outline, Shower};
use crate::spell::{JoinedSpell, ShortList};
use crate::temperature;

/// Rain through midnight swells for this many hours before it, and fades as long after it.
const OVERNIGHT_HOURS: usize = 4;

#[derive(Clone, Debug)]
pub struct Day {
    pub index: i64,
    pub span: Range<Instant>,
    /// Yesterday, today and tomorrow.
    outlines: [Outline; 3],
    /// This and `mm_per_hour` include the effect of a fixed kind, but not that of the spells.
    pub celsius: Hourly,
    pub mm_per_hour: Hourly,
    fixed_kind: Option<Kind>,
    /// The spells that act on this day. Each lies over those before it.
    pub spells: ShortList<JoinedSpell>,
}

impl Day {
    pub fn new(
        index: i64,
        span: Range<Instant>,
        outlines: [Outline; 3],
        fixed_kind: Option<Kind>,
        spells: ShortList<JoinedSpell>,
    ) -> Self {
        let mut celsius = temperature::hourly(outlines.map(|it| it.celsius));
        let mm_per_hour = match fixed_kind {
            Some(kind) => {
                celsius = celsius.map(|natural| forcing::celsius(kind, natural));
                [forcing::mm_per_hour(kind); HOURS + 1]
            }
            None => hourly_precipitation(outlines.map(|it| it.shower)),
        };
        Self { index, span, outlines, celsius, mm_per_hour, fixed_kind, spells }
    }

    pub fn hour_of(&self, instant: Instant) -> f32 {
        ((instant - self.span.start).in_units_of(self.length()) * HOURS as f64) as f32
    }

    pub fn whole_hour_of(&self, instant: Instant) -> usize {
        ((instant - self.span.start).0 * HOURS as i64 / self.length().0) as usize
    }

    /// The first instant of an hour.
    pub fn instant_of(&self, hour: usize) -> Instant {
        self.span.start + Span((self.length().0 as u64 * hour as u64).div_ceil(HOURS as u64) as i64)
    }

    pub fn length(&self) -> Span {
        self.span.end - self.span.start
    }

    /// What a rate for each hour adds up to over part of the day.
    pub fn sum(&self, rates: &Hourly, span: &Range<Instant>) -> f32 {
        hourly::sum(rates, self.hour_of(span.start), self.hour_of(span.end))
    }

    /// The air with the fixed kind, under these spells from the lowest up.
    pub fn air_under<'a>(
        &self,
        spells: impl Iterator<Item = &'a JoinedSpell>,
        instant: Instant,
    ) -> Air {
        let natural = self.natural_air(self.hour_of(instant));
        let fixed = self.fixed_kind.map_or(natural, |kind| forcing::apply(natural, kind, 1.0));
        spells.fold(fixed, |air, it| forcing::apply(air, it.spell.kind, it.spell.weight(instant)))
    }

    fn natural_air(&self, hour: f32) -> Air {
        let [_, today, tomorrow] = &self.outlines;
        let (mut front, mut storm) = (0.0_f32, 0.0_f32);
        for (day, outline) in self.outlines.iter().enumerate() {
            let Some(shower) = &outline.shower else { continue };
            let hour = hour + (1.0 - day as f32) * HOURS as f32;
            let near = |from: f32, until: f32, lead: f32, lag: f32| {
                if hour <= from - lead || hour >= until + lag {
                    return 0.0;
                }
                smoothstep(from - lead, from, hour) * smoothstep(until + lag, until, hour)
            };
            let (from, until) = (shower.from_hour.into(), shower.until_hour.into());
            let lead = if shower.is_storm { 1.5 } else { 6.0 };
            front = front.max(near(from, until, lead, if shower.clears_fast { 0.8 } else { 4.0 }));
            if shower.is_storm {
                storm = storm.max(near(from - 1.0, until, 3.0, 3.0));
            }
            if overnight_rate(outline.shower, self.outlines.get(day + 1).and_then(|it| it.shower))
                > 0.0
            {
                let [from, until] = [HOURS - OVERNIGHT_HOURS, HOURS + OVERNIGHT_HOURS];
                front = front.max(near(from as f32, until as f32, 5.0, 3.0));
            }
        }
        let fair_cover = match hour < 12.0 {
            true => lerp(today.covers[0], today.covers[1], smoothstep(0.0, 12.0, hour)),
            false => lerp(today.covers[1], tomorrow.covers[0], smoothstep(12.0, 24.0, hour)),
        };
        let morning = || smoothstep(0.5, 5.0, hour) * smoothstep(11.5, 7.0, hour);
        Air {
            celsius: hourly::at(&self.celsius, hour),
            mm_per_hour: hourly::at(&self.mm_per_hour, hour),
            // A storm draws the air up from round it, which clears the smaller clouds.
            cover: lerp(lerp(fair_cover, fair_cover.min(0.2), storm), 1.0, front),
            front,
            storm,
            fog: if today.fog > 0.0 { today.fog * morning() * (1.0 - front) } else { 0.0 },
        }
    }
}

/// The rate at the midnight between two days.
fn overnight_rate(evening: Option<Shower>, morning: Option<Shower>) -> f32 {
    let both = evening.zip(morning).filter(|(evening, _)| evening.rains_overnight);
    both.map_or(0.0, |(evening, morning)| evening.mm.min(morning.mm) / 8.0)
}

/// Rates that add up to today's whole amount.
fn hourly_precipitation([before, today, after]: [Option<Shower>; 3]) -> Hourly {
    let mut rates = [0.0; HOURS + 1];
    let Some(shower) = today else { return rates };
    let (from, until) = (usize::from(shower.from_hour), usize::from(shower.until_hour));
    let (random, mut sum) = (shower.bits.with(0).coarse_shares(), 0.0);
    for hour in from + 1..until {
        rates[hour] = ((hour - from) * (until - hour)) as f32 * (0.4 + random[hour % random.len()]);
        sum += rates[hour];
    }
    let (first, last) = (overnight_rate(before, today), overnight_rate(today, after));
    let scale = (shower.mm - (first + last) * OVERNIGHT_HOURS as f32 / 2.0) / sum;
    for rate in &mut rates {
        *rate *= scale;
    }
    for hour in 0..OVERNIGHT_HOURS {
        let share = 1.0 - hour as f32 / OVERNIGHT_HOURS as f32;
        rates[hour] += first * share;
        rates[HOURS - hour] += last * share;
    }
    rates
}
