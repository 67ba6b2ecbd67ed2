//! The shares of wet days for a table that has none.

use std::array::from_fn;
use std::ops::RangeInclusive;

use crate::climate_spec::{ClimateSpec, MONTH_DAYS, MONTHS};
use crate::temperate::WET_DAY_SHARES as DEFAULT_SHARES;

/// The default row fits any rain that it spreads into days of this size.
const USUAL_WET_DAY_MM: RangeInclusive<f32> = 2.5..=16.0;

/// Whether the author has filled in the row. One who has left the default row alone has not.
pub fn are_given(spec: &ClimateSpec) -> bool {
    !spec.wet_day_shares.is_empty() && spec.wet_day_shares != DEFAULT_SHARES
}

/// The author's shares, or else ones that fit the rain.
pub fn shares(spec: &ClimateSpec) -> [f32; MONTHS] {
    let fits = |(mm, share): (&f32, &f32)| {
        *mm == 0.0 || USUAL_WET_DAY_MM.contains(&(mm / (share * MONTH_DAYS)))
    };
    let is_default_fitting = !spec.wet_day_shares.is_empty()
        && spec.precipitation_mm.iter().zip(&DEFAULT_SHARES).all(fits);
    if are_given(spec) || is_default_fitting {
        return from_fn(|month| spec.wet_day_shares[month]);
    }
    let mean_celsius = spec.mean_celsius();
    from_fn(|month| estimate(spec.precipitation_mm[month], mean_celsius[month]))
}

/// Showers fall on random days, and each is heavier in a warm or a wet month.
fn estimate(month_mm: f32, mean_celsius: f32) -> f32 {
    let shower_mm = 4.5 * libm::expf(0.03 * mean_celsius.clamp(-30.0, 35.0)) + month_mm / 60.0;
    1.0 - libm::expf(-month_mm / (shower_mm * MONTH_DAYS))
}
