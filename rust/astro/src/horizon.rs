//! Directions as seen from a place on the ground.

use glam::{DMat3, DVec3};

/// A unit vector in the observer's frame: east is +X, up is +Y and north is -Z.
///
/// ```
/// let east = astro::Direction(glam::DVec3::X);
/// assert_eq!((east.altitude_degrees(), east.azimuth_degrees()), (0.0, 90.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Direction(pub DVec3);

impl Direction {
    /// Degrees above the horizon.
    pub fn altitude_degrees(self) -> f64 {
        self.0.y.clamp(-1.0, 1.0).asin().to_degrees()
    }

    /// Degrees clockwise from north, at least 0 and less than 360.
    pub fn azimuth_degrees(self) -> f64 {
        (self.0.x.atan2(-self.0.z).to_degrees() + 360.0) % 360.0
    }

    /// Where it appears after the air bends its light: up to 0.6 degrees higher (Saemundsson's
    /// formula).
    pub fn refracted(self) -> Self {
        let altitude = self.altitude_degrees();
        // The formula is wrong below the horizon, where nothing is drawn anyway.
        let bounded = altitude.max(-1.0);
        let lift_arc_minutes = 1.02 / (bounded + 10.3 / (bounded + 5.11)).to_radians().tan();
        let (up, level) = (altitude + lift_arc_minutes.max(0.0) / 60.0).to_radians().sin_cos();
        let bearing = self.0.with_y(0.0).normalize_or_zero();
        Self((bearing * level + DVec3::Y * up).normalize())
    }
}

/// A place at sea level.
///
/// ```
/// let oslo = astro::Observer::new(59.9, 10.7);
/// assert!((oslo.pole().altitude_degrees() - 59.9).abs() < 1e-9, "the same as the latitude");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observer {
    pub(crate) latitude_radians: f64,
    /// How far local mean time is ahead of longitude 0.
    pub(crate) longitude_days: f64,
    from_meridian_frame: DMat3,
}

impl Observer {
    /// The place at a latitude (north is positive) and a longitude (east is positive).
    pub fn new(latitude_degrees: f64, longitude_degrees: f64) -> Self {
        let latitude_radians = latitude_degrees.to_radians();
        let (sin, cos) = latitude_radians.sin_cos();
        Self {
            latitude_radians,
            longitude_days: longitude_degrees / 360.0,
            from_meridian_frame: DMat3::from_cols(
                DVec3::new(0.0, cos, sin),
                DVec3::X,
                DVec3::new(0.0, sin, -cos),
            ),
        }
    }

    /// The north celestial pole, about which the sky turns.
    pub fn pole(&self) -> Direction {
        Direction(self.from_meridian_frame.z_axis)
    }

    /// [`Self::to_local`] as a matrix.
    pub(crate) fn frame(&self) -> DMat3 {
        self.from_meridian_frame
    }

    /// Converts a vector to the observer's frame. In the vector's own frame, X points at the
    /// celestial equator on the meridian, Y east, and Z at the pole.
    pub(crate) fn to_local(self, meridian_vector: DVec3) -> DVec3 {
        self.from_meridian_frame * meridian_vector
    }
}
