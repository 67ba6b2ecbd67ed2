//! Notices a table that seems to be in Fahrenheit or in inches.
//!
//! Such figures could also be those of an alien world, so they are warned of and not refused.

use std::ops::RangeInclusive;

use crate::climate_spec::{ClimateSpec, MONTH_DAYS, MONTHS};
use crate::wet_days;

/// No month on Earth has a mean high or a mean low above these, in Celsius.
const HOTTEST_HIGH: f32 = 55.0;
const HOTTEST_LOW: f32 = 36.0;
/// In Fahrenheit, all of Earth's months are within this range.
const FAHRENHEIT_ON_EARTH: RangeInclusive<f32> = -110.0..=130.0;
/// Coastal deserts list a few days of drizzle, which prove nothing about the unit.
const FEWEST_TELLING_WET_DAYS: f32 = 25.0;
/// A mean wet day has at least 2.5 mm on Earth, and seldom more than this many inches.
const MOST_INCHES_A_WET_DAY: f32 = 1.5;
/// The year's totals of most places that are not deserts.
const USUAL_YEAR_INCHES: RangeInclusive<f32> = 18.0..=100.0;

/// A sentence for each unit that seems to be wrong. `spec` must be valid.
pub fn warnings(spec: &ClimateSpec) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_fahrenheit = seems_fahrenheit(spec);
    if is_fahrenheit {
        warnings.push(format!(
            "The temperatures seem to be in Fahrenheit, since they reach {}. For high_celsius and \
             low_celsius, subtract 32 and divide by 1.8.",
            most(&spec.high_celsius)
        ));
    }
    if seems_inches(spec, is_fahrenheit) {
        warnings.push(format!(
            "precipitation_mm seems to be in inches, since a year has only {:.0}. Multiply it by \
             25.4.",
            spec.precipitation_mm.iter().sum::<f32>()
        ));
    }
    warnings
}

fn seems_fahrenheit(spec: &ClimateSpec) -> bool {
    let mut all = spec.high_celsius.iter().chain(&spec.low_celsius);
    (most(&spec.high_celsius) > HOTTEST_HIGH || most(&spec.low_celsius) > HOTTEST_LOW)
        && all.all(|it| FAHRENHEIT_ON_EARTH.contains(it))
}

fn seems_inches(spec: &ClimateSpec, is_fahrenheit: bool) -> bool {
    let rain = &spec.precipitation_mm;
    // No atlas has twelve equal months.
    if least(rain) == most(rain) {
        return false;
    }
    let year: f32 = rain.iter().sum();
    if wet_days::are_given(spec) {
        let days = spec.wet_day_shares.iter().sum::<f32>() * MONTH_DAYS;
        return days >= FEWEST_TELLING_WET_DAYS && year < days * MOST_INCHES_A_WET_DAY;
    }
    match is_fahrenheit {
        true => year <= *USUAL_YEAR_INCHES.end(),
        false => USUAL_YEAR_INCHES.contains(&year) && least(rain) > 0.0 && !is_like_desert(spec),
    }
}

/// Deserts are very hot or very cold, or their dry air cools a lot at night.
fn is_like_desert(spec: &ClimateSpec) -> bool {
    let ranges = spec.high_celsius.iter().zip(&spec.low_celsius).map(|(high, low)| high - low);
    most(&spec.high_celsius) > 34.0
        || least(&spec.low_celsius) < -25.0
        || ranges.sum::<f32>() / MONTHS as f32 > 13.0
}

fn most(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

fn least(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MAX, f32::min)
}
