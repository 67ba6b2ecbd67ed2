//! A climate's figures, and their limits.

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use clock::{Refusal, require_within};

use crate::hemisphere::Hemisphere;

pub(crate) const MONTHS: usize = 12;
/// A twelfth of Earth's year.
pub(crate) const MONTH_DAYS: f32 = 30.437;
const CELSIUS: RangeInclusive<f32> = -273.0..=1000.0;

/// A climate as its author gives it. Each list is for January to December.
///
/// ```
/// let mut spec = weather::ClimateSpec::example();
/// spec.low_celsius[2] = 40.0;
/// let message = weather::Climate::new(spec).unwrap_err().message;
/// assert_eq!(message, "low_celsius[2] must be at most high_celsius[2], which is 18, not 40.0");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the DayNightClimate property of the same name")]
pub struct ClimateSpec {
    pub high_celsius: Vec<f32>,
    pub low_celsius: Vec<f32>,
    pub precipitation_mm: Vec<f32>,
    pub wet_day_shares: Vec<f32>,
    pub wet_spell_days: f32,
    pub temperature_spread_celsius: f32,
    pub temperature_persistence: f32,
    pub wind_metres_per_second: f32,
    pub wind_from_degrees: f32,
    pub fog_day_share: f32,
    pub storm_share: f32,
    pub hemisphere: Hemisphere,
}

impl ClimateSpec {
    /// A mild climate with no seasons.
    pub fn example() -> Self {
        Self {
            high_celsius: vec![18.0; MONTHS],
            low_celsius: vec![9.0; MONTHS],
            precipitation_mm: vec![70.0; MONTHS],
            wet_day_shares: vec![0.3; MONTHS],
            wet_spell_days: 2.0,
            temperature_spread_celsius: 3.0,
            temperature_persistence: 0.7,
            wind_metres_per_second: 4.0,
            wind_from_degrees: 270.0,
            fog_day_share: 0.1,
            storm_share: 0.2,
            hemisphere: Hemisphere::Automatic,
        }
    }

    /// The mean of each month's high and low. The spec must be valid.
    pub(crate) fn mean_celsius(&self) -> [f32; MONTHS] {
        std::array::from_fn(|month| 0.5 * (self.low_celsius[month] + self.high_celsius[month]))
    }

    /// Equal specs have the same hash.
    pub(crate) fn figures_hash(&self) -> u64 {
        let rows =
            [&self.high_celsius, &self.low_celsius, &self.precipitation_mm, &self.wet_day_shares];
        let mut hasher = DefaultHasher::new();
        for value in rows.into_iter().flatten().copied().chain(self.single_figures().map(|it| it.1))
        {
            // Adding 0 turns -0 into 0, which is equal to it.
            hasher.write_u32((value + 0.0).to_bits());
        }
        hasher.write_u8(self.hemisphere as u8);
        hasher.finish()
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_row("high_celsius", &self.high_celsius, CELSIUS)?;
        check_row("low_celsius", &self.low_celsius, CELSIUS)?;
        check_row("precipitation_mm", &self.precipitation_mm, 0.0..=10_000.0)?;
        check_wet_day_shares(&self.wet_day_shares)?;
        for (month, (low, high)) in self.low_celsius.iter().zip(&self.high_celsius).enumerate() {
            if low > high {
                let allowed = format!("at most high_celsius[{month}], which is {high}");
                return Err(Refusal::argument(&format!("low_celsius[{month}]"), allowed, low));
            }
        }
        for (name, value, range) in self.single_figures() {
            require_within(name, value, range)?;
        }
        Ok(())
    }

    /// The figures that are the same all year, each with its name and its limits.
    fn single_figures(&self) -> [(&str, f32, RangeInclusive<f32>); 7] {
        [
            ("wet_spell_days", self.wet_spell_days, 1.0..=100.0),
            ("temperature_spread_celsius", self.temperature_spread_celsius, 0.0..=30.0),
            ("temperature_persistence", self.temperature_persistence, 0.0..=0.95),
            ("wind_metres_per_second", self.wind_metres_per_second, 0.0..=50.0),
            ("wind_from_degrees", self.wind_from_degrees, 0.0..=360.0),
            ("fog_day_share", self.fog_day_share, 0.0..=1.0),
            ("storm_share", self.storm_share, 0.0..=1.0),
        ]
    }
}

fn check_row(name: &str, values: &[f32], range: RangeInclusive<f32>) -> Result<(), Refusal> {
    if values.len() != MONTHS {
        let refusal = Refusal::argument(name, "a list of 12 months", values.len());
        return Err(match values.len() {
            13 => with_advice(refusal, "Leave out the column for the whole year"),
            _ => refusal,
        });
    }
    for (month, value) in values.iter().enumerate() {
        require_within(&format!("{name}[{month}]"), *value, range.clone())?;
    }
    Ok(())
}

/// The row may be empty. Atlases give it as counts of days.
fn check_wet_day_shares(shares: &[f32]) -> Result<(), Refusal> {
    if shares.is_empty() {
        return Ok(());
    }
    let are_up_to =
        |most: f32| shares.len() == MONTHS && shares.iter().all(|it| (0.0..=most).contains(it));
    check_row("wet_day_shares", shares, 0.0..=1.0).map_err(|refusal| {
        if are_up_to(31.0) {
            with_advice(refusal, "If these are counts of days, divide them by 30.4")
        } else if are_up_to(100.0) {
            with_advice(refusal, "If these are percentages, divide them by 100")
        } else {
            refusal
        }
    })
}

fn with_advice(refusal: Refusal, advice: &str) -> Refusal {
    Refusal::new(refusal.cause, format!("{refusal}. {advice}"))
}
