//! Where on the planet the game is, and the hours of its day.

use clock::{DayShape, MachineZone, Refusal, TimeZone, require_within};
use glam::DMat3;

/// A longitude fits a clock if it puts noon this near to 12:00. In western China it is 3 hours off.
const ODDEST_NOON_HOURS: f64 = 3.5;
const DEGREES_PER_HOUR: f64 = 15.0;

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
    /// Set by a cycle while it follows the system's clock. It applies if no zone or offset is set.
    pub machine_zone: Option<MachineZone>,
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
            machine_zone: None,
        }
    }
}

impl Place {
    /// Turns a true direction into one in the scene, whose north may be turned.
    pub fn to_scene(&self) -> DMat3 {
        DMat3::from_rotation_y(-(self.north_degrees % 360.0).to_radians())
    }

    /// Checks the limits that are the same in every calendar, and returns the zone.
    pub fn check(&self) -> Result<TimeZone, Refusal> {
        require_within("latitude", self.latitude, -90.0..=90.0)?;
        require_within("longitude", self.longitude, -180.0..=180.0)?;
        let unbounded = [("north_degrees", self.north_degrees)].into_iter().chain(self.hours());
        for (name, value) in unbounded {
            if !value.is_finite() {
                return Err(Refusal::argument(name, "a finite number", value));
            }
        }
        self.zone()
    }

    /// Whether `time_zone` or `utc_offset` is set.
    fn has_own_zone(&self) -> bool {
        !self.time_zone.trim().is_empty() || self.utc_offset != 0.0
    }

    /// The zone that the clock is in.
    pub(crate) fn zone(&self) -> Result<TimeZone, Refusal> {
        if let Some(zone) = self.machine_zone_in_use().and_then(MachineZone::zone) {
            return Ok(zone);
        }
        let fixed = TimeZone::fixed(self.utc_offset)?;
        if self.time_zone.trim().is_empty() { Ok(fixed) } else { TimeZone::named(&self.time_zone) }
    }

    /// The longitude that the sun is seen from.
    pub(crate) fn sun_longitude(&self) -> f64 {
        match self.machine_zone {
            Some(_) => self.longitude_under_system_clock(),
            None => self.longitude,
        }
    }

    /// How many hours noon is from 12:00, if that is more than in any real place.
    pub fn odd_noon_hours(&self, follows_system_clock: bool) -> Option<f64> {
        if follows_system_clock && (self.longitude == 0.0 || !self.has_own_zone()) {
            return None;
        }
        Some(self.noon_error_hours()).filter(|hours| *hours > ODDEST_NOON_HOURS)
    }

    /// The longitude that makes the sun match the machine's clock, which is the zone's own
    /// meridian. The author's longitude is kept instead if they have set a zone too, or if it puts
    /// noon near enough to 12:00.
    fn longitude_under_system_clock(&self) -> f64 {
        let is_kept = match (self.has_own_zone(), self.longitude != 0.0) {
            (true, true) => true,
            (false, false) => false,
            _ => self.noon_error_hours() <= ODDEST_NOON_HOURS,
        };
        if is_kept { self.longitude } else { self.zone_meridian() }
    }

    fn zone_meridian(&self) -> f64 {
        let offset_seconds = self.zone().map_or(0.0, |zone| zone.standard_offset().seconds());
        wrap_degrees(offset_seconds / 3600.0 * DEGREES_PER_HOUR)
    }

    fn noon_error_hours(&self) -> f64 {
        wrap_degrees(self.longitude - self.zone_meridian()).abs() / DEGREES_PER_HOUR
    }

    /// A place with the same clock and sun on any machine.
    pub fn for_other_machines(mut self) -> Self {
        self.longitude = self.sun_longitude();
        match self.machine_zone_in_use().cloned() {
            Some(MachineZone::Named(name)) => self.time_zone = name.to_string(),
            Some(MachineZone::Offset(offset)) => self.utc_offset = offset.seconds() / 3600.0,
            None => {}
        }
        Self { machine_zone: None, ..self }
    }

    fn machine_zone_in_use(&self) -> Option<&MachineZone> {
        self.machine_zone.as_ref().filter(|_| !self.has_own_zone())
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

fn wrap_degrees(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
