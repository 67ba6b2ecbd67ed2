//! The climate of a game that has chosen none.

use crate::climate_spec::{ClimateSpec, MONTHS};
use crate::hemisphere::Hemisphere;

pub(crate) const WET_DAY_SHARES: [f32; MONTHS] =
    [0.32, 0.3, 0.3, 0.3, 0.33, 0.32, 0.3, 0.28, 0.26, 0.27, 0.31, 0.34];

impl ClimateSpec {
    /// The figures of a new `DayNightClimate`. Stored scenes leave these out, so they can't change.
    pub fn temperate() -> Self {
        let row = |months: [i8; MONTHS]| months.map(f32::from).to_vec();
        Self {
            high_celsius: row([3, 5, 10, 16, 21, 24, 26, 26, 21, 15, 8, 4]),
            low_celsius: row([-3, -2, 1, 5, 10, 13, 15, 15, 11, 6, 2, -2]),
            precipitation_mm: row([55, 50, 58, 62, 80, 88, 86, 78, 66, 62, 62, 63]),
            wet_day_shares: WET_DAY_SHARES.to_vec(),
            wet_spell_days: 1.9,
            temperature_spread_celsius: 3.5,
            temperature_persistence: 0.7,
            wind_metres_per_second: 3.5,
            wind_from_degrees: 260.0,
            fog_day_share: 0.1,
            storm_share: 0.35,
            hemisphere: Hemisphere::Automatic,
        }
    }
}
