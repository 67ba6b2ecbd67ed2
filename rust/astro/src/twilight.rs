//! The altitudes of the sun that separate day, the three twilights and night.

/// The altitude of the sun's centre at sunrise and sunset: 50 arc minutes down.
pub const SUNRISE_DEGREES: f64 = -50.0 / 60.0;
/// Where civil twilight meets nautical twilight.
pub const CIVIL_DEGREES: f64 = -6.0;
/// Where nautical twilight meets astronomical twilight.
pub const NAUTICAL_DEGREES: f64 = -12.0;
/// Where astronomical twilight meets full night.
pub const ASTRONOMICAL_DEGREES: f64 = -18.0;
