//! Where the clock hangs, and how its days are laid out.

use clock::{DayShape, Refusal, Zone, require_within};
use serde::{Deserialize, Serialize};

use crate::sync::short_float;

/// The settings that decide what an instant looks like. Angles are degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// North of the equator.
    #[serde(with = "short_float")]
    pub latitude: f64,
    /// East of Greenwich.
    #[serde(with = "short_float")]
    pub longitude: f64,
    /// Hours that the clock is ahead of UTC.
    #[serde(with = "short_float")]
    pub utc_offset: f64,
    /// An IANA name that overrides the offset, or nothing.
    pub time_zone: String,
    /// How far north is turned clockwise in the scene.
    #[serde(with = "short_float")]
    pub north_degrees: f64,
    /// Whether the sun keeps the two hours below all year.
    pub fixed_daylight: bool,
    /// When the sun rises under fixed daylight.
    #[serde(with = "short_float")]
    pub fixed_sunrise_hour: f64,
    /// When it sets.
    #[serde(with = "short_float")]
    pub fixed_sunset_hour: f64,
    /// When the day's number counts up.
    #[serde(with = "short_float")]
    pub day_start_hour: f64,
    /// Whether the moon is always full, and opposite the sun.
    pub moon_every_night: bool,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            latitude: 30.0,
            longitude: 0.0,
            utc_offset: 0.0,
            time_zone: String::new(),
            north_degrees: 0.0,
            fixed_daylight: false,
            fixed_sunrise_hour: 6.0,
            fixed_sunset_hour: 18.0,
            day_start_hour: 0.0,
            moon_every_night: false,
        }
    }
}

impl Place {
    /// Checks what holds in any calendar, and returns the zone.
    pub(crate) fn check(&self) -> Result<Zone, Refusal> {
        require_within("latitude", self.latitude, -90.0..=90.0)?;
        require_within("longitude", self.longitude, -180.0..=180.0)?;
        let unbounded = [("north_degrees", self.north_degrees)].into_iter().chain(self.hours());
        for (name, value) in unbounded {
            if !value.is_finite() {
                return Err(Refusal::argument(name, "a finite number", value));
            }
        }
        let fixed = Zone::fixed(self.utc_offset)?;
        if self.time_zone.trim().is_empty() { Ok(fixed) } else { Zone::named(&self.time_zone) }
    }

    /// Checks the hours that differ from `before`. The rest may date from another calendar.
    pub(crate) fn check_new_hours(&self, before: &Self, shape: DayShape) -> Result<(), Refusal> {
        for ((name, hour), (_, old_hour)) in self.hours().into_iter().zip(before.hours()) {
            if hour != old_hour {
                require_within(name, hour, 0.0..=shape.hours_per_day() as f64)?;
            }
        }
        Ok(())
    }

    fn hours(&self) -> [(&'static str, f64); 3] {
        [
            ("fixed_sunrise_hour", self.fixed_sunrise_hour),
            ("fixed_sunset_hour", self.fixed_sunset_hour),
            ("day_start_hour", self.day_start_hour),
        ]
    }
}
