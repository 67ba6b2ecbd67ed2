//! The chances and means from which days are drawn, fitted so that they add up to a climate.

use std::array::from_fn;

use crate::climate_spec::{ClimateSpec, MONTH_DAYS, MONTHS};
use crate::maths::lerp;
use crate::random::{RandomBits, RandomStream};
use crate::temperature::{self, Extremes};
use crate::wet_days;

/// A little over the 1 mm that makes a day wet, so that rounding can't take a day below that.
pub const LEAST_WET_MM: f32 = 1.001;
/// The share of wet days in a month whose table has some rain but no wet days.
const RAREST_WET_SHARE: f32 = 0.005;
const MOST_WET_PERSISTENCE: f32 = 0.95;
/// A day's temperature depends on the random numbers of this many days.
pub const TEMPERATURE_MEMORY_DAYS: usize = 24;
const CALIBRATION_DAYS: usize = 400;

#[derive(Debug)]
pub struct Normals {
    pub wet_shares: [f32; MONTHS],
    /// The mean precipitation of a wet day.
    pub wet_day_mm: [f32; MONTHS],
    /// The chance of a wet day after a wet one, less that after a dry one.
    pub wet_persistence: f32,
    /// The weights of the days' random numbers in the last day's temperature, oldest first.
    anomaly_weights: [f32; TEMPERATURE_MEMORY_DAYS],
    /// The usual low at the middle of each month. `highs` has the usual high.
    lows: [f32; MONTHS],
    highs: [f32; MONTHS],
}

impl Normals {
    pub fn fitted_to(spec: &ClimateSpec) -> Self {
        let daily_mm: [f32; MONTHS] = from_fn(|month| spec.precipitation_mm[month] / MONTH_DAYS);
        let wanted_shares = wet_days::shares(spec);
        let wet_shares: [f32; MONTHS] = from_fn(|month| {
            let share = wanted_shares[month];
            (if share > 0.0 { share } else { RAREST_WET_SHARE }).min(daily_mm[month] / LEAST_WET_MM)
        });
        // Spells start on the share `wet * (1 - wet) * (1 - persistence)` of days.
        let chance_starts: f32 = wet_shares.iter().map(|wet| wet * (1.0 - wet)).sum();
        let starts = wet_shares.iter().sum::<f32>() / spec.wet_spell_days;
        let persistence = 1.0 - starts / chance_starts.max(1e-9);
        let mut normals = Self {
            wet_shares,
            wet_day_mm: from_fn(|month| daily_mm[month] / wet_shares[month].max(1e-9)),
            wet_persistence: persistence.clamp(0.0, MOST_WET_PERSISTENCE),
            anomaly_weights: anomaly_weights(spec),
            lows: [0.0; MONTHS],
            highs: [0.0; MONTHS],
        };
        let targets = normals.targets(spec);
        normals.lows = keeping_means(targets.map(|it| it.low));
        normals.highs = keeping_means(targets.map(|it| it.high));
        normals
    }

    /// The usual temperatures once a `share` of a month has gone.
    pub fn usual(&self, month: usize, share: f32) -> Extremes {
        let other = if share < 0.5 { month + MONTHS - 1 } else { month + 1 } % MONTHS;
        let at =
            |middles: &[f32; MONTHS]| lerp(middles[month], middles[other], (share - 0.5).abs());
        Extremes { low: at(&self.lows), high: at(&self.highs) }
    }

    /// How much warmer than usual a day is, from its random numbers and those before, oldest first.
    pub fn anomaly(&self, noise: &[f32]) -> f32 {
        // Four sums side by side, which a processor can do at once.
        let mut sums = [0.0; 4];
        let fours = self.anomaly_weights.as_chunks::<4>().0.iter().zip(noise.as_chunks::<4>().0);
        for (weights, noise) in fours {
            sums = from_fn(|lane| sums[lane] + weights[lane] * noise[lane]);
        }
        sums.iter().sum()
    }

    /// The low and the high to give each month's days. They are a little closer together than the
    /// table's, since a change in the weather from one day to the next widens a day's range.
    fn targets(&self, spec: &ClimateSpec) -> [Extremes; MONTHS] {
        let noise: [f32; CALIBRATION_DAYS + TEMPERATURE_MEMORY_DAYS + 1] =
            from_fn(|day| RandomBits::new(0, RandomStream::Temperature, day as i64).normal());
        let anomalies: [f32; CALIBRATION_DAYS + 2] = from_fn(|day| self.anomaly(&noise[day..]));
        let excess = |range: f32| {
            let mut sum = Extremes::default();
            for days in anomalies.windows(3) {
                let targets = from_fn(|day| Extremes { low: days[day], high: days[day] + range });
                let reached = temperature::reached(targets);
                sum.low += (reached.low - targets[1].low) / CALIBRATION_DAYS as f32;
                sum.high += (reached.high - targets[1].high) / CALIBRATION_DAYS as f32;
            }
            sum
        };
        from_fn(|month| {
            let wanted = Extremes { low: spec.low_celsius[month], high: spec.high_celsius[month] };
            (0..4).fold(wanted, |target, _| {
                let excess = excess(target.high - target.low);
                let (low, high) = (wanted.low - excess.low, wanted.high - excess.high);
                let middle = 0.5 * (low + high);
                Extremes { low: low.min(middle), high: high.max(middle) }
            })
        })
    }
}

/// A first-order autoregression, cut off so that any day can be worked out by itself.
fn anomaly_weights(spec: &ClimateSpec) -> [f32; TEMPERATURE_MEMORY_DAYS] {
    let means = spec.mean_celsius();
    let mean = |month: usize| means[month % MONTHS];
    let change = |month: usize| 0.5 * (mean(month + 2) - mean(month));
    // The turn of the seasons within a month is part of the spread.
    let seasonal = (0..MONTHS).map(|it| change(it) * change(it) / 12.0).sum::<f32>() / 12.0;
    let whole = spec.temperature_spread_celsius * spec.temperature_spread_celsius;
    let mut weights = [1.0; TEMPERATURE_MEMORY_DAYS];
    for day in (1..TEMPERATURE_MEMORY_DAYS).rev() {
        weights[day - 1] = weights[day] * spec.temperature_persistence;
    }
    let variance: f32 = weights.iter().map(|weight| weight * weight).sum();
    weights.map(|weight| weight * ((whole - seasonal).max(0.0) / variance).sqrt())
}

/// Values for the months' middles, such that straight lines between them have these means.
fn keeping_means(means: [f32; MONTHS]) -> [f32; MONTHS] {
    (0..6).fold(means, |middles, _| {
        let beside = |month: usize| middles[(month + 11) % MONTHS] + middles[(month + 1) % MONTHS];
        from_fn(|month| (8.0 * means[month] - beside(month)) / 6.0)
    })
}
