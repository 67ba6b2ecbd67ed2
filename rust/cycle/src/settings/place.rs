//! Where on the planet the game is, and the hours of its day.

use clock::{DayShape, Refusal, TimeZone, require_within};
use glam::DMat3;

/// The settings of the place. Angles are degrees.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.change_place(|place| place.latitude = 89.0)?;
/// assert!(cycle.now().sun_times().always_up, "April is a polar day there");
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// North of the equator.
    pub latitude: f64,
    /// East of Greenwich.
    pub longitude: f64,
    /// Hours that the clock is ahead of UTC.
    pub utc_offset: f64,
    /// An IANA name that overrides the offset, or an empty string.
    pub time_zone: String,
    /// How far north is turned clockwise in the scene.
    pub north_degrees: f64,
    /// Whether the sun rises and sets at the two hours below, all year.
    pub fixed_daylight: bool,
    /// When the sun rises under fixed daylight.
    pub fixed_sunrise_hour: f64,
    /// When the sun sets under fixed daylight.
    pub fixed_sunset_hour: f64,
    /// The hour at which the day number goes up.
    pub day_start_hour: f64,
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
        }
    }
}

impl Place {
    /// Turns a true direction into one in the scene, whose north may be turned.
    pub fn to_scene(&self) -> DMat3 {
        DMat3::from_rotation_y(-(self.north_degrees % 360.0).to_radians())
    }

    /// Checks the limits that are the same in every calendar, and returns the zone.
    pub(crate) fn check(&self) -> Result<TimeZone, Refusal> {
        require_within("latitude", self.latitude, -90.0..=90.0)?;
        require_within("longitude", self.longitude, -180.0..=180.0)?;
        let unbounded = [("north_degrees", self.north_degrees)].into_iter().chain(self.hours());
        for (name, value) in unbounded {
            if !value.is_finite() {
                return Err(Refusal::argument(name, "a finite number", value));
            }
        }
        let fixed = TimeZone::fixed(self.utc_offset)?;
        if self.time_zone.trim().is_empty() { Ok(fixed) } else { TimeZone::named(&self.time_zone) }
    }

    /// Checks the hours that differ from `before`. The others may have been set under another
    /// calendar.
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
